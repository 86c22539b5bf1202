/* Other tools' results, and archives of logs. */
#include "support/support.h"

static const struct {
    const char *members;
    const char *test;
    const char *suite;
    const char *args;
} cts_results[] = {
    {"\"cmd\": \".\\/test_acme\", \"args\": \"caf\\u00e9\"", "a", "acme", "caf\u00e9"},
    {"\"cmd\": \"C:\\\\cts\\\\test_acme.exe\"", "a", "acme", ""},
    {"\"cmd\": \"C:\\cts\\test_acme.exe\", \"args\": \"D:\\x\\\"", "a", "acme", "D:/x/"},
    {"\"cmd\": \"\\bin\\test_acme.exe\"", "a", "acme", ""},
    {"\"cmd\": \"test_acme\", \"args\": \"\\\"a\\n b\\\"\"", "c", "acme", "\"a\n b\""},
    {"\"cmd\": \"(null)\"", "redirect_buffers", "gles", ""},
};

START_TEST(the_cts_json_is_read_escaped_or_not)
{
    const struct run *run = parse_text(text_of("{%s, \"results\": {\"%s\": \"pass\"}}",
                                               cts_results[_i].members, cts_results[_i].test));
    ck_assert_str_eq(run->executions.items->suite->text, cts_results[_i].suite);
    ck_assert_str_eq(run->executions.items->given_args->text, cts_results[_i].args);
}
END_TEST

static const struct run *deqp_rows(const char *rows)
{
    return parse_named("results.csv", span_of(rows));
}

static const struct {
    const char *rows;
    const char *statuses;
} deqp_files[] = {
    {"Subgroups,Crash,0.4\n", "subgroups/(suite) crash\n"},
    {"Atomics,Fail\nAtomics@atomic_or,Fail\n", "atomics/atomic_or fail\n"},
    {"Atomics@atomic_or,Skip\nAtomics,Pass\n", "atomics/atomic_or skip\n"},
    {"Atomics@atomic_or,Fail\nAtomics,Timeout\n",
     "atomics/atomic_or fail\natomics/(suite) crash\n"},
    {"Basic@if,Pass\nAcme DMA,Fail\n", "Acme DMA/(suite) fail\nbasic/if pass\n"},
    {"CL_DEVICE_TYPE_CPU, Images (Kernel CL_FILTER_LINEAR)@1D,Pass,0\nDMA, fast, wide,Crash,0\n",
     "DMA, fast, wide/(suite) crash\nimage_streams/1D pass\n"},
    {"CL_DEVICE_TYPE_CPU; Images (Kernel CL_FILTER_LINEAR)@1D;Pass\n", "image_streams/1D pass\n"},
    {"Images (Kernel 3D int)@3D,Fail\n", "image_streams/3D fail\n"},
    {"dEQP-VK.a.b,Fail\napi@cllinkprogram,Fail\nprogram@execute@x,Fail\ncustom@a bug,Fail\n"
     "API@clone_kernel,Fail\n",
     "api/clone_kernel fail\n"},
};

START_TEST(deqp_rows_are_tests_whole_suites_or_foreign)
{
    ck_assert_str_eq(statuses_of(deqp_rows(deqp_files[_i].rows)), deqp_files[_i].statuses);
}
END_TEST

START_TEST(what_deqp_runner_expected_is_no_change)
{
    const struct run *known =
        parse_named("acme-fails.txt", span_of("Basic@if,Fail\nBasic@loop,Crash\nAPI,Crash\n"));
    const struct run *all = deqp_rows(
        "Basic@if,ExpectedFail\nBasic@loop,ExpectedFail\nBasic@sizeof,Pass\nAPI,ExpectedFail\n");
    ck_assert_str_eq(changes_of(diff_of(known, all)), "");
    const struct run *news = parse_named(
        "failures.csv", span_of("Basic@if,UnexpectedImprovement(Pass)\nBasic@sizeof,Fail\n"));
    const struct run *saved =
        parse_named("r.json", report_of((struct report){.run = news}, "json"));
    ck_assert_str_eq(changes_of(diff_of(known, news)), "basic/if fixed\nbasic/sizeof regressed\n");
    ck_assert_str_eq(changes_of(diff_of(known, saved)), changes_of(diff_of(known, news)));
    const struct run *renamed = parse_named("Failures.CSV", span_of("Basic@sizeof,Fail\n"));
    ck_assert_str_eq(changes_of(diff_of(known, renamed)), "basic/sizeof regressed\n");
}
END_TEST

START_TEST(a_deqp_flake_is_a_failed_attempt_and_a_passed_one)
{
    const struct run *run = deqp_rows("Basic,Flake,2\nBasic@if,Flake,0\n");
    ck_assert_str_eq(statuses_of(run), "basic/if fail\n");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 2);
    ck_assert_int_eq(test_attempt(test_named(run, "if"), 1), STATUS_PASS);
}
END_TEST

START_TEST(a_misspelt_status_is_refused_in_the_first_row_too)
{
    assert_contains(error_of_bytes("results.csv", span_of("Subgroups,Crahs\nBasic@if,Pass\n")),
                    "results.csv:1: expected");
}
END_TEST

START_TEST(a_report_reads_back_with_its_devices_and_attempts)
{
    const char *failed = log_of("loop", "ERROR: wrong (expected 1, got 2)\n", "FAILED");
    write_file("logs/1.log", failed);
    write_file("logs/2.log", log_of("loop", "", "passed"));
    write_file("logs/3.log", replaced(replaced(failed, "Acme G1", "Acme G2"), "got 2", "got 3"));
    const char *tables = "for table in tests mismatches; do "
                         "ctsdiff parse $source --format csv --table $table; done";
    const char *original = shell(text_of("source=logs; %s", tables)).out;
    assert_contains(original, "Acme G2");
    ck_assert_int_eq(shell("ctsdiff parse logs -o run.json").status, 0);
    ck_assert_str_eq(shell(text_of("source=run.json; %s", tables)).out, original);
    const struct run *run = parse_path(scratch_path("run.json"));
    ck_assert_uint_eq(run->executions.count, 2);
    ck_assert(test_is_flaky(run->executions.items->tests.items[0]));
}
END_TEST

START_TEST(one_title_of_a_variant_does_not_hide_another)
{
    const char *rows = "Images (Kernel 1D int),Crash\nImages (Kernel 3D int),Pass\n";
    const char *changes =
        changes_of(diff_of(deqp_rows(rows), deqp_rows(replaced(rows, "Pass", "Crash"))));
    assert_contains(changes, "3D]/(suite) regressed");
}
END_TEST

static const char *clvk_counts(int passed, int total, int code)
{
    return text_of("{\"Atomics\": {\"passed\": %d, \"retcode\": %d, \"total\": %d}}", passed, code,
                   total);
}

START_TEST(clvk_counts_are_a_result_for_the_suite)
{
    const struct run *clean = parse_text(clvk_counts(13, 13, 0));
    const struct run *two = parse_text(clvk_counts(11, 13, 0));
    const struct run *three = parse_text(clvk_counts(10, 13, 3));
    ck_assert_str_eq(changes_of(diff_of(clean, two)), "atomics/(suite) regressed\n");
    ck_assert_str_eq(changes_of(diff_of(two, three)), "atomics/(suite) worse\n");
    ck_assert_str_eq(changes_of(diff_of(three, two)), "atomics/(suite) better\n");
    ck_assert_str_eq(statuses_of(parse_text(clvk_counts(0, 0, -11))), "atomics/(suite) crash\n");
    assert_contains(error_of_bytes("a.json", span_of(clvk_counts(14, 13, 0))), "no test counts");
}
END_TEST

START_TEST(an_archive_reads_like_its_folder)
{
    write_file(".ci/basic.log", log_of("loop", "", "passed"));
    write_file(".ci/.old/basic.log", log_of("loop", "", "FAILED"));
    ck_assert_int_eq(shell("tar cf a.tar .ci && tar cf b.tar -C .ci . && "
                           "tar cf c.tar .ci/basic.log")
                         .status,
                     0);
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("a.tar"))), "basic/loop pass\n");
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("b.tar"))), "basic/loop pass\n");
    assert_contains(error_of_path(scratch_path("c.tar")), "hidden");
}
END_TEST

START_TEST(only_padding_may_follow_a_gzip_file)
{
    write_file("a.log", log_of("loop", "", "passed"));
    ck_assert_int_eq(shell("{ gzip <a.log; head -c 99 /dev/zero; } >padded.gz && "
                           "{ gzip <a.log; cat a.log; } >appended.gz")
                         .status,
                     0);
    ck_assert_str_eq(statuses_of(parse_path(scratch_path("padded.gz"))), "basic/loop pass\n");
    assert_contains(error_of_path(scratch_path("appended.gz")), "cut or damaged");
}
END_TEST

void import_tests(TCase *tests)
{
    ADD_LOOP(tests, the_cts_json_is_read_escaped_or_not, cts_results);
    ADD_LOOP(tests, deqp_rows_are_tests_whole_suites_or_foreign, deqp_files);
    tcase_add_test(tests, what_deqp_runner_expected_is_no_change);
    tcase_add_test(tests, a_deqp_flake_is_a_failed_attempt_and_a_passed_one);
    tcase_add_test(tests, a_misspelt_status_is_refused_in_the_first_row_too);
    tcase_add_test(tests, a_report_reads_back_with_its_devices_and_attempts);
    tcase_add_test(tests, one_title_of_a_variant_does_not_hide_another);
    tcase_add_test(tests, clvk_counts_are_a_result_for_the_suite);
    tcase_add_test(tests, an_archive_reads_like_its_folder);
    tcase_add_test(tests, only_padding_may_follow_a_gzip_file);
}
