"""Drivers side by side."""

from case import MOST_NODES, PageCase
from samples import SKIP, failed_call, write_suite, wrong_values


class MatrixTest(PageCase):
    def drivers(self):
        same = failed_call("CL_MAP_FAILURE")
        return ("matrix",
                write_suite(self.scratch / "a/basic.log", hostptr=same, loop=wrong_values(3), constant=same),
                write_suite(self.scratch / "b/basic.log", hostptr=same, loop=wrong_values(3, 0x30), constant=None),
                write_suite(self.scratch / "c/basic.log", hostptr=same, loop=None, constant=SKIP))

    def test_rows_go_by_spread_and_differing_causes_get_numbers(self):
        page = self.show(*self.drivers())
        self.assertEqual(page.texts(".across .name"), ["basic/hostptr", "basic/loop", "basic/constant"])
        self.assertIn("points at the CTS", page.texts(".section h2")[0])
        self.assertEqual(page.texts(".across .cells"), ["✕✕✕", "12✓", "✕✓–"])
        self.assertEqual(page.texts(".drivers bdi")[:3], ["a/basic.log", "b/basic.log", "c/basic.log"])

    def test_a_row_opens_to_the_wrong_values_and_each_of_those_to_its_log(self):
        page = self.show(*self.drivers(), fragment="#test=basic/loop")
        (expected,) = {int(text, 16) for text in page.texts(".failure .expected code")}
        self.assertEqual([int(text, 16) ^ expected for text in page.texts(".failure .actual code")], [0x1004, 0x30])
        page.click(".failure summary", "b/basic.log")
        self.assertIn("got 0x9e377981", page.texts(".log .bad")[0])
        self.assertEqual(page.texts(".failure .copyable code"), ["./test_basic loop"])

    def test_a_menu_leaves_what_one_driver_fails(self):
        page = self.show(*self.drivers())
        page.click("#fails option", "b/basic.log (2)")
        self.assertEqual((page.fragment(), page.texts(".across .name")), ("#fails=B", ["basic/hostptr", "basic/loop"]))

    def test_twenty_columns_fit_and_keep_their_names_in_view(self):
        logs = [write_suite(self.scratch / f"driver{column}.log",
                            **{f"t{test}": wrong_values(1) if (test + column) % 7 == 0 else None for test in range(200)})
                for column in range(20)]
        for width in (1200, 360):
            with self.subTest(width):
                page = self.show("matrix", *logs, "--suite", "basic", width=width)
                self.assertEqual(page.count(".across:first-child .mark"), 20)
                self.assertLess(page.count("*"), MOST_NODES)
                self.assert_fits_the_window()
                page.value("scrollTo(0, 900)")
                self.assert_in_view(".drivers")
