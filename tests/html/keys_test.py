"""The keyboard."""

from browser import DOWN, ENTER, LEFT, RIGHT, SHIFT, TAB, UP
from case import PHONE, PageCase
from samples import write_suite, wrong_values


class KeysTest(PageCase):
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

    def test_c_copies_the_command_of_a_test_that_opened_by_itself(self):
        page = self.show(*self.faults(), fragment="#q=buffer_copy")
        page.press("c")
        self.assertEqual(page.texts("#message p"), ["Copied: ./test_buffers buffer_copy"])
        self.assertEqual(page.clipboard(), "./test_buffers buffer_copy")

    def test_c_copies_in_a_matrix_and_keeps_the_focus(self):
        page = self.show("matrix", *self.faults()[1:], fragment="#q=constant")
        page.press("jjc")
        self.assertEqual(page.texts(":focus .name"), ["basic/constant"])
        self.assertEqual(page.clipboard(), "./test_basic constant")

    def test_c_says_why_it_copies_nothing(self):
        page = self.show(*self.faults())
        page.press("jjc")
        self.assertEqual(page.texts("#message p"), ["Move to a test to copy its command."])

    def test_k_stops_at_the_top_row_and_up_leads_on_to_the_search(self):
        page = self.show(*self.faults())
        page.press("jkkk")
        self.assertEqual((page.texts(":focus h2"), page.value("document.querySelector('#search').value")),
                         (["With a cause"], ""))
        page.press(UP)
        self.assertEqual(page.count("#search:focus"), 1)

    def test_on_a_phone_the_names_of_six_drivers_do_not_cover_the_focused_row(self):
        logs = [write_suite(self.scratch / f"driver-with-a-long-name-{column}" / "basic.log",
                            **{f"t{test:02}": wrong_values(1) if column == 0 else None for test in range(40)})
                for column in range(6)]
        page = self.show("matrix", *logs, fragment="#at=test:basic/t30&y=300", **PHONE)
        page.press("k" * 9)
        self.assert_in_view("summary:focus", "t21")
        page.press(TAB * 2, holding=SHIFT)
        self.assert_in_view("summary:focus", "t19")
