/* What a failing test keeps besides its records: unread lines, an excerpt, and whose reading it is.
 */
#include "model/mask.h"
#include "model/unread.h"
#include "support/support.h"

static const struct run *failing(const char *lines)
{
    return parse_text(log_of("if", text_of("ERROR: broken\n%s", lines), "FAILED"));
}

static const char *const alike[][2] = {
    {"tile 3 at 0x7f00 took 1.5e-3 s\n", "tile 44 at 0xab took -nan s\n"},
    {"one\ntwo\n", "two\none\none\n"},
    {"bytes: ff 0a 3c\n", "bytes: 00 de ad be ef\nab cd\n"},
    {"thread12..... wrote /tmp/a/x.bin\n", "thread7.. wrote C:\\b\\y.bin\n"},
    {"built k_XfQa.cl\n", "built k_pLmz.cl\n1 warning generated.\n"},
};

START_TEST(numbers_paths_order_and_repetition_are_no_change)
{
    ck_assert_str_eq(changes_of(diff_of(failing(alike[_i][0]), failing(alike[_i][1]))), "");
}
END_TEST

static const char *const unlike[][2] = {
    {"", "queue is stuck\n"},
    {"layout linear is scrambled\n", "layout morton is scrambled\n"},
    {"state: ok\n", "state: bad\n"},
    {"unit=alu,pc=1.5\n", "unit=sfu,pc=1.5\n"},
    {"alu:1.5 hung\n", "sfu:1.5 hung\n"},
    {"pc=1.5,alu hung\n", "pc=1.5,sfu hung\n"},
};

START_TEST(other_words_are_a_change)
{
    ck_assert_str_eq(changes_of(diff_of(failing(unlike[_i][0]), failing(unlike[_i][1]))),
                     "basic/if changed\n");
}
END_TEST

START_TEST(the_new_line_is_found_even_from_a_bare_hash)
{
    struct test before = *test_named(failing("one\ntwo\n"), "if");
    const struct test *after = test_named(failing("one\nnews\ntwo\n"), "if");
    struct unread_line line;
    ck_assert(unread_find_new(&before, after, &line) && span_is(line.text, "news"));
    ck_assert_uint_eq(line.line, 7);
    ck_assert(!unread_find_new(after, &before, &line));
    before.unread_lines = test_named(failing(""), "if")->unread_lines;
    ck_assert(unread_find_new(&before, after, &line) && span_is(line.text, "news"));
}
END_TEST

START_TEST(unread_lines_are_listed_commonest_first)
{
    write_file("a.log",
               log_of("if", "rare \x01\nlane 1 hung\nlane 2 hung\nERROR: read\n", "FAILED"));
    write_file("b.log", log_of("loop", "all is well\n", "passed"));
    ck_assert_str_eq(shell("ctsdiff parse --suite basic a.log b.log --unread").out,
                     "3 unread lines of 2 shapes in failing tests\n\n"
                     "       2  lane 1 hung\n              in basic/if, a.log:6\n"
                     "       1  rare \\x01\n              in basic/if, a.log:5\n");
    assert_contains(shell("ctsdiff baseline save acme@1 a.log; ctsdiff parse acme@1 --unread").err,
                    "give the logs");
    ck_assert_int_eq(shell("ctsdiff parse a.log --unread --format csv").status, 2);
}
END_TEST

#define LONG_TEST "1\n2\n3\n4\n\nERROR: first\n5\n6\n7\n8\n9\nERROR: second\n10\n"

START_TEST(an_excerpt_shows_the_first_mismatch_or_a_crash_s_end)
{
    const struct test *failed = test_named(parse_text(log_of("if", LONG_TEST, "FAILED")), "if");
    ck_assert_str_eq(failed->excerpt->text, "3\n4\n\nERROR: first\n5\n6\n7\n8\n9");
    ck_assert_uint_eq(failed->excerpt_line, 7);
    const struct test *crashed = test_named(parse_text(log_of("if", LONG_TEST, NULL)), "if");
    ck_assert_str_eq(crashed->excerpt->text, "ERROR: first\n5\n6\n7\n8\n9\nERROR: second\n10");
    ck_assert_uint_eq(crashed->excerpt_line, 10);
    ck_assert_str_eq(test_named(parse_text(log_of("if", LONG_TEST, "passed")), "if")->excerpt->text,
                     "");
}
END_TEST

static const struct rule_of_lines {
    const char *lines;
    uint32_t rule;
} revisions[] = {
    {"ERROR: size 3 is wrong (expected 1, got 2)\n", 1},
    {"ERROR: Unable to map 3! (CL_MAP_FAILURE from /s/map.cpp:88)\n", 1},
    {"ERROR: Sample 3 did not validate!\nExpected: 1 2\nActual: 1 3\n", 1},
    {"a.cl:3:1: error: no member 'x' in 3 lanes\n", 1},
    {"ERROR: Unable to map 3! (CL_MAP_FAILURE from /s/ma\n", 2},
};

START_TEST(a_record_names_its_rule_and_keeps_its_wording)
{
    const struct test *test =
        test_named(parse_text(log_of("if", revisions[_i].lines, "FAILED")), "if");
    const struct mismatch *mismatch = test->mismatches.items;
    ck_assert_uint_eq(mismatch->rule, revisions[_i].rule);
    assert_contains(mismatch->wording->text, " 3");
    g_autoptr(GString) masked = g_string_new(NULL);
    mask_append(masked, atom_span(mismatch->wording));
    ck_assert_str_eq(masked->str, mismatch->field->text);
}
END_TEST

void unread_tests(TCase *tests)
{
    ADD_LOOP(tests, numbers_paths_order_and_repetition_are_no_change, alike);
    ADD_LOOP(tests, other_words_are_a_change, unlike);
    tcase_add_test(tests, the_new_line_is_found_even_from_a_bare_hash);
    tcase_add_test(tests, unread_lines_are_listed_commonest_first);
    tcase_add_test(tests, an_excerpt_shows_the_first_mismatch_or_a_crash_s_end);
    ADD_LOOP(tests, a_record_names_its_rule_and_keeps_its_wording, revisions);
}
