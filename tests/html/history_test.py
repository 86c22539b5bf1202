"""The trend and the heat map."""

import shutil

from browser import END, LEFT, TAB
from case import MOST_NODES, PHONE, PageCase
from samples import CRASH, SKIP, status_at, write_store, write_suite, wrong_values


class HistoryTest(PageCase):
    def history(self, revisions, tests, **window):
        return self.show("history", "acme", "--baselines", write_store(self.scratch, revisions, tests), **window)

    def course(self, names=None, **tests):
        """The history of tests that are given as one letter for each revision. A digit is so many mismatches."""
        outputs = {".": None, "s": SKIP, "C": CRASH, **{str(count): wrong_values(count) for count in range(1, 10)}}
        store = ("--baselines", self.scratch / "store")
        for at, letters in enumerate(zip(*tests.values())):
            log = write_suite(self.scratch / "basic.log", **{test: outputs[letter] for test, letter in zip(tests, letters)})
            self.ctsdiff("baseline", "save", f"acme@{names[at] if names else f'r{at + 1}'}", log, *store)
        return "history", "acme", *store

    def test_a_fixed_test_says_when_and_one_spell_of_failing_is_one_row(self):
        page = self.show(*self.course(loop="...35.."), fragment="#test=basic/loop")
        self.assertEqual(page.texts(".section h2, .timeline .note"), ["Fixed", "broke in r4, fixed in r6"])
        self.assertEqual(page.texts(".cell span"),
                         ["r6", "r7", "pass", "0", "r4", "r5", "fail", "3 to 5", "r1", "r3", "pass", "0"])

    def test_a_crash_that_became_a_skip_is_not_called_failing(self):
        page = self.show(*self.course(sizeof="...", loop="Css"))
        self.assertEqual(page.texts(".timeline .note"), ["crashed in r1, skipped since r2"])

    def test_a_change_that_lands_again_after_a_revert_is_no_flake(self):
        page = self.show(*self.course(loop="..3.3333"))
        self.assertEqual(page.texts(".section h2"), ["Broke"])
        self.assertIn("first bad r5", page.texts(".timeline .note")[0])

    def test_a_menu_lists_the_tests_that_fail_in_a_revision(self):
        page = self.show(*self.course(loop="...35..", constant="......1", sizeof="1111111"))
        page.choose("#failing", "Failing in r5 (2)")
        self.assertEqual((page.fragment(), page.texts(".name")), ("failing=r5", ["basic/sizeof", "basic/loop"]))

    def test_each_revision_opens_to_what_broke_and_what_was_fixed(self):
        page = self.show(*self.course(loop=".11.", constant="...1", sizeof="1..."))
        page.choose("#by", "By revision")
        self.assertEqual(page.texts(".suite .title, .suite .note"), ["r4", "Broke 1 · Fixed 1", "r2", "Broke 1 · Fixed 1"])
        page.click(".readout a", "1 broke, 1 fixed")
        self.assertEqual(page.texts(".suite h2, .name"), ["Broke", "basic/constant", "Fixed", "basic/loop"])
        page.click(".timeline summary", "loop")
        self.assert_survives_reload_and_back(".timeline[open]")

    def test_the_last_revisions_leave_only_the_tests_that_fail_or_change_in_them(self):
        page = self.history(120, 40)
        page.choose("#last", "Last 25")
        active = sum({status_at(test, revision) for revision in range(94, 120)} != {"pass"} for test in range(40))
        self.assertRegex(page.texts("#found")[0], f"^{active} of ")

    def test_the_labels_of_long_names_differ_and_are_not_cut_off(self):
        for names, labels in [([f"nightly-2026-01-0{day}" for day in range(1, 8)], [f"…0{day}" for day in range(1, 8)]),
                              (["nightly-2025-12-31", "nightly-2026-01-01"], ["…2025-12-31", "…2026-01-01"]),
                              (["0a" * 20, "0a" * 6 + "b" * 28], ["0a0a0a0a0a0a0…", "0a0a0a0a0a0ab…"])]:
            with self.subTest(names[0]):
                shutil.rmtree(self.scratch / "store", ignore_errors=True)
                page = self.show(*self.course(names, loop="1" * len(names)), **PHONE)
                self.assertEqual(page.texts(".axis span"), labels * 2)
                self.assertTrue(page.value("[...document.querySelectorAll('.axis span')]"
                                           ".every((label) => label.scrollWidth <= label.clientWidth)"))

    def test_a_tap_on_the_trend_gives_that_revisions_numbers_and_they_lead_to_its_tests(self):
        page = self.show(*self.course(loop="...35..", constant="....111"), **PHONE)
        page.tap(".plot", across=4.5 / 7)
        self.assertRegex(page.texts(".readout")[0], r"^r5 \(.*\): 2 of 2 failing; 6 mismatches; 1 broke$")
        self.assert_survives_reload_and_back(".plot")
        page.tap(".readout a", "failing")
        self.assertEqual(page.texts("#failing :checked"), ["Failing in r5 (2)"])

    def test_a_long_history_stays_small_and_exact(self):
        page = self.history(500, 1600)
        self.assertEqual(page.texts("#found"), ["1600 tests"])
        self.assertLess(page.count("*"), MOST_NODES)

        page.press(TAB + TAB + END + LEFT)
        failing = sum(status_at(test, 498) != "pass" for test in range(1600))
        self.assertIn(f"r498 (2025-05-13): {failing} of 1600 failing", page.texts(".readout")[0])

        page.press("/t0004")
        page.wait_for(".timeline .note", ["last good r148, first bad r149"])
        self.assertEqual(page.value("(({x, width}) => [x, width])"
                                    "(document.querySelector('.strip .fail').getBBox())"), [149, 351])
        self.assertEqual(page.texts(".cell span"), ["r149", "r499", "fail", "0", "r0", "r148", "pass", "0"])

        page.choose("#last", "Last 25")
        self.assertEqual(page.fragment(), "point=r498&q=t0004&last=25")
        self.assertEqual(page.texts(".section .axis span")[::4], ["r475", "r499"])
        self.assertEqual(page.count(".strip .pass"), 0)

    def test_the_axes_are_labelled(self):
        page = self.history(3, 40)
        self.assertEqual(page.texts(".axis-title"), ["Failing tests", "Revision, oldest first"])
        self.assertEqual(page.texts(".scale span"), ["15", "10", "5", "0"])
        self.assertEqual(page.texts(".chart .axis span"), ["r0", "r1", "r2"])

    def test_on_a_phone_the_answer_comes_before_the_chart(self):
        page = self.history(30, 40, width=360, height=640)
        self.assert_in_view(".timeline")
        self.assertLess(page.top_of(".timeline"), page.top_of(".chart"))
        self.assert_fits_the_window()
