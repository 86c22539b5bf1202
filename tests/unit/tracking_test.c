/* Expectations and history, through the real program. */
#include "support/support.h"

#define COLUMNS "test,expect,reason,until\n"

static struct result gate(const char *old_verdict, const char *new_verdict,
                          const char *expectations)
{
    write_file("old.log", log_of("if", "ERROR: one\n", old_verdict));
    write_file("new.log", log_of("if", "ERROR: two\n", new_verdict));
    write_file("e.csv", expectations);
    return shell("ctsdiff diff old.log new.log --expectations e.csv");
}

static const char *const spellings[] = {
    COLUMNS "basic/if,flaky,\"why, then\",\n",
    "\uFEFFTest;Expect;Reason;Until\r\n;;;\r\nBasic/I?;FLAKY;why, then;31.12.2999\r\n",
    "Known\n\nuntil\treason\texpect\ttest\towner\nDec 31, 2999\twhy, then\tflaky\t*/if\tme\n",
    "sep=;\n\"test\";\"expect\";\"reason\"\n# a note\n basic/* ; flaky ;\"why, then\nand more\"",
};

START_TEST(expectations_read_as_a_spreadsheet_saves_them)
{
    struct result result = gate("passed", "FAILED", spellings[_i]);
    ck_assert_str_eq(result.err, "");
    assert_contains(result.out, "Excused (1)\n  basic/if");
    assert_contains(result.out, "flaky: why, then");
    ck_assert_int_eq(result.status, 0);
}
END_TEST

static const struct excuse {
    const char *old_verdict;
    const char *new_verdict;
    const char *row;
    int status;
    const char *message;
} excuses[] = {
    {"passed", "FAILED", "basic/if,fail,,", 0, ""},
    {"FAILED", "FAILED", "basic/if,flaky,,", 0, ""},
    {"FAILED", "FAILED", "basic/if,fail,,", 1, ""},
    {"passed", NULL, "basic/if,flaky,,", 1, ""},
    {"passed", "test not supported", "basic/if,flaky,,", 1,
     "e.csv:2: the row for 'basic/if' is unused"},
    {"passed", "FAILED", "basic/if,flaky,,2020-01-31", 1,
     "e.csv:2: the row for 'basic/if' expired on 2020-01-31"},
    {"passed", "FAILED", "basic/if,flakey,,", 2, "e.csv:2: 'flakey' in column 'expect' is neither"},
    {"passed", "FAILED", "basic/if,flaky,,01/02/2999", 2, "e.csv:2: '01/02/2999' is ambiguous"},
    {"passed", "FAILED", "basic/if,flaky,a,,b", 2, "e.csv:2: 'b' is past the last column"},
    {"passed", "FAILED", "basic/if,flaky,\"open,", 2, "e.csv:2: '\"' is not closed"},
};

START_TEST(a_row_excuses_only_what_it_may)
{
    const struct excuse *excuse = &excuses[_i];
    struct result result =
        gate(excuse->old_verdict, excuse->new_verdict, text_of(COLUMNS "%s\n", excuse->row));
    ck_assert_int_eq(result.status, excuse->status);
    assert_contains(result.err, excuse->message);
}
END_TEST

START_TEST(a_deadline_holds_under_a_misspelt_heading)
{
    ck_assert_int_eq(
        gate("passed", "FAILED", "test,expect,Untill\nbasic/if,flaky,2020-01-31\n").status, 1);
}
END_TEST

START_TEST(a_driver_s_expectations_are_found_in_the_store)
{
    ck_assert_int_eq(gate("passed", "FAILED", spellings[0]).status, 0);
    ck_assert_int_eq(
        shell("ctsdiff baseline save acme@1 old.log && ctsdiff diff acme@1 new.log").status, 1);
    ck_assert_int_eq(
        shell("cp e.csv baselines/acme/expectations.csv && ctsdiff diff acme@1 new.log").status, 0);
}
END_TEST

/* One letter per revision: pass, fail, skip or absent. */
static const char *const timelines[][2] = {
    {"ppff", "r1 r2 steady"},    {"pfpf", "r2 r3 flaky"},  {"pfffpppfff", "r6 r7 steady"},
    {"pafs", "r0 r2 steady"},    {"ff", "none r0 steady"}, {"pppfpppfppp", "none none flaky"},
    {"pfp", "none none steady"},
};

static const char *revision_of(size_t index)
{
    return index == NO_REVISION ? "none" : text_of("r%zu", index);
}

START_TEST(history_finds_the_first_bad_revision_and_flakes)
{
    struct history *history = history_new("acme", "basic/if");
    for (const char *letter = timelines[_i][0]; *letter; letter++) {
        const char *verdict = *letter == 'f'   ? "FAILED"
                              : *letter == 's' ? "test not supported"
                                               : "passed";
        history_add(history, parse_text(log_of(*letter == 'a' ? "loop" : "if", "", verdict)));
    }
    history_finish(history);
    ck_assert_uint_eq(history->timelines.count, 1);
    const struct timeline *timeline = history->timelines.items;
    ck_assert_str_eq(text_of("%s %s %s", revision_of(timeline->last_good),
                             revision_of(timeline->first_bad),
                             timeline->flaky ? "flaky" : "steady"),
                     timelines[_i][1]);
    history_free(history);
}
END_TEST

void tracking_tests(TCase *tests)
{
    ADD_LOOP(tests, expectations_read_as_a_spreadsheet_saves_them, spellings);
    ADD_LOOP(tests, a_row_excuses_only_what_it_may, excuses);
    tcase_add_test(tests, a_deadline_holds_under_a_misspelt_heading);
    tcase_add_test(tests, a_driver_s_expectations_are_found_in_the_store);
    ADD_LOOP(tests, history_finds_the_first_bad_revision_and_flakes, timelines);
}
