"""Values and log text: marked where wrong, never markup, and drawn on demand."""

from case import MOST_NODES, POCL, PageCase
from samples import write_suite

ARG_INFO = "#test=api/get_kernel_arg_info"


class ValuesTest(PageCase):
    def test_only_what_is_wrong_is_marked(self):
        for expected, actual, marks in [("CONST RESTRICT VOLATILE", "RESTRICT", ["CONST", "VOLATILE"]),
                                        ("CONST RESTRICT", "RESTRICT VOLATILE", ["CONST", "VOLATILE"]),
                                        ("CL_A|CL_B", "CL_B", ["CL_A"]),
                                        ("uchar*", "char*", ["u"]),
                                        ("0x1.921fb6p+0", "0x1.923fbep+0", ["1", "6", "3", "e"]),
                                        ("1384", "1484", ["384", "484"]),
                                        ("16", "4116", ["16", "4116"]),
                                        ("-5", "5", ["-"]),
                                        ("int2", "int4", ["2", "4"]),
                                        ("{1, 2, 3}", "{2, 3, 3}", ["1", "2", "2", "3"]),
                                        ("CL_BAD_VALUE", "CL_BAD_DEVICE", ["VALUE", "DEVICE"]),
                                        ("a\U0001f600", "a\U0001f601", ["\U0001f600", "\U0001f601"])]:
            with self.subTest(expected):
                page = self.show("parse", self.log("new.log", [(expected, actual)]), fragment=ARG_INFO)
                self.assertEqual(page.texts(".mismatch mark"), marks)
                self.assertEqual(page.texts(".mismatch code"), [expected, actual])

    def test_a_subject_that_is_its_case_is_named_once(self):
        log = write_suite(self.scratch / "cl_copy_images.log",
                          **{"2D": "[CL_A    CL_SNORM_INT8            1]\nERROR: no image\n"})
        self.assertEqual(self.show("parse", log, fragment="#q=2D").texts(".where"), ["[CL_A CL_SNORM_INT8 1]"])

    def test_a_changed_value_shows_what_it_was(self):
        page = self.show("diff", self.log("old.log", [("int", "char")]),
                         self.log("new.log", [("int", "long")]), fragment=ARG_INFO)
        self.assertEqual(page.texts(".tag"), ["changed"])
        self.assertEqual(page.texts(".mismatch code"), ["int", "long", "char"])

    def test_a_narrow_window_needs_no_sideways_scrolling(self):
        page = self.show("diff", self.log("old.log"), self.log("n" * 99, [("int", "x" * 300)]),
                         fragment=ARG_INFO, width=360)
        page.click(".mismatch summary")
        self.assert_fits_the_window()
        self.show(*POCL, width=360)
        self.assert_fits_the_window()

    def test_markup_in_a_log_stays_text(self):
        for text in ["</script><script>document.title='ran'</script>", "<!--<script>",
                     "<img src=x onerror=alert(1)>", "&lt;{{script}}"]:
            with self.subTest(text):
                page = self.show("parse", self.log("<img src=x>.log", [("int", text)]), fragment=ARG_INFO)
                page.click(".mismatch summary")
                self.assertEqual(page.texts(".mismatch .actual code"), [text])
                self.assertIn("<img src=x>.log", page.texts(".masthead p")[0])
                self.assertEqual((page.count("img"), page.count("script")), (0, 2))

    def test_direction_characters_are_spelled_out_and_found_so(self):
        page = self.show("parse", self.log("new.log", [("int", "a\u202eb")]), fragment="#q=a\\u202eb")
        self.assertEqual(page.texts(".mismatch .actual code"), ["a\\u202eb"])

    def test_the_policy_stops_any_other_script(self):
        page = self.show(*POCL)
        page.value("document.body.append(Object.assign(document.createElement('script'),"
                   " {textContent: 'document.title = 1'}))")
        self.assertIn("FAIL", page.value("document.title"))
        self.assertIn("Content Security Policy", page.complaints()[0])

    def test_100000_mismatches_are_drawn_on_demand(self):
        page = self.show("diff", self.log("old.log"), self.log("new.log", [("uint*", "int*")] * 100_000))
        self.assertEqual(page.texts(".pattern .count"), ["100000"])
        self.assertEqual(page.count(".mismatch"), 5)
        page.click(".more")
        self.assertEqual(page.count(".mismatch"), 55)
        self.assertEqual(page.texts(":focus .where"), ["global t5*"])
        self.assertLess(page.count("*"), MOST_NODES)
        page.press("/t99999*")
        page.wait_for(".where", ["global t99999*"])
