#include "support/support.h"

#define ONE WRONG_TYPE("uint*", "int*", "global  uint*  argument3")
#define TWO WRONG_TYPE("uchar*", "char*", "local  uchar*  argument4")
#define ROW(precision, ulp) "  1:  acos " precision "  ..passed\t " ulp " @ 0x1p+0\n"
#define BAD_ROW(precision, input, values)                                                          \
    "  2:  acos " precision "  ..\nERROR: acos: 9.0 ulp error at " input ": " values "\n"
#define BAD_FP32 BAD_ROW("fp32", "0x1p+0", "*0x1p+0 vs. 0x1.1p+0")
#define SKIPPED "test not supported"

static const struct transition {
    const char *old_lines;
    const char *old_verdict; /* NULL is a crash */
    const char *new_lines;
    const char *new_verdict;
    enum change change;
} transitions[] = {
    {"", "passed", "", "passed", CHANGE_NONE},
    {"", "passed", ONE, "FAILED", CHANGE_REGRESSED},
    {"", SKIPPED, "", NULL, CHANGE_REGRESSED},
    {ONE, "FAILED", ONE, NULL, CHANGE_REGRESSED},
    {"", NULL, ONE, NULL, CHANGE_REVEALED},
    {ONE, NULL, TWO ONE, NULL, CHANGE_WORSE},
    {"ERROR: bad\n", NULL, ONE "ERROR: bad\n", NULL, CHANGE_WORSE},
    {"", NULL, ONE, "FAILED", CHANGE_BETTER},
    {"", NULL, "", "passed", CHANGE_FIXED},
    {"", "passed", "", SKIPPED, CHANGE_LOST},
    {"", SKIPPED, "", "passed", CHANGE_ADDED},
    {ONE, "FAILED", "", SKIPPED, CHANGE_REMOVED},
    {ONE, "FAILED", ONE TWO, "FAILED", CHANGE_WORSE},
    {ONE, "FAILED", TWO, "FAILED", CHANGE_WORSE},
    {ONE TWO, "FAILED", TWO, "FAILED", CHANGE_BETTER},
    {ONE TWO, "FAILED", TWO ONE ONE, "FAILED", CHANGE_NONE},
    {ONE, "FAILED", WRONG_TYPE("uint*", "long*", "global uint* argument9"), "FAILED",
     CHANGE_CHANGED},
    {"", "passed", ONE, "passed", CHANGE_WORSE},
    {ROW("fp32", "1.00") ROW("fp64", "1.00"), "passed", ROW("fp32", "1.00"), "passed", CHANGE_LOST},
    {ROW("fp32", "1.00"), "passed", ROW("fp32", "1.00") ROW("fp16", "1.00"), "passed",
     CHANGE_ADDED},
    {ROW("fp32", "9.00"), "passed", ROW("fp32", "10.00"), "passed", CHANGE_DRIFT},
    {ROW("fp32", "{ 1.00, 0}"), "passed", ROW("fp32", "{ 1.00, 2}"), "passed", CHANGE_DRIFT},
    {ROW("fp32", "2.00"), "passed", ROW("fp32", "1.00"), "passed", CHANGE_NONE},
    {BAD_FP32 ROW("fp64", "1.00"), "FAILED", BAD_FP32 "  3:  acos fp64  ..\n", "FAILED",
     CHANGE_WORSE},
    /* Text that is glued on, or that comes from stderr. */
    {"  1:  acos fp32  ..ERROR: one\n", "FAILED", "  1:  acos fp32  ..ERROR: two\n", "FAILED",
     CHANGE_WORSE},
    {"Testing... ..ERROR: bad\n", "FAILED", "[driver] hello Testing... ....ERROR: bad\n", "FAILED",
     CHANGE_NONE},
    {ROW("fp32", "1.00") ROW("fp64", "1.00"), "passed",
     "  1:  acos fp32  ..[driver] hi..passed\t 1.00 @ 0x1p+0\n[driver]" ROW("fp64", "1.00"),
     "passed", CHANGE_NONE},
    {"ERROR: bad\n", "FAILED",
     "k.cl:2:1: note: expanded from macro 'FAIL'\n  2 | FAIL(x)\nERROR: bad\n", "FAILED",
     CHANGE_NONE},
    {"ERROR: bad\n", "FAILED", "ERROR: bad\nERROR: Expected 1, got 2;\n", "FAILED", CHANGE_WORSE},
    {"local size 64...\nERROR: bad\n", "FAILED", "local size 17...\nERROR: bad\n", "FAILED",
     CHANGE_NONE},
    /* Another random input is no change, unless the answer is wrong in another way. */
    {BAD_FP32, "FAILED", BAD_ROW("fp32", "0x1p+4", "*0x1p+2 vs. 0x1.3p+2"), "FAILED", CHANGE_NONE},
    {BAD_FP32, "FAILED", BAD_ROW("fp32", "0x1p+4", "*0x1p+2 vs. nan"), "FAILED", CHANGE_CHANGED},
    {BAD_FP32, "FAILED", BAD_ROW("fp32", "0x1p+0", "*0x1p+0 vs. 0x1.2p+0"), "FAILED",
     CHANGE_CHANGED},
    {"expected (nil), got 0x55d0c8a31e00\n", "FAILED", "expected (nil), got 0x7f00c8a31e40\n",
     "FAILED", CHANGE_NONE},
    {"ERROR: bad\n", "FAILED", "k.cl:1:1: warning: shown only with a cold cache\nERROR: bad\n",
     "FAILED", CHANGE_NONE},
};

START_TEST(each_transition_has_its_name_and_gates_as_it_should)
{
    const struct transition *transition = &transitions[_i];
    const struct diff *diff =
        diff_of(parse_text(log_of("acos", transition->old_lines, transition->old_verdict)),
                parse_text(log_of("acos", transition->new_lines, transition->new_verdict)));
    ck_assert_uint_eq(diff->comparisons.count, 1);
    ck_assert_str_eq(change_name(diff->comparisons.items->change), change_name(transition->change));
    ck_assert_uint_eq(diff->gating, transition->change <= CHANGE_LOST);
}
END_TEST

#define IF_PASSES "if...\nif passed\n"
#define LOOP_FAILS "loop...\nloop FAILED\n"
#define BARRIER_PASSES "barrier...\nbarrier passed\n"
#define SUITE_SKIPPED HEADER "Test skipped while initialization\nSKIPPED 127 of 127 tests.\n"
#define CTS_JSON(results) "{\"cmd\": \"test_basic\", \"results\": {" results "}}"

static const struct scenario {
    const char *old_log;
    const char *new_log;
    bool partial;
    const char *changes;
} scenarios[] = {
    {HEADER IF_PASSES "PASSED test.\n", HEADER LOOP_FAILS BARRIER_PASSES "FAILED 1 of 2 tests.\n",
     false, "basic/loop new-failure\nbasic/barrier added\nbasic/if lost\n"},
    {HEADER IF_PASSES LOOP_FAILS "FAILED 1 of 2 tests.\n", HEADER IF_PASSES "PASSED test.\n", false,
     "basic/loop removed\n"},
    {HEADER IF_PASSES BARRIER_PASSES "PASSED 2 of 2 tests.\n", HEADER IF_PASSES "PASSED test.\n",
     true, ""},
    {HEADER "if...\n", HEADER IF_PASSES LOOP_FAILS "FAILED 1 of 2 tests.\n", false,
     "basic/if fixed\nbasic/loop revealed\n"},
    /* The crash came after where the new test runs, so it did not hide it. */
    {HEADER "if...\n", HEADER LOOP_FAILS "if...\n", false, "basic/loop new-failure\n"},
    {HEADER IF_PASSES "PASSED test.\n", SUITE_SKIPPED, true,
     "unknown/(suite) added\nbasic/if lost\n"},
    {HEADER IF_PASSES "PASSED test.\n(25-Dec 10:00:00) Test basic ==> FAILED: 139\n", HEADER, true,
     "basic/(suite) regressed\n"},
    {CTS_JSON("\"if\": \"skip\", \"loop\": \"skip\""), SUITE_SKIPPED, false, ""},
    {CTS_JSON("\"loop\": \"fail\""), HEADER "loop...\nERROR: bad\nloop FAILED\nFAILED test.\n",
     false, ""},
};

START_TEST(absent_tests_are_judged_by_why_they_are_absent)
{
    const struct scenario *scenario = &scenarios[_i];
    struct diff_options options = {.partial = scenario->partial, .fail_on = CHANGES_THAT_GATE};
    ck_assert_str_eq(changes_of(diff_with(parse_text(scenario->old_log),
                                          parse_text(scenario->new_log), options)),
                     scenario->changes);
}
END_TEST

START_TEST(a_partial_run_with_nothing_in_common_is_an_error)
{
    write_file("old.log", log_of("if", "", "passed"));
    write_file("new.log", log_of("acos", "", "passed"));
    struct result result = shell("ctsdiff diff old.log new.log --partial");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.err,
                     "ctsdiff: new.log: no test in common with old.log, so nothing was checked\n");
}
END_TEST

START_TEST(a_partial_run_must_say_which_suite_it_skipped)
{
    write_file("old/a.log", log_of("if", "", "passed"));
    write_file("old/b.log", log_of("acos", "", "passed"));
    write_file("new/a.log", log_of("if", "", "passed"));
    write_file("new/c.log", SUITE_SKIPPED);
    assert_contains(shell("ctsdiff diff old new --partial").err,
                    "new/c.log: a suite was skipped whole");
    ck_assert_str_eq(
        shell("mv new/c.log new/b.log; ctsdiff diff old new --partial --format list").out,
        "bruteforce/acos\tlost\tpass\tabsent\n");
}
END_TEST

START_TEST(variants_pair_by_arguments_however_they_were_typed)
{
    const char *golden =
        "{\"test_cl_copy_images\": {\"%s\": {\"2D\": \"pass\"}, \"max_images\": {\"2D\": \"%s\"}}}";
    const struct run *before = parse_text(
        replaced(replaced(golden, "{\"%s\"", "{\"--wimpy small_images\""), "%s", "pass"));
    const struct run *after = parse_text(replaced(
        replaced(golden, "{\"%s\"",
                 "{\"small_images -w 2D* --num-worker-threads 4 --compilation-cache-path /tmp/a\""),
        "%s", "fail"));
    ck_assert_str_eq(changes_of(diff_of(before, after)),
                     "cl_copy_images[max_images]/2D regressed\n");
}
END_TEST

START_TEST(a_log_that_hides_its_suite_still_pairs)
{
    const struct run *named = parse_named("cl_get_info.log", span_of(log_of("2D", "", "passed")));
    ck_assert_str_eq(changes_of(diff_of(named, parse_text(log_of("2D", "", "FAILED")))),
                     "cl_get_info/2D regressed\n");
}
END_TEST

START_TEST(a_list_of_failures_expects_the_rest_to_pass)
{
    const struct run *list = parse_named("acme-fails.txt", span_of("# known\nBasic@if,Fail\n"));
    const struct run *logs =
        parse_text(HEADER IF_PASSES LOOP_FAILS BARRIER_PASSES "FAILED 1 of 3 tests.\n");
    ck_assert_str_eq(changes_of(diff_of(list, logs)), "basic/if fixed\nbasic/loop regressed\n");
    ck_assert_str_eq(changes_of(diff_of(logs, list)), "basic/if regressed\nbasic/loop fixed\n");
}
END_TEST

START_TEST(unlike_runs_give_warnings)
{
    const char *log = log_of("if", "", "passed");
    const struct diff *diff =
        diff_with(parse_text(log),
                  parse_text(text_of("*** Wimpy mode enabled ***\n%s", replaced(log, "G1", "G2"))),
                  (struct diff_options){.any_device = true});
    ck_assert_uint_eq(diff->warnings->len, 2);
    ck_assert_str_eq(diff->warnings->pdata[0],
                     "the runs are from different devices: 'Acme G1' and 'Acme G2'");
    assert_contains((const char *)diff->warnings->pdata[1], "wimpy");
}
END_TEST

START_TEST(the_gate_takes_a_list_of_changes)
{
    uint32_t set = 0;
    ck_assert(change_set_parse("Drift, new-failure", &set, NULL));
    ck_assert_uint_eq(set, CHANGE_BIT(CHANGE_DRIFT) | CHANGE_BIT(CHANGE_NEW_FAILURE));
    ck_assert(change_set_parse("none", &set, NULL) && set == 0);
    ck_assert(!change_set_parse("", &set, NULL));
    ck_assert(!change_set_parse("regresed", &set, NULL));
}
END_TEST

void diff_tests(TCase *tests)
{
    ADD_LOOP(tests, each_transition_has_its_name_and_gates_as_it_should, transitions);
    ADD_LOOP(tests, absent_tests_are_judged_by_why_they_are_absent, scenarios);
    tcase_add_test(tests, a_partial_run_with_nothing_in_common_is_an_error);
    tcase_add_test(tests, a_partial_run_must_say_which_suite_it_skipped);
    tcase_add_test(tests, variants_pair_by_arguments_however_they_were_typed);
    tcase_add_test(tests, a_log_that_hides_its_suite_still_pairs);
    tcase_add_test(tests, a_list_of_failures_expects_the_rest_to_pass);
    tcase_add_test(tests, unlike_runs_give_warnings);
    tcase_add_test(tests, the_gate_takes_a_list_of_changes);
}
