/* Expectations, through the real program. */
#include "support/support.h"

#define COLUMNS "test,expect,reason,until\n"

static struct result gate(const char *old_verdict, const char *new_verdict,
                          const char *expectations)
{
    write_file("old.log", log_of("if", "ERROR: one\n", old_verdict));
    write_file("new.log", log_of("if", "ERROR: two\n", new_verdict));
    write_file("e.csv", expectations);
    return shell("ctsdiff diff old.log new.log --expectations e.csv --format json");
}

static const char *const spellings[] = {
    "test,expect,reason,until\nbasic/if,flaky,\"why, then\",\n",
    "\uFEFFTest;Expect;Reason;Until\r\n;;;\r\nBasic/I?;FLAKY;why, then;31.12.2999\r\n",
    "Known\n\nuntil\treason\texpect\ttest\towner\nDec 31, 2999\twhy, then\tflaky\t*/if\tme\n",
    "sep=;\n\"test\";\"expect\";\"reason\"\n# a note\n basic/* ; flaky ;\"why, then\nand more\"",
    "Test name,Expected,Reason,URL\nbasic/if,flaky,\"why, then\",\n",
    "test;expect\ntest,expect,cause,reason,link\nbasic/if,flaky,,\"why, then\",\n",
};

START_TEST(expectations_read_as_a_spreadsheet_saves_them)
{
    struct result result = gate("passed", "FAILED", spellings[_i]);
    ck_assert_str_eq(result.err, "");
    assert_contains(result.out, "\"why, then");
    ck_assert_int_eq(result.status, 0);
}
END_TEST

static const struct excuse {
    const char *old_verdict;
    const char *new_verdict;
    const char *row;
    int status;
    const char *message; /* NULL if it has nothing to say */
} excuses[] = {
    {"passed", "FAILED", "basic/if,fail,,", 0, NULL},
    {"FAILED", "FAILED", "basic/if,flaky,,", 0, NULL},
    {"FAILED", "FAILED", "basic/if,fail,,", 1, NULL},
    {"passed", "passed", "basic/if,flaky,,", 0, NULL},
    {"passed", "FAILED", "*,fail,,\n*,fail,,", 0, NULL},
    {"passed", NULL, "basic/if,crash,,", 0, NULL},
    {"passed", "test not supported", "basic/if,skip,,", 0, NULL},
    {"passed", NULL, "basic/if,flaky,,", 1, "e.csv:2: the row for 'basic/if' is unused"},
    {"passed", "FAILED", "basic/if,crash,,", 1, "is unused: no such test crashes"},
    {"passed", "FAILED", "basic/if,skip,,", 1, "is unused: no such test is skipped"},
    {"passed", "passed", "basic/if,fail,,", 0, "is unused: no such test fails"},
    {"passed", "test not supported", "basic/if,flaky,,", 1,
     "is unused: no such test passes or fails"},
    {"passed", "FAILED", "*,fail,6fe31457,", 2, "e.csv:2: '6fe31457' looks like a cause's id"},
    {"passed", "FAILED", "test,expect,cause\n*,fail,maps", 2, "e.csv:3: 'maps' in column 'cause'"},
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
    if (excuse->message) {
        assert_contains(result.err, excuse->message);
    } else {
        ck_assert_str_eq(result.err, "");
    }
}
END_TEST

static const struct heading {
    const char *text;
    bool is_deadline;
} headings[] = {
    {"Untill", true},     {"Valid until", true},           {"expiry_date", true},
    {"Expires on", true}, {"Until (YYYY-MM-DD)", true},    {"Runtime", false},
    {"Quantity", false},  {"Until fixed upstream", false}, {"Date", false},
};

START_TEST(only_a_deadline_s_heading_makes_a_row_expire)
{
    const char *rows = text_of("test,expect,%s\nbasic/if,flaky,2020-01-31\n", headings[_i].text);
    ck_assert_int_eq(gate("passed", "FAILED", rows).status, headings[_i].is_deadline);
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

void tracking_tests(TCase *tests)
{
    ADD_LOOP(tests, expectations_read_as_a_spreadsheet_saves_them, spellings);
    ADD_LOOP(tests, a_row_excuses_only_what_it_may, excuses);
    ADD_LOOP(tests, only_a_deadline_s_heading_makes_a_row_expire, headings);
    tcase_add_test(tests, a_driver_s_expectations_are_found_in_the_store);
}
