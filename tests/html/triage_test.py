"""From a cause to its tests, their mismatches, the log and a rerun."""

from browser import DOWN, ENTER, LEFT, RIGHT, TAB, UP
from case import POCL, PageCase
from samples import CRASH, SKIP, write_suite

FLIPPED, MAP_FAILURE = "bits 0x1004 flipped", "CL_MAP_FAILURE when mapping a buffer"


class TriageTest(PageCase):
    def test_it_opens_on_the_causes_with_most_tests_first(self):
        page = self.show(*self.faults())
        self.assertEqual(page.texts("h1"), ["FAIL: 6 regressions"])
        self.assertEqual(page.texts(".section h2"), ["Causes", "No evidence of a cause",
                                                     "Causes of standing failures", "Other unchanged tests"])
        self.assertEqual(page.texts(".cause .title"), [FLIPPED, MAP_FAILURE])
        self.assertEqual(page.texts(".reach"), ["3 tests in 2 suites", "2 tests in 2 suites"])
        self.assertEqual(page.texts(".test .name"), ["basic/sizeof"])
        self.assertEqual(page.value("performance.getEntriesByType('resource').length"), 0)

    def test_a_cause_leads_to_mismatches_and_the_log_around_them(self):
        page = self.show(*self.faults())
        page.click(".cause summary", FLIPPED)
        self.assertEqual(page.texts(".cause .name"), ["basic/loop", "basic/constant", "buffers/buffer_copy"])
        page.click(".test summary", "loop")
        self.assertEqual(page.texts(".mismatch code")[:2], ["0x9e3779b1", "0x9e3769b5"])
        self.assertEqual(page.texts(".log code")[0], "starting")
        self.assertEqual(page.texts(".log .bad[data-line='8']"), ["Error at 0: expected 0x9e3779b1, got 0x9e3769b5"])
        page.click(".mismatch summary")
        self.assertEqual(page.texts(".mismatch dd")[-1], "basic.log:8")

    def test_a_baseline_shows_the_lines_of_its_records(self):
        store = ("--baselines", self.scratch / "store")
        self.ctsdiff("baseline", "save", "acme@1", self.faults()[2], *store)
        page = self.show("parse", "acme@1", *store, fragment="#test=basic/constant")
        self.assertEqual([line[:10] for line in page.texts(".log code")], ["Error at 0", "Error at 1"])

    def test_known_issues_show_their_links_and_a_filter_leaves_the_rest(self):
        known = self.scratch / "expectations.csv"
        known.write_text("test,expect,reason,link\nbasic/hostptr,fail,no <b>map</b>,https://bugs.example/7\n"
                         "basic/sizeof,fail,odd,javascript:alert(1)\n")
        page = self.show(*self.faults(), "--expectations", known)
        self.assertEqual(page.texts(".known"), ["1 of 2 tests: known failure: no <b>map</b> bugs.example/7",
                                                "known failure: odd javascript:alert(1)"])
        self.assertEqual(page.value("[...document.links].map(a => a.href)"), ["https://bugs.example/7"])
        page.click(".cause summary .title", MAP_FAILURE)
        self.assertIn("known failure: no <b>map</b> bugs.example/7", page.texts(".test .known"))
        page.click("#untriaged")
        self.assertEqual((page.texts("#found"), page.count(".known")), (["5 of 8 tests"], 0))

    def test_the_copied_row_makes_a_cause_known(self):
        page = self.show(*self.faults())
        page.click(".cause summary", FLIPPED)
        page.click(".paste .copy")
        known = self.scratch / "expectations.csv"
        known.write_text(f"{page.texts('.paste .aside code')[0]}\n{page.clipboard()}\n")
        page = self.show(*self.faults(), "--expectations", known)
        self.assertEqual(page.texts("h1"), ["FAIL: 3 regressions"])
        self.assertEqual(page.texts(".known"), [f"known failure: {FLIPPED}"])

    def test_a_test_of_a_run_has_a_command_to_copy(self):
        page = self.show("parse", self.faults()[2], fragment="#test=buffers/buffer_copy")
        page.click(".test .copy")
        self.assertEqual((page.clipboard(), page.texts(".test .copy")), ("./test_buffers buffer_copy", ["Copied"]))

    def test_lost_says_why(self):
        old, new = self.scratch / "old", self.scratch / "new"
        write_suite(old / "basic.log", sizeof=None, loop=None, constant=None)
        write_suite(old / "buffers.log", buffer_copy=None)
        write_suite(new / "basic.log", sizeof=SKIP, loop=CRASH)
        page = self.show("diff", old, new, fragment="#show=lost")
        reasons = dict(zip(page.texts(".test .name"), page.texts(".test .note")))
        self.assertIn("skip", reasons["basic/sizeof"])
        self.assertIn("after loop crashed", reasons["basic/constant"])
        self.assertIn("log is missing", reasons["buffers/buffer_copy"])

    def test_still_failing_opens_to_its_mismatches(self):
        page = self.show(*self.faults(), fragment="#by=change")
        page.click(".section summary", "Still failing")
        page.click(".test summary", "barrier")
        self.assertIn("CL_OUT_OF_HOST_MEMORY", page.texts(".mismatch")[0])

    def test_a_drift_opens_to_its_case(self):
        page = self.show(*POCL)
        page.click(".test summary", "atan2")
        self.assertEqual(page.texts(".cell span"), ["fp64", "pass, 1.37 of 6 ulp", "pass, 1.44 of 6 ulp"])

    def test_suites_come_with_the_most_pressing_first(self):
        page = self.show(*POCL)
        page.click("#by option", "By suite")
        self.assertEqual(page.texts(".suite .title")[0], "computeinfo")
        page.click(".suite summary")
        self.assertEqual(page.texts(".test .state")[0], "pass → fail")

    def test_arrows_reach_a_mismatch_and_copy_its_command(self):
        page = self.show(*self.faults())
        page.press("j" + DOWN + RIGHT)
        page.press(DOWN + DOWN + UP + RIGHT)
        page.press("c")
        self.assertEqual(page.clipboard(), "./test_basic loop")
        page.press(DOWN + DOWN + ENTER)
        self.assertIn("Error at 0", page.texts(".mismatch pre")[0])
        for _ in range(5):
            page.press(LEFT)
        self.assertEqual((page.texts(":focus .name"), page.count(".mismatch")), (["basic/loop"], 0))

    def test_tab_and_enter_are_enough(self):
        page = self.show(*self.faults())
        # The theme, the search box, three menus, Untriaged, the card and its first cause.
        page.press(TAB * 8 + ENTER)
        page.press(TAB + ENTER)
        while page.texts(".copy:focus") == []:
            self.assertEqual(page.count(".test[open] :focus"), 1)
            page.press(TAB)
        page.press(ENTER)
        self.assertEqual(page.texts(".copy:focus"), ["Copied"])
