"""Drivers side by side."""

import itertools

from case import ARG_INFO, MOST_NODES, PageCase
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

    def test_a_menu_leaves_what_one_driver_fails_and_its_link_holds_in_another_order(self):
        logs = self.drivers()[1:]
        page = self.show("matrix", *logs)
        page.choose("#fails", "b/basic.log (2)")
        self.assertEqual((page.fragment(), page.texts(".across .name")),
                         (f"fails={self.scratch}/b/basic.log", ["basic/hostptr", "basic/loop"]))
        page = self.show("matrix", *logs[1:], logs[0], fragment=f"#{page.fragment()}")
        self.assertEqual(page.texts("#fails :checked"), ["Failing on b/basic.log (2)"])

    def test_every_mismatch_is_counted_and_found(self):
        page = self.show("matrix", *ARG_INFO[1:])
        page.click(".across summary")
        self.assertIn("1836 mismatches", page.texts(".failure .note"))
        page.click(".failure summary")
        self.assertEqual(page.texts(".pattern .count"), ["924", "912"])
        self.assertIn("ulong16", self.search("ulong16").texts(".failure summary")[0])

    def test_values_beside_each_other_are_for_one_input_or_say_that_they_are_not(self):
        lines = wrong_values(60).splitlines(keepends=True)
        outputs = {"a": lines[:50], "b": wrong_values(60, 0x30).splitlines(keepends=True)[45:55], "c": lines[57:]}
        page = self.show("matrix", *(write_suite(self.scratch / name / "basic.log", loop="".join(output))
                                     for name, output in outputs.items()), fragment="#test=basic/loop")
        a, b, c = page.texts(".failure > summary > :nth-child(2) .note")
        self.assertEqual((a, b), ("index 45", "index 45"))
        self.assertRegex(c, r"^index 5\d different input$")

    def test_what_no_other_driver_ran_stands_apart(self):
        page = self.show("matrix", write_suite(self.scratch / "a/basic.log", loop="no\n", constant="no\n", sizeof="no\n"),
                         write_suite(self.scratch / "b/basic.log", loop=None, constant=SKIP))
        self.assertEqual(page.texts(".section h2"), ["Fails on one", "Fails on the only one that ran it"])
        self.assertEqual(page.texts(".section:first-child .name"), ["basic/loop"])
        self.assertIn("1 on one, 2 where no other ran", page.texts(".verdict p")[0])

    def test_every_row_with_different_causes_has_numbers(self):
        outputs = {"values": wrong_values(3), "call": failed_call("CL_MAP_FAILURE"), "own": "ERROR: the sum is wrong\n",
                   "other": "ERROR: the order is wrong\n", "silent": ""}
        rows = {"_".join(names): names for names in itertools.combinations(outputs, 3)}
        page = self.show("matrix", *(write_suite(self.scratch / str(column) / "basic.log",
                                                 **{test: outputs[names[column]] for test, names in rows.items()})
                                     for column in range(3)))
        cells = [cells for note, cells in zip(page.texts(".across .note"), page.texts(".across .cells"))
                 if note == "different causes"]
        self.assertGreater(len(cells), 2)
        for row in cells:
            self.assertRegex(row, "^12[3?]$")

    def test_twenty_columns_fit_and_keep_their_names_in_view(self):
        logs = [write_suite(self.scratch / f"driver{column}.log",
                            **{f"t{test}": wrong_values(1) if (test + column) % 7 == 0 else None for test in range(200)})
                for column in range(20)]
        for width in (1200, 360):
            with self.subTest(width):
                page = self.show("matrix", *logs, "--suite", "basic", width=width)
                self.assertEqual(page.count(".section:first-child .across:first-child .mark"), 20)
                self.assertLess(page.count("*"), MOST_NODES)
                self.assert_fits_the_window()
                page.scroll_to(900)
                self.assert_in_view(".drivers")
