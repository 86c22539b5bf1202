"""Values and log text: marked where wrong, never markup, and drawn on demand."""

from case import MOST_NODES, POCL, PageCase
from samples import write_suite, wrong_output

ARG_INFO = "#test=api/get_kernel_arg_info"


class ValuesTest(PageCase):
    def assert_marks(self, cases):
        """Each has a text that is expected and one that is printed, with the wrong parts in «»."""
        def plain(text):
            for shown, raw in [("«", ""), ("»", ""), ("␣", " "), ("\\n", "\n"), ("\\t", "\t")]:
                text = text.replace(shown, raw)
            return text

        log = write_suite(self.scratch / "printf.log",
                          **{f"t{at:02}": wrong_output(*map(plain, case)) for at, case in enumerate(cases)})
        page = self.show("parse", log, fragment="#by=status" + "".join(f"&test=printf/t{at:02}" for at in range(len(cases))))
        self.assertEqual(page.value("""[...document.querySelectorAll('.mismatch')].map((row) =>
            [...row.querySelectorAll('.value')].map((value) => [...value.querySelector('code')?.childNodes ?? []].map(
                (node) => node.localName === 'mark' ? `«${node.textContent}»` : node.textContent).join('')))"""),
                         [list(case) for case in cases])

    def test_the_words_that_differ_are_marked(self):
        self.assert_marks([("«CONST» RESTRICT «VOLATILE»", "RESTRICT"), ("«CONST» RESTRICT", "RESTRICT «VOLATILE»"),
                           ("«u»char*", "char*"), ("int«2»", "int«4»"), ("CL_BAD_«VALUE»", "CL_BAD_«DEVICE»"),
                           ("a«\U0001f600»", "a«\U0001f601»"), ("%foo%", "%«%»foo«%»%"),
                           ("'a%b%c'", "'a%«%»b«%»%c'")])

    def test_a_number_is_compared_by_sign_digits_and_exponent(self):
        self.assert_marks([("0x1.92«1»fb«6»p+0", "0x1.92«3»fb«e»p+0"), ("0x«1»p«-1030»", "0x«0»p«+0»"),
                           ("1«384»", "1«484»"), ("«16»", "«4116»"), ("«-»5", "5"), ("1.5e«+10»", "1.5e«+11»"),
                           ("«-»0x1.«8»p+0", "0x1.«9»p+0"), ("«nan»", "«0x1p+0»"), ("0x«a»1", "0x«A»1"),
                           ("9e37«7»9b«1»", "9e37«6»9b«5»"), ("1.5", "1.5«00»"),
                           ("{«1», «2», «3», 4}", "{«2», «3», «4», 4}")])

    def test_wrong_white_space_is_visible_and_marked(self):
        self.assert_marks([("«␣␣␣»10", "10"), ("  10", "  «␣»10"), ("", "«\\n»"), ("a«␣»b", "ab"), ("a«\\t»b", "a«␣»b"),
                           ("1«␣␣»", "1"), ("one\\n«two»", "one\\n«six»")])

    def test_a_long_file_name_leaves_its_line_number_whole(self):
        for width in (1200, 390):
            with self.subTest(width):
                page = self.show("parse", self.log("get-kernel-arg-info-" * 4 + ".log", [("int", "char")] * 20),
                                 fragment=ARG_INFO, width=width)
                number, place = page.box(".number", ":12"), page.box(".place", ":12")
                self.assertLess(place["height"], 25)
                self.assertLessEqual(number["right"], place["right"] + 1)
                self.assert_fits_the_window()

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
        self.assertIn("The policy stopped script-src-elem", page.complaints())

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
