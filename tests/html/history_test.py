"""The trend and the heat map."""

from browser import END, LEFT, TAB
from case import MOST_NODES, PageCase
from samples import status_at, write_store


class HistoryTest(PageCase):
    def history(self, revisions, tests, **window):
        return self.show("history", "acme", "--baselines", write_store(self.scratch, revisions, tests), **window)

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

        page.click("#last option", "Last 25")
        self.assertEqual(page.fragment(), "#q=t0004&last=25")
        self.assertEqual(page.texts(".section .axis span")[::4], ["r475", "r499"])
        self.assertEqual(page.count(".strip .pass"), 0)

    def test_the_axes_are_labelled_and_the_cursor_shows_on_focus(self):
        page = self.history(3, 40)
        self.assertEqual(page.texts(".axis-title"), ["Failing tests", "Revision, oldest first"])
        self.assertEqual(page.texts(".scale span"), ["15", "10", "5", "0"])
        self.assertEqual(page.texts(".chart .axis span"), ["r0", "r1", "r2"])
        opacity = "getComputedStyle(document.querySelector('.cursor')).opacity"
        page.call("/actions", {"actions": [{"type": "pointer", "id": "mouse",
                                            "actions": [{"type": "pointerMove", "x": 0, "y": 0}]}]})
        self.assertEqual(page.value(opacity), "0")
        page.press(TAB + TAB)
        self.assertEqual(page.value(opacity), "0.6")

    def test_on_a_phone_the_answer_comes_before_the_chart(self):
        page = self.history(30, 40, width=360, height=640)
        self.assert_in_view(".timeline")
        self.assertLess(page.top_of(".timeline"), page.top_of(".chart"))
        self.assert_fits_the_window()
