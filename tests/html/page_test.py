"""The HTML report, used as a person would use it."""

import os
import pathlib
import subprocess
import tempfile
import unittest

from browser import DOWN, END, ENTER, HOME, LEFT, TAB, Browser
from samples import status_at, write_log, write_store

POCL = ("diff", "data/runs/pocl-6.0", "data/runs/pocl-7.1")
MOST_NODES = 3000


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = pathlib.Path(folder.name)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def show(self, *arguments, **window):
        page = self.scratch / "report.html"
        done = subprocess.run([os.environ["CTSDIFF"], *arguments, "-o", page], capture_output=True)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.browser.open(page, **window)
        return self.browser

    def log(self, name, values=()):
        return write_log(self.scratch / name, values)

    def assert_fits_the_window(self):
        self.assertTrue(self.browser.value(
            "document.documentElement.scrollWidth <= document.documentElement.clientWidth"))

    def test_a_diff_leads_with_the_verdict_and_the_worst_suite(self):
        page = self.show(*POCL)
        self.assertEqual(page.texts("h1"), ["FAIL: 1 regression"])
        self.assertEqual(page.texts(".suite .name")[0], "computeinfo")
        self.assertEqual(page.texts(".suite .share")[0], "1 / 5")
        self.assertEqual(page.texts(".section h2")[:2], ["Regressed", "Fixed"])
        self.assertEqual(page.texts(".section.crash .name"), ["image_streams/2D"])
        self.assertIn("crashes in both runs", page.texts(".warnings p")[0])
        self.assertEqual(page.texts(".command"), ["./test_computeinfo computeinfo"])
        self.assertEqual(page.value("performance.getEntriesByType('resource').length"), 0)

    def test_a_pattern_opens_to_mismatches_and_those_to_the_log(self):
        page = self.show("parse", "data/arginfo/unsigned-volatile.log")
        self.assertEqual(page.count(".mismatch"), 0)
        page.click(".pattern summary", "unsigned reported as signed")
        self.assertEqual(page.texts(".mismatch .expected code")[0], "uchar*")
        self.assertEqual(page.texts(".mismatch .actual code")[0], "char*")
        page.click(".mismatch summary")
        self.assertIn("Expected: uchar*", page.texts(".mismatch pre")[0])
        self.assertRegex(page.texts(".mismatch dd")[-1], r"^data/arginfo/unsigned-volatile.log:\d+$")

    def test_a_drift_opens_to_its_case(self):
        page = self.show(*POCL)
        page.click(".test summary", "atan2")
        self.assertEqual(page.texts(".cell span"), ["fp64", "pass, 1.37 ulp", "pass, 1.44 ulp"])

    def test_only_the_differing_part_is_marked(self):
        for expected, actual, marks in [("uchar*", "char*", ["u"]),
                                        ("0x1.921fb6p+0", "0x1.923fb6p+0", ["1", "3"]),
                                        ("-0x1.abp+0", "-0x1.acp+0", ["b", "c"]),
                                        ("int2", "int4", ["2", "4"]),
                                        ("{1, 2, 3}", "{7, 2, 9}", ["1", "3", "7", "9"]),
                                        ("CL_BAD_VALUE", "CL_BAD_DEVICE", ["VALUE", "DEVICE"]),
                                        ("a\U0001f600", "a\U0001f601", ["\U0001f600", "\U0001f601"])]:
            with self.subTest(expected):
                page = self.show("parse", self.log("new.log", [(expected, actual)]))
                self.assertEqual(page.texts(".mismatch mark"), marks)

    def test_a_subject_that_is_its_case_is_named_once(self):
        log = self.scratch / "cl_copy_images.log"
        log.write_text(" Initializing random seed to 0.\n2D...\n"
                       "[CL_A    CL_SNORM_INT8            1]\nERROR: no image\n"
                       "2D FAILED\nFAILED sub-test.\nFAILED test.\n")
        self.assertEqual(self.show("parse", log).texts(".where"), ["[CL_A CL_SNORM_INT8 1]"])

    def test_a_changed_value_shows_what_it_was(self):
        page = self.show("diff", self.log("old.log", [("int", "char")]),
                         self.log("new.log", [("int", "long")]))
        self.assertEqual(page.texts(".tag"), ["changed"])
        self.assertEqual(page.texts(".mismatch code"), ["int", "long", "char"])

    def test_an_excused_change_gives_its_reason(self):
        expectations = self.scratch / "expectations.csv"
        expectations.write_text("test,expect,reason\ncomputeinfo/*,fail,no <b>half</b> yet\n")
        page = self.show(*POCL, "--expectations", expectations)
        self.assertEqual(page.texts(".verdict.good h1"), ["PASS: no regressions"])
        self.assertEqual(page.texts(".excuse"), ["Regressed, but a known failure: no <b>half</b> yet"])

    def test_search_reaches_mismatches_that_are_not_drawn(self):
        page = self.show(*POCL)
        page.press("/computeinfo half_fp_config")
        page.wait_for(".pattern .title", ["Failed clGetDeviceInfo for CL_DEVICE_HALF_FP_CONFIG"])
        self.assertEqual(page.texts("#found"), ["1 of 272 tests"])
        page.press(" absurd")
        page.wait_for(".nothing", ["Nothing matches."])
        page.click("#clear")
        self.assertEqual(page.texts("#found"), ["272 tests"])

    def test_filters_combine(self):
        page = self.show(*POCL)
        page.click("#section option", "Drift")
        self.assertEqual(page.texts(".test .name"), ["bruteforce/atan2", "bruteforce/divide"])
        page.click("#suite option", "api")
        self.assertEqual(page.count(".test"), 0)
        page.click("#section option", "Fixed")
        self.assertEqual(page.texts(".test .name"), ["api/kernel_local_memory_size"])
        self.assertEqual(page.texts(".tag"), ["gone"])

    def test_the_keyboard_reaches_a_mismatch(self):
        page = self.show(*POCL)
        page.press(TAB + TAB + DOWN + ENTER)
        self.assertEqual(page.texts(".suite[aria-pressed=true] .name"), ["bruteforce"])
        page.press(HOME + ENTER)
        self.assertEqual(page.texts(".test .name"), ["computeinfo/computeinfo"])
        # From the search box: two menus, Clear, the section, the test, its first pattern.
        page.press("/" + TAB * 6 + ENTER)
        page.press(TAB + ENTER)
        self.assertIn("CL_DEVICE_HALF_FP_CONFIG", page.texts(".mismatch pre")[0])

    def test_colours_follow_the_system_until_the_button_is_pressed(self):
        def is_dark():
            colour = self.browser.value("getComputedStyle(document.documentElement).backgroundColor")
            return int(colour.removeprefix("rgb(").split(",")[0]) < 128

        self.show(*POCL)
        self.assertFalse(is_dark())
        page = self.show(*POCL, scheme="dark")
        self.assertTrue(is_dark())
        page.click("#theme", "Light")
        self.assertFalse(is_dark())

    def test_a_narrow_window_needs_no_sideways_scrolling(self):
        page = self.show("diff", self.log("old.log"), self.log("n" * 99, [("int", "x" * 300)]), width=360)
        page.click(".mismatch summary")
        self.assert_fits_the_window()
        self.show(*POCL, width=360)
        self.assert_fits_the_window()

    def test_markup_in_a_log_stays_text(self):
        for text in ["</script><script>document.title='ran'</script>", "<!--<script>",
                     "<img src=x onerror=alert(1)>", "&lt;{{script}}"]:
            with self.subTest(text):
                page = self.show("parse", self.log("<img src=x>.log", [("int", text)]))
                page.click(".mismatch summary")
                self.assertEqual(page.texts(".mismatch .actual code"), [text])
                self.assertIn("<img src=x>.log", page.texts(".masthead p")[0])
                self.assertEqual((page.count("img"), page.count("script")), (0, 4))

    def test_direction_characters_are_spelled_out(self):
        page = self.show("parse", self.log("new.log", [("int", "a\u202eb")]))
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
        self.assertEqual(page.count(".mismatch"), 10)
        page.click(".more")
        self.assertEqual(page.count(".mismatch"), 60)
        self.assertEqual(page.texts(":focus .where"), ["global t10*"])
        self.assertLess(page.count("*"), MOST_NODES)
        page.press("/t99999*")
        page.wait_for(".where", ["global t99999*"])

    def test_a_long_history_stays_small_and_exact(self):
        page = self.show("history", "acme", "--baselines", write_store(self.scratch, 500, 1600))
        self.assertEqual(page.texts("#found"), ["1600 tests"])
        self.assertLess(page.count("*"), MOST_NODES)

        page.press(TAB + TAB + END + LEFT)
        failing = sum(status_at(test, 498) != "pass" for test in range(1600))
        self.assertIn(f"r498 (2025-05-13): {failing} of 1600 failing", page.texts(".readout")[0])

        page.press("/t0004")
        page.wait_for(".timeline .note", ["last good r148, first bad r149"])
        self.assertEqual(page.value("(({x, width}) => [x, width])"
                                    "(document.querySelector('.strip .fail').getBBox())"), [149, 351])
        page.click(".timeline summary")
        self.assertEqual(page.texts(".cell span"), ["r149", "r499", "fail", "0", "r0", "r148", "pass", "0"])

        page.click("#range option", "Last 25")
        self.assertEqual(page.texts(".section .axis span")[::4], ["r475", "r499"])
        self.assertEqual(page.count(".strip .pass"), 0)
