"""Filters, search, and the URL that holds them."""

from browser import ENTER
from case import POCL, PageCase


class AddressTest(PageCase):
    def view(self):
        return self.browser.value("[document.querySelector('#results').innerText,"
                                  " ...[...document.querySelectorAll('#search, select')].map(n => n.value)]")

    def test_a_pasted_link_opens_the_same_view(self):
        page = self.show(*self.faults())
        page.click("#suite option", "basic")
        page.press("/expected" + ENTER)
        page.click(".test summary", "constant")
        self.assertEqual(page.fragment(), "#suite=basic&q=expected&test=basic/constant")
        view = self.view()
        page.visit(page.value("location.href"))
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
            page.go("back")
            self.assertEqual(self.view(), view)
        page.go("forward")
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
        page.click("#show option", "Regressed")
        self.assertEqual(page.texts("#suite option"), ["All suites", "basic (4)", "buffers (2)"])
        page.click("#suite option", "buffers")
        page.press("/cl_map_failure" + ENTER)
        self.assertEqual(page.texts("#show :enabled"), ["All changes", "Regressed (1)"])
        self.assertEqual(page.texts("#untriaged-count"), ["1"])

    def test_after_a_filter_the_results_are_in_view(self):
        for width in (1200, 360):
            with self.subTest(width):
                page = self.show(*POCL, fragment="#by=suite", width=width, height=400)
                page.value("scrollTo(0, 9999)")
                page.press("/pass" + ENTER)
                self.assert_in_view("#results")

    def test_words_in_a_row_find_that_phrase(self):
        page = self.show("parse", "data/arginfo/unsigned.log", fragment="#q=unsigned+char")
        self.assertEqual(page.texts(".pattern .count"), ["28"])
        self.assertEqual(page.texts(".where")[0], "global unsigned char*")

    def test_search_finds_whatever_the_page_shows(self):
        page = self.show(*self.faults())
        cause = page.texts(".cause .id")[0]
        for query, count in [("bits 0x1004 flipped", 3), (cause, 3), ("pass → fail", 6), ('"pass -> fail"', 6),
                             ("basic.log:9", 1), ("starting", 1), ("./test_buffers", 3), ("Still failing", 1),
                             ("basic/loop: expected 0x9e3779b1, actual 0x9e3769b5", 1), ('"index 2"', 1),
                             ("BUFFERS 0x9e3769b5", 1), ("absurd", 0)]:
            with self.subTest(query):
                page.value("location.hash = new URLSearchParams({q: arguments[0]})", query)
                page.wait_for("#found", [f"{count} of 8 tests"])

    def test_colours_follow_the_system_until_chosen_and_then_survive_a_reload(self):
        def is_dark():
            colour = self.browser.value("getComputedStyle(document.documentElement).backgroundColor")
            return int(colour.removeprefix("rgb(").split(",")[0]) < 128

        self.addCleanup(self.browser.value, "localStorage.clear()")
        self.show(*POCL)
        self.assertFalse(is_dark())
        page = self.show(*POCL, scheme="dark")
        self.assertTrue(is_dark())
        page.click("#theme", "Light")
        page.go("refresh")
        self.assertFalse(is_dark())
