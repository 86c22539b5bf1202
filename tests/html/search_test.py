"""The search reads what the page shows."""

from case import ARG_INFO, POCL, PageCase


class SearchTest(PageCase):
    def patterns(self, query):
        page = self.search(query)
        page.choose("#by", "By change")
        return dict(zip(page.texts(".pattern .title"), map(int, page.texts(".pattern .count"))))

    def test_an_empty_value_is_found_as_it_is_shown_and_so_is_its_line(self):
        page = self.show(*ARG_INFO)
        self.assertEqual(self.patterns("empty"), {"Type Qualifier: VOLATILE dropped": 152})
        line = page.lines(".mismatch summary")[0]
        self.assertEqual(sum(self.patterns("Type Qualifier: VOLATILE dropped expected VOLATILE, actual empty").values()), 152)
        self.assertEqual(sum(self.patterns(line).values()), 1)

    def test_a_word_in_the_name_of_the_file_or_test_means_the_mismatches_that_show_it(self):
        self.show(*ARG_INFO)
        self.assertEqual(self.patterns("Arg Type"), {"Arg Type: unsigned reported as signed": 924})
        # Half of the arguments with a wrong type are declared volatile.
        self.assertEqual(self.patterns("volatile"),
                         {"Type Qualifier: VOLATILE dropped": 912, "Arg Type: unsigned reported as signed": 462})
        self.assertEqual(sum(self.patterns("unsigned-volatile.log").values()), 1836)

    def test_words_count_in_any_order_and_quotes_make_a_phrase(self):
        page = self.show(*ARG_INFO)
        self.assertEqual(sum(self.patterns("api volatile uchar").values()), 184)
        self.assertIn("The search matches 184 of 1836 mismatches.", page.texts(".aside"))
        self.assertEqual(sum(self.patterns("uchar volatile").values()), 184)
        self.assertEqual(sum(self.patterns('"unsigned char"').values()), 40)

    def test_it_finds_what_is_not_drawn_yet(self):
        page = self.show(*self.faults())
        cause = page.texts(".cause .id")[0]
        for query, count in [("bits 0x1004 flipped", 3), (cause, 3), ("pass → fail", 6), ('"pass -> fail"', 6),
                             ("basic.log:9", 1), ("starting", 1), ("./test_buffers", 3), ("Still failing", 1),
                             ("basic/loop: expected 0x9e3779b1, actual 0x9e3769b5", 1), ('"index 2"', 1),
                             ("BUFFERS 0x9e3769b5", 1), ("absurd", 0)]:
            with self.subTest(query):
                self.assertEqual(self.search(query).texts("#found"), [f"{count} of 8 tests"])

    def test_any_line_finds_its_own_row_when_it_is_pasted(self):
        old, new = self.faults()[1:]
        changed = ("diff", self.log("old.log", [("int", "char")]), self.log("new.log", [("int", "")]))
        pages = [(self.faults(), "#test=basic/loop&test=basic/hostptr&mismatch=basic/loop:1:1"),
                 (POCL, "#test=bruteforce/atan2"), (changed, "#test=api/get_kernel_arg_info"), (ARG_INFO, "#test=api/get_kernel_arg_info"),
                 (("matrix", old, new), "#test=basic/loop&test=basic/barrier")]
        for command, fragment in pages:
            page = self.show(*command, fragment=fragment)
            # One call, because there are some hundred lines.
            missed = page.value("""(async () => {
                const lines = [...document.querySelectorAll(
                        ':is(.cause, .test, .across, .failure, .pattern, .mismatch, .cases) > summary, .test dl, .log code, .cell')]
                    .map((node) => [node.innerText, node.closest('.test, .across')?.querySelector('.name').textContent]);
                const missed = lines.length > 2 ? [] : ['too few lines'];
                for (const [line, test] of lines) {
                    await new Promise((done) => {
                        addEventListener('hashchange', done, {once: true});
                        location.hash = new URLSearchParams({q: line, n: Math.random(), ...test && {test}});
                    });
                    if (document.querySelector('#results :is(.nothing, .remark)')) missed.push(line);
                }
                return missed;
            })()""")
            self.assertEqual(missed, [])
