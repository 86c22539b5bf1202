"""What a diff's page says of the gate, and of times."""

import json

from case import PageCase
from samples import write_suite

FORMATS = [f"[CL_{order}    CL_SIGNED_INT8           1]\n" for order in ("A", "R", "RG", "RGBA")]
WRONG = "ERROR: no image\n"


class GateTest(PageCase):
    def formats(self, folder, output):
        return write_suite(self.scratch / folder / "cl_fill_images.log", **{"2D": output})

    def test_a_test_that_failed_before_names_its_rules_and_its_lost_and_newly_failing_cases(self):
        a, r, rg, rgba = FORMATS
        page = self.show("diff", self.formats("old", a + WRONG + r + rg + rgba),
                         self.formats("new", a + WRONG + r + WRONG), fragment="#test=cl_fill_images/2D")
        self.assertEqual(page.texts("#gate p"), ["1 test breaks rule 1, what passed must pass again; "
                                                 "1 breaks rule 2, nothing new may fail."])
        self.assertEqual(page.texts(".rule"), [
            "Breaks rule 1, what passed must pass again: cases that passed have no result now; cases that passed fail.",
            "Breaks rule 2, nothing new may fail: it has newly failing cases; it has new mismatches."])
        self.assertEqual(page.texts(".cases.bad > summary > *"), ["1", "newly failing case", "2", "lost cases"])
        self.assertEqual(page.texts(".cell span"), ["[CL_RG CL_SIGNED_INT8 1]", "pass", "absent",
                                                    "[CL_RGBA CL_SIGNED_INT8 1]", "pass", "absent"])

    def test_an_improvement_offers_the_command_that_takes_it_in(self):
        store = ("--baselines", self.scratch / "store")
        self.ctsdiff("baseline", "save", "acme@1", write_suite(self.scratch / "old/basic.log", loop=WRONG), *store)
        page = self.show("diff", "acme@1", write_suite(self.scratch / "new/basic.log", loop=None), *store)
        self.assertRegex(page.texts(".offer code")[0], "^ctsdiff baseline accept acme@1 .* --improved")

    def timed(self, name, **seconds):
        tests = [{"suite": "basic", "test": test, "status": "pass", "seconds": time} for test, time in seconds.items()]
        path = self.scratch / name
        path.write_text(json.dumps({"format": "ctsdiff-run", "version": 1, "run": {}, "tests": tests, "mismatches": []}))
        return path

    def test_slower_tests_are_listed_by_their_loss_and_lead_to_their_times(self):
        page = self.show("diff", self.timed("old.json", constant=10, loop=100, sizeof=5),
                         self.timed("new.json", constant=40, loop=2400, sizeof=6))
        self.assertEqual(page.texts("h1"), ["PASS: no regressions"])
        self.assertEqual(page.texts(".cell span"), ["basic/loop", "1 min 40 s", "40 min", "basic/constant", "10 s", "40 s"])
        page.click(".cell a", "constant")
        page.wait_for(".test[open] dl", ["time 10 s → 40 s"])
