"""From a cause to its tests, their mismatches, the log and a rerun."""

import pathlib

from case import ARG_INFO, POCL, PageCase
from samples import CRASH, SKIP, failed_call, write_suite

FLIPPED, MAP_FAILURE = "bits 0x1004 flipped", "CL_MAP_FAILURE when mapping a buffer"


class TriageTest(PageCase):
    def cards(self):
        return list(zip(self.browser.texts(".section h2"), map(int, self.browser.texts(".section .total"))))

    def copied_rows(self, where=".paste"):
        page = self.browser
        page.click(f"{where} .copy")
        known = self.scratch / "expectations.csv"
        known.write_text(f"{page.texts('.paste .aside code')[0]}\n{page.clipboard()}\n")
        return known

    def test_it_opens_on_the_causes_with_most_tests_first(self):
        page = self.show(*self.faults())
        self.assertEqual(page.texts("h1"), ["FAIL: 6 regressions"])
        self.assertEqual(page.texts(".section h2"), ["With a cause", "No evidence of a cause",
                                                     "Standing failures with a cause", "Other unchanged tests"])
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
        self.assertEqual(page.texts(".known"), ["also in 1 other test, as known failure: no <b>map</b> bugs.example/7",
                                                "known failure: no <b>map</b> bugs.example/7",
                                                "known failure: odd javascript:alert(1)"])
        self.assertEqual(page.value("[...document.links].map(a => a.href)"), ["https://bugs.example/7"] * 2)
        page.click("#untriaged")
        self.assertEqual((page.texts("#found"), page.count(".known")), (["5 of 8 tests"], 0))

    def test_the_copied_row_makes_a_cause_known(self):
        page = self.show(*self.faults())
        page.click(".cause summary", FLIPPED)
        page = self.show(*self.faults(), "--expectations", self.copied_rows())
        self.assertEqual(page.texts("h1"), ["FAIL: 3 regressions"])
        self.assertEqual(page.texts(".known"), [f"known failure: {FLIPPED}"] * 3)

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
        page.choose("#by", "By suite")
        self.assertEqual(page.texts(".suite .title")[0], "computeinfo")
        page.click(".suite summary")
        self.assertEqual(page.texts(".test .state")[0], "pass → fail")

    def test_a_standing_failure_has_its_row_to_paste(self):
        page = self.show(*self.faults())
        page.click("#untriaged")
        page.click(".section:last-child .cause summary", "CL_OUT_OF_HOST_MEMORY")
        self.assertRegex(page.texts(".paste .copyable code")[-1], "^basic/barrier,fail,")
        page.follow("untriaged=1&by=change&test=basic/barrier")
        page = self.show(*self.faults(), "--expectations", self.copied_rows())
        self.assertEqual(page.texts("#untriaged-count"), ["6"])

    def test_a_test_stands_under_each_of_its_causes_with_that_causes_mismatches(self):
        page = self.show(*ARG_INFO)
        self.assertEqual((self.cards(), page.count(".cause")), ([("With a cause", 1)], 2))
        page.click(".cause summary", "VOLATILE dropped")
        self.assertEqual(page.texts(".pattern .count, .test .tag"), ["+1 cause", "912"])
        self.assertIn("Type Qualifier", page.texts(".log .bad")[0])
        page.click(".aside a", "unsigned reported as signed")
        page.wait_for(".pattern .count", ["924"])

    def test_a_known_cause_leaves_the_tests_other_one(self):
        page = self.show(*ARG_INFO)
        page.click(".cause summary", "VOLATILE dropped")
        page = self.show(*ARG_INFO, "--expectations", self.copied_rows(".cause > .body > .paste"))
        self.assertEqual((page.texts("h1"), page.texts(".cause > summary .title")),
                         (["FAIL: 1 regression"], ["Arg Type: unsigned reported as signed"]))
        self.assertIn("VOLATILE dropped is a known failure", page.texts(".test .known")[0])

    def test_tests_without_evidence_are_one_group_in_their_own_words(self):
        log = write_suite(self.scratch / "basic.log", loop="ERROR: step 1 failed\n", hostptr="ERROR: no luck\n",
                          sizeof=failed_call("CL_MAP_FAILURE"), constant="ERROR: step 2 failed\n", barrier=CRASH)
        page = self.show("parse", log, fragment="#test=basic/loop")
        self.assertEqual(self.cards(), [("With a cause", 1), ("No evidence of a cause", 4)])
        self.assertEqual(page.texts("[data-key=unexplained] .name"),
                         ["basic/barrier", "basic/loop", "basic/constant", "basic/hostptr"])
        self.assertEqual(page.texts(".pattern .title"), ["step 1 failed"])
        self.assertEqual(set(page.texts("[data-key=unexplained] > .body > .paste code")[0].split()),
                         {"./test_basic", "barrier", "loop", "constant", "hostptr"})

    def test_the_cards_that_lead_add_up_to_the_headline(self):
        known = self.scratch / "expectations.csv"
        known.write_text("test,expect\nbasic/loop,fail\n")
        command = self.faults()
        write_suite(command[1] / "events.log", event_get_info=None)
        page = self.show(*command, "--expectations", known)
        self.assertEqual(page.texts("h1"), ["FAIL: 6 regressions"])
        self.assertEqual(self.cards()[:4], [("With a cause", 4), ("No evidence of a cause", 1), ("Lost", 1), ("Excused", 1)])
        self.assertEqual(page.count(".section.bad"), 3)

    def test_under_fail_on_the_gate_is_named_and_what_fails_it_leads(self):
        page = self.show(*POCL, "--fail-on", "drift")
        self.assertEqual(page.texts("h1"), ["FAIL: 2 drift (by --fail-on)"])
        self.assertEqual(page.texts("#gate p"), ["Let through: 1 test by --fail-on."])
        self.assertEqual(self.cards()[:2], [("Drift", 2), ("Regressed", 1)])

    def test_a_crash_comes_before_the_tests_that_it_lost(self):
        whole = pathlib.Path("data/runs/pocl-7.1/api.log")
        cut = self.scratch / "api.log"
        cut.write_bytes(whole.read_bytes()[:3000])
        page = self.show("diff", whole, cut)
        self.assertIn("crash", page.texts(".test .state")[0])
        self.assertEqual(self.cards()[1][0], "Lost")
