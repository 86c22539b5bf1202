/* What a runner or a result file says of a process, beside the process's own log. */
#include "support/support.h"

#define IF_PASSES HEADER "if...\nif passed\nPASSED sub-test.\nPASSED test.\n"
#define SCRIPT_BEGINS                                                                              \
    "(07-Mar 14:05:09)     Running Tests: basic/test_basic\n"                                      \
    "     (07-Mar 14:05:09)     Running Sub Test: Basic\n"
#define SCRIPT_FAILS(status) "  *  (07-Mar 14:05:09)     Test Basic ==> FAILED: " status "\n"

static const struct ending {
    const char *log;
    const char *statuses;
    const char *test;
    const char *message;
} endings[] = {
    {SCRIPT_BEGINS IF_PASSES SCRIPT_FAILS("1"), "basic/if pass\nbasic/(suite) fail\n", "(suite)",
     "exit status 1"},
    /* The script fails any log with the word FAILED in it, even if the suite does not. */
    {SCRIPT_BEGINS IF_PASSES
     "  ==> ERROR: Test returned 0, but number of FAILED lines reported is 1.\n" SCRIPT_FAILS("1"),
     "basic/if pass\n", "if", ""},
    {SCRIPT_BEGINS HEADER "if...\n" SCRIPT_FAILS("3221225477"), "basic/if crash\n", "if",
     "exception 0xC0000005"},
    {"1/1 Test #1: cts_basic ......***Not Run   0.00 sec\n", "ctest/cts_basic fail\n", "cts_basic",
     "ctest did not run it"},
    {"{\"API\": {\"has_results\": true, \"retcode\": 1, \"results\": {\"bool_type\": \"pass\"}}}",
     "api/bool_type pass\napi/(suite) fail\n", "(suite)", "return code 1"},
    {"{\"API\": {\"retcode\": -11, \"passed\": 3, \"total\": 3}}", "api/(suite) crash\n", "(suite)",
     "3 of 3 tests passed; return code -11"},
};

START_TEST(a_runner_s_word_counts_beside_the_verdicts)
{
    const struct run *run = parse_text(endings[_i].log);
    ck_assert_str_eq(statuses_of(run), endings[_i].statuses);
    ck_assert_str_eq(test_named(run, endings[_i].test)->message->text, endings[_i].message);
}
END_TEST

START_TEST(a_failure_in_the_result_file_beats_the_log_s_pass)
{
    write_file("logs/basic.log", IF_PASSES);
    write_file("logs/basic.json", "{\"cmd\": \"test_basic\", \"results\": {\"if\": \"fail\"}}");
    const struct run *run = parse_path(scratch_path("logs"));
    ck_assert_str_eq(statuses_of(run), "basic/if fail\n");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 1);
    assert_contains(warnings_of(run), "basic/if has two results");
}
END_TEST

START_TEST(after_a_crash_only_the_result_file_s_failures_count)
{
    write_file("logs/basic.log", HEADER "if...\n");
    write_file("logs/basic.json", "{\"cmd\": \"test_basic\", \"results\": {\"if\": \"pass\", "
                                  "\"loop\": \"fail\", \"barrier\": \"pass\"}}");
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("logs"))),
                     "basic/if crash\nbasic/loop fail\n");
}
END_TEST

START_TEST(a_log_may_begin_with_a_brace)
{
    ck_assert_str_eq(statuses_of(parse_text("{\"job\": 7}\n" IF_PASSES)), "basic/if pass\n");
}
END_TEST

void endings_tests(TCase *tests)
{
    ADD_LOOP(tests, a_runner_s_word_counts_beside_the_verdicts, endings);
    tcase_add_test(tests, a_failure_in_the_result_file_beats_the_log_s_pass);
    tcase_add_test(tests, after_a_crash_only_the_result_file_s_failures_count);
    tcase_add_test(tests, a_log_may_begin_with_a_brace);
}
