"""The address holds the whole view and its position."""

from browser import ENTER
from case import ARG_INFO, PHONE, POCL, PageCase
from samples import write_suite, wrong_values


class AddressTest(PageCase):
    def many_tests(self, folder, output):
        return write_suite(self.scratch / folder / "basic.log", **{f"t{test:02}": output for test in range(90)})

    def test_a_test_far_down_a_lengthened_list_stays_on_screen(self):
        page = self.show("diff", self.many_tests("old", None), self.many_tests("new", wrong_values(3)))
        page.click(".more")
        page.click(".test summary", "t40")
        self.assert_survives_reload_and_back(".test[open]", "t40")

    def test_so_does_a_row_of_a_matrix_with_its_drivers_log(self):
        page = self.show("matrix", self.many_tests("a", None), self.many_tests("b", wrong_values(3)))
        page.click(".more")
        page.click(".across summary", "t70")
        page.click(".failure summary")
        self.assertEqual(page.count(".log"), 1)
        self.assert_survives_reload_and_back(".failure[open]")

    def test_so_do_a_pattern_and_a_mismatch_that_were_tapped_on_a_phone(self):
        page = self.show(*ARG_INFO, fragment="#by=change&test=api/get_kernel_arg_info", **PHONE)
        page.tap(".pattern[open] > summary")
        page.tap(".pattern summary", "VOLATILE dropped")
        page.tap(".pattern .more")
        page.tap(".mismatch:nth-child(8) summary")
        self.assertEqual((page.count(".pattern[open]"), page.count(".mismatch")), (1, 55))
        self.assert_survives_reload_and_back(".mismatch[open]")

    def test_so_does_a_place_that_was_only_scrolled_to(self):
        page = self.show("matrix", self.many_tests("a", None), self.many_tests("b", wrong_values(3)), height=500)
        page.click(".card summary", "Columns")
        page.scroll_to(1100)
        row = page.value("document.elementFromPoint(300, 250).closest('.across').dataset.key")
        self.assert_survives_reload_and_back(".across", row)

    def test_back_returns_to_where_a_step_was_taken_straight_after_scrolling(self):
        page = self.show("matrix", self.many_tests("a", None), self.many_tests("b", wrong_values(3)), height=500)
        page.scroll_to(900)
        page.press("/t05" + ENTER)
        page.back()
        self.assertAlmostEqual(page.value("scrollY"), 900, delta=2)

    def test_a_link_from_a_large_window_shows_its_row_on_a_phone(self):
        page = self.show("diff", self.many_tests("old", None), self.many_tests("new", wrong_values(3)), height=1400)
        page.click(".more")
        page.click(".test summary", "t25")
        link = page.link()
        page.resize(**PHONE)
        page.visit(link)
        self.assert_in_view(".test[open]", "t25")

    def test_a_pasted_link_opens_the_same_view(self):
        page = self.show(*self.faults())
        page.choose("#suite", "basic")
        page.press("/expected" + ENTER)
        page.click(".test summary", "constant")
        self.assertEqual(page.fragment(), "suite=basic&q=expected&test=basic/constant")
        view = self.view()
        page.visit(page.link())
        self.assertEqual(self.view(), view)
        self.assertEqual(page.texts(":focus .name"), ["basic/constant"])

    def test_back_undoes_each_step_and_a_query_at_once(self):
        page = self.show(*self.faults())
        views = [self.view()]
        page.click(".cause summary")
        views.append(self.view())
        page.click(".section summary", "No evidence")
        views.append(self.view())
        page.press("/buf")
        page.wait_for("#found", ["5 of 8 tests"])
        page.press("fer_copy")
        page.wait_for("#found", ["1 of 8 tests"])
        for view in reversed(views):
            page.back()
            self.assertEqual(self.view(), view)
        page.forward()
        self.assertEqual(self.view(), views[1])

    def test_closing_a_cause_forgets_its_tests(self):
        page = self.show(*self.faults(), fragment="#test=basic/loop")
        page.click(".cause summary")
        self.assertEqual((page.fragment(), page.count(".cause[open]")), ("", 0))

    def test_a_link_reaches_a_test_far_down_a_closed_list(self):
        page = self.show(*POCL, fragment="#test=workgroups/work_group_all")
        self.assertEqual(page.texts(".test[open] > :focus .name"), ["workgroups/work_group_all"])
        self.assert_in_view(":focus")
        self.assertLess(page.count(".test"), 50)

    def test_a_fragment_is_only_text(self):
        page = self.show(*POCL, fragment="#suite=<img src=x>&by=constructor&q=%E0%A4%&last=-1&test=\"]<b>")
        self.assertEqual(page.texts("#results p"), ["This view has no test \"]<b>.", "Nothing matches."])
        self.assertEqual((page.texts("#suite :checked"), page.count("img")), (["<img src=x> (0)"], 0))
        page.click("#clear")
        self.assertEqual(page.texts("#found"), ["272 tests"])

    def test_counts_in_a_menu_follow_the_other_filters(self):
        page = self.show(*self.faults())
        self.assertEqual(page.texts("#suite option"), ["All suites", "basic (5)", "buffers (3)"])
        page.choose("#show", "Regressed")
        self.assertEqual(page.texts("#suite option"), ["All suites", "basic (4)", "buffers (2)"])
        page.choose("#suite", "buffers")
        page.press("/cl_map_failure" + ENTER)
        self.assertEqual(page.texts("#show :enabled"), ["All changes", "Regressed (1)"])
        self.assertEqual(page.texts("#untriaged-count"), ["1"])

    def test_after_a_filter_the_results_are_in_view(self):
        for width in (1200, 360):
            with self.subTest(width):
                page = self.show(*POCL, fragment="#by=suite", width=width, height=400)
                page.scroll_to(9999)
                page.press("/pass" + ENTER)
                self.assert_in_view("#results .card")

    def test_the_chosen_colours_survive_a_reload(self):
        def is_dark():
            colour = self.browser.value("getComputedStyle(document.documentElement).backgroundColor")
            return int(colour.removeprefix("rgb(").split(",")[0]) < 128

        self.addCleanup(self.browser.value, "localStorage.clear()")
        page = self.show(*POCL)
        system_is_dark = page.value("matchMedia('(prefers-color-scheme: dark)').matches")
        self.assertEqual(is_dark(), system_is_dark)
        page.click("#theme", "Light" if system_is_dark else "Dark")
        page.reload()
        self.assertEqual(is_dark(), not system_is_dark)
