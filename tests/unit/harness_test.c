#include "support/support.h"

#define PASSED_ONE "PASSED sub-test.\nPASSED test.\n"
#define FAILED_ONE "PASSED sub-test.\nFAILED test.\n"
#define FOUR_STEPS "step 1 done\nstep 2 done\nstep 3 done\nstep 4 done\n"
/* More than a file's opening lines, which are read apart. */
#define STEPS FOUR_STEPS FOUR_STEPS FOUR_STEPS FOUR_STEPS
#define WORKERS HEADER "Spawning worker thread 0\n"
#define NO_CONTEXT "ERROR: Unable to create testing context! (CL_OUT_OF_RESOURCES from h.cpp:7)\n"

static const struct sample {
    const char *log;
    const char *statuses;
} samples[] = {
    /* Every spelling of a verdict. */
    {HEADER "if...\nif PASSED\nPASSED test.\n", "basic/if pass\n"},
    {HEADER "if...\nif test not supported\n" PASSED_ONE, "basic/if skip\n"},
    {HEADER "if...\nif skipped (requires at least OpenCL version 3.0, but the device reports "
            "OpenCL version 1.2)\n" PASSED_ONE,
     "basic/if skip\n"},
    {HEADER "if...\nif skipped (requires at least version 2.0, but the device reports version "
            "1.2)\n" PASSED_ONE,
     "basic/if skip\n"},
    {HEADER "if...\nERROR: Subtest if tests a feature not supported by the device version! (from "
            "a.c:1)\nPASSED test.\n",
     "basic/if skip\n"},
    {HEADER "if...\nERROR: Subtest if tests a feature not supported by the device version! (from "
            "a.c:1)\nif passed\n" PASSED_ONE,
     "basic/if pass\n"},
    {HEADER
     "if...\nSubtest if tests is not supported in offline compiler execution path!\n" PASSED_ONE,
     "basic/if skip\n"},
    {HEADER "if...\nINFO: Subtest if tests is not supported in offline compiler execution path! "
            "(from a.c:1)\n" PASSED_ONE,
     "basic/if skip\n"},
    {HEADER "loop test currently not implemented\nSkipping if. Test currently not "
            "implemented.\nPASSED test.\n",
     "basic/loop skip\nbasic/if skip\n"},
    /* Failures with no FAILED line. */
    {HEADER "if...\n" NO_CONTEXT "loop...\nloop passed\nFAILED 1 of 2 tests.\n",
     "basic/if fail\nbasic/loop pass\n"},
    {HEADER "if...\nif passed\n" NO_CONTEXT "PASSED test.\n",
     "basic/if pass\nbasic/(suite) fail\n"},
    {HEADER "if...\nif passed\nclFinish failed: CL_OUT_OF_RESOURCES\nFAILED 1 of 2 tests.\n",
     "basic/if fail\n"},
    {HEADER "if...\nif passed\nclFinish failed: -5loop...\nloop passed\nPASSED 2 of 2 tests.\n",
     "basic/if fail\nbasic/loop pass\n"},
    {HEADER "if...\nif passed\nFAILED 1 of 2 tests.\n", "basic/if pass\nbasic/(suite) fail\n"},
    {HEADER "if...\nif FAILED\nFAILED 2 of 2 tests.\n", "basic/if fail\nbasic/(suite) fail\n"},
    /* Summaries that the verdicts do not add up to. */
    {HEADER "if...\nif passed\nPASSED 3 of 3 tests.\n", "basic/if pass\nbasic/(suite) fail\n"},
    {HEADER "if...\nif passed\nloop...\nloop passed\nPASSED test.\n",
     "basic/if pass\nbasic/loop pass\nbasic/(suite) fail\n"},
    {WORKERS "if...\nif passed\nPASSED 2 of 2 tests.\n", "basic/if pass\nbasic/(suite) fail\n"},
    {HEADER "if...\nif passed\nFAILED 1 of 40 sub-tests.\nPASSED test.\nuploading...\n",
     "basic/if pass\nbasic/(suite) fail\n"},
    {"PASSED sub-test.\nFAILED 3 of 14 tests.\n", "unknown/(suite) fail\n"},
    {"FAILED 3 of 14 sub-tests.\n" HEADER "if...\nif passed\n" PASSED_ONE,
     "basic/if pass\nunknown/(suite) fail\n"},
    /* Summaries that do add up, in the harness's own way of counting. */
    {HEADER "if...\nif FAILED\nFAILED 2 of 40 sub-tests.\nFAILED test.\n", "basic/if fail\n"},
    {HEADER "if...\nif FAILED\nclFinish failed: CL_OUT_OF_RESOURCES\nFAILED 2 of 2 tests.\n",
     "basic/if fail\n"},
    {WORKERS "if...\nloop...\nif passed\nloop passed\nPASSED test.\n",
     "basic/if pass\nbasic/loop pass\n"},
    {HEADER "if...\nif passed\nloop...\nloop passed\nPASSED 2 of 2 tests.\nPASSED 9 of 9 tests.\n",
     "basic/if pass\nbasic/loop pass\n"},
    {HEADER "  1:  acos fp32     ..passed\n  2:  acos fp64     ..passed\nPASSED 2 of 2 tests.\n",
     "bruteforce/acos pass\n"},
    /* Tests that are named like progress notes, and such notes. */
    {HEADER
     "Tiling...\nTiling FAILED\nMapping...\nverify...\nMapping passed\nFAILED 1 of 2 tests.\n",
     "unknown/Tiling fail\nunknown/Mapping pass\n"},
    {HEADER "Mapping...\nbad object typeMapping FAILED\nFAILED test.\n", "unknown/Mapping fail\n"},
    {HEADER "Tiling...\nTiling passed\nMapping...\nclFinish failed: -5\n",
     "unknown/Tiling pass\nunknown/Mapping crash\n"},
    {HEADER "Tiling...\nTiling passed\nMapping...\nstep 1\n",
     "unknown/Tiling pass\nunknown/Mapping crash\n"},
    {HEADER "Mapping...\nTesting... \n", "unknown/Mapping crash\n"},
    {HEADER "Tiling...\nTiling passed\nMapping...\nTesting...\nstep 1\n",
     "unknown/Tiling pass\nunknown/Mapping crash\n"},
    {WORKERS "Mapping...\nmine...\nTesting...\nMapping FAILED\nmine passed\nFAILED 1 of 2 tests.\n",
     "unknown/Mapping fail\nunknown/mine pass\n"},
    {WORKERS "mine...\n\tTesting local kernel...\nmine passed\n" PASSED_ONE, "unknown/mine pass\n"},
    {HEADER "Loading...\nif...\nif passed\nFlushing...\nloop...\n",
     "basic/if pass\nbasic/loop crash\n"},
    {HEADER "Mapping...\n" HEADER "if...\nif passed\n" PASSED_ONE,
     "basic/if pass\nunknown/Mapping crash\n"},
    {HEADER "novel...\nverify...\n", "unknown/novel crash\n"},
    {HEADER "if...\ntest_add... \ntest_add passed\ntest_sub... \n", "basic/if crash\n"},
    /* Worker threads. */
    {WORKERS "if...\nloop...\nloop FAILED\nif passed\nFAILED 1 of 2 tests.\n",
     "basic/if pass\nbasic/loop fail\n"},
    {WORKERS "sin...\n  1:  sin fp32  ..cos...\nsin passed\ncos FAILED\nFAILED 1 of 2 tests.\n",
     "bruteforce/sin pass\nbruteforce/cos fail\n"},
    {WORKERS "sin...\nasin FAILED\nsin passed\nFAILED 1 of 2 tests.\n",
     "bruteforce/sin pass\nbruteforce/asin fail\n"},
    {WORKERS "if...\nfloat...\nif passed\n" PASSED_ONE, "basic/if pass\n"},
    {"setup...\nERROR: odd\nSpawning worker thread 0\nif...\nif passed\n" PASSED_ONE,
     "basic/if pass\n"},
    {WORKERS "if...\nif passed\n" PASSED_ONE "upload...\ncleanup...\n", "basic/if pass\n"},
    /* Glued verdicts and look-alikes. */
    {HEADER "novel...\n" STEPS "verify...\nnovel passed\n" PASSED_ONE, "unknown/novel pass\n"},
    {HEADER "novel...\nverify...\nverify passed\nnovel passed\n" PASSED_ONE,
     "unknown/novel pass\n"},
    {HEADER "if...\n" STEPS HEADER "clamp...\ninner if passed\nclamp passed\n" PASSED_ONE,
     "basic/if crash\ncommonfns/clamp pass\n"},
    {HEADER "if...\nBuild log for device \"G1\" is: ------------\nif FAILED\nloop...\nloop passed\n"
            "FAILED 1 of 2 tests.\n",
     "basic/if fail\nbasic/loop pass\n"},
    {HEADER "select_int_int...\nTesting...select_int_int passed\n" PASSED_ONE,
     "select/select_int_int pass\n"},
    {HEADER
     "global_linear_id...\nget_global_linear_id passed\nglobal_linear_id FAILED\n" FAILED_ONE,
     "basic/global_linear_id fail\n"},
    {HEADER "global_linear_id...\nget_global_linear_id passed\n", "basic/global_linear_id crash\n"},
    {HEADER "if...\ntest_add... \nSkipping...\n   Vector int4 FAILED\nFAILED\nFAILED -- no\nif "
            "passed\n" PASSED_ONE,
     "basic/if pass\n"},
    {HEADER "if...\nOriginal source is: ------------\nloop...\nBuild not successful for device\nif "
            "FAILED\n" FAILED_ONE,
     "basic/if fail\n"},
    /* Crashes and cuts. */
    {HEADER "select_int_int...\nTesting...", "select/select_int_int crash\n"},
    {HEADER "if...\nif passed\n", "basic/if pass\nbasic/(suite) crash\n"},
    {HEADER, "unknown/(suite) crash\n"},
    {HEADER "if...\n" HEADER "acos...\nacos passed\n" PASSED_ONE,
     "basic/if crash\nbruteforce/acos pass\n"},
    {HEADER "if...\n" HEADER "if...\nif passed\n" PASSED_ONE, "basic/if crash\n"},
    {HEADER HEADER "if...\nif passed\n" PASSED_ONE, "basic/if pass\nunknown/(suite) crash\n"},
    {HEADER "if...\nif passed\n" PASSED_ONE "(25-Dec 10:00:00)     Test basic ==> FAILED: 139\n",
     "basic/if pass\nbasic/(suite) crash\n"},
    /* Suites that never ran a test. */
    {HEADER "Test skipped while initialization\nSKIPPED 55 of 55 tests.\n",
     "unknown/(suite) skip\n"},
    {HEADER "Test failed while initialization\nFAILED 4 of 4 tests.\n", "unknown/(suite) fail\n"},
    {" Initializing random seed to 0.\nERROR: clGetPlatformIDs failed! ((unknown) from h.cpp:5)\n",
     "unknown/(suite) fail\n"},
    {HEADER "ERROR: The argument 'fi' did not match any test names.\n", "unknown/(suite) fail\n"},
    /* Other layouts. */
    {HEADER
     "Compute Device Name = Acme G1, Compute Device Vendor = Acme\nint...\nint passed\n" PASSED_ONE,
     "printf/int pass\n"},
    {HEADER "a1...\nkernel 'k' passed.\na1 passed.\nb2...\nb2 FAILED\nPASSED 1 of 2 tests.\n",
     "unknown/a1 pass\nunknown/b2 fail\n"},
    {HEADER "  1:  acos fp32     ..passed\t 0.50 @ 0x1p+0\n  2:  cbrt fp32     ..\nERROR: cbrt: "
            "9.0 ulp error at 0x1p+0: *0x1p+0 vs. 0x1.1p+0\nFAILED 1 of 2 tests.\n",
     "bruteforce/acos pass\nbruteforce/cbrt fail\n"},
    {HEADER " 1: sin fp32  ..\n 2: tan fp32  ..passed\nFAILED 1 of 2 tests.\n",
     "bruteforce/sin fail\nbruteforce/tan pass\n"},
    {"{\"cmd\": \"./cts_basic_v2\", \"results\": {\"if\": \"fail\"}}", "basic/if fail\n"},
    /* A CI job's own lines, and pasted fragments. */
    {"Building...\ncleanup...\n" HEADER "if...\nif passed\n" PASSED_ONE "uploading...\ndone\n",
     "basic/if pass\n"},
    {"```\nsin passed\nasin FAILED\n...\n```\n", "bruteforce/sin pass\nbruteforce/asin fail\n"},
    {"> ERROR: exp2: 9.0 ulp error at 0x1p+0: *0x1p+0 vs. 0x1.1p+0\n> exp FAILED\n",
     "bruteforce/exp fail\n"},
    {WRONG_TYPE("uint", "int", "private uint argument1"), "api/get_kernel_arg_info fail\n"},
    {"ERROR: Unable to map! (CL_MAP_FAILURE from /s/map.cpp:88)\n", "unknown/(fragment) fail\n"},
};

START_TEST(statuses_are_read)
{
    ck_assert_str_eq(statuses_of(parse_text(samples[_i].log)), samples[_i].statuses);
}
END_TEST

START_TEST(line_ends_change_nothing)
{
    ck_assert_str_eq(
        statuses_of(parse_text(replaced(text_of("%s\n", samples[_i].log), "\n", "\r\n"))),
        samples[_i].statuses);
}
END_TEST

START_TEST(a_list_names_the_same_failures_as_a_full_parse)
{
    write_file("out.log", samples[_i].log);
    const char *full = report_of((struct report){.run = parse_text(samples[_i].log)}, "list").data;
    ck_assert_str_eq(shell("ctsdiff parse out.log --format list").out, full);
}
END_TEST

START_TEST(a_summary_that_disagrees_gives_a_warning)
{
    ck_assert_str_eq(warnings_of(parse_text(HEADER "if...\nif passed\nPASSED 3 of 3 tests.\n")),
                     "out.log:6: the summary counts 0 failed of 3 tests, but the verdicts above it "
                     "give 0 of 1\n");
    ck_assert_str_eq(warnings_of(parse_path("data/runs/pocl-7.1")), "");
}
END_TEST

START_TEST(only_lines_before_the_summary_explain_a_suite_s_failure)
{
    const struct run *run = parse_text(HEADER "ERROR: no queue\nTest failed while initialization\n"
                                              "FAILED 4 of 4 tests.\nERROR: upload refused\n");
    assert_contains(mismatches_of(run), "(suite)||error||no queue");
    assert_lacks(mismatches_of(run), "upload");
}
END_TEST

START_TEST(lines_after_the_summary_do_not_explain_a_crash_at_exit)
{
    const struct run *run =
        parse_text(HEADER "if...\nif passed\n" PASSED_ONE "Saving results to r.json: success!\n"
                          "(25-Dec 10:00:00)     Test basic ==> FAILED: -6\n");
    ck_assert_str_eq(test_named(run, "(suite)")->message->text, "signal 6 (SIGABRT)");
    ck_assert_str_eq(mismatches_of(run), "");
}
END_TEST

static const struct naming {
    const char *file;
    const char *test;
    const char *statuses;
} namings[] = {
    {"api.log", "acos", "bruteforce/acos pass\n"},
    {"run3-test_commonfns.log.txt", "fmax", "commonfns/fmax pass\n"},
    {"Math.log", "fmax", "bruteforce/fmax pass\n"},
    {"rapid.log", "fmax", "unknown/fmax pass\n"},
    {"cl_copy_images-small.log", "2D", "cl_copy_images/2D pass\n"},
};

START_TEST(test_names_decide_the_suite_before_the_file_name)
{
    const char *log = log_of(namings[_i].test, "", "passed");
    ck_assert_str_eq(statuses_of(parse_named(namings[_i].file, span_of(log))),
                     namings[_i].statuses);
}
END_TEST

START_TEST(a_dashboard_page_gives_the_run_its_facts)
{
    const struct run *run =
        parse_text(text_of("commonfns / fmax FAIL\n\nTest metadata\n\nSuite version "
                           "1a2b3c\nExecutable path /cts/bin/test_commonfns\n"
                           "Arguments fmax\n\nRun metadata\n\nRevision 0123abc\u2026 / Fix a "
                           "thing\nDriver version X 1.2; Y 3\n\nRunner output\n\n%s",
                           log_of("fmax", "Revision 9 of the kernel\n", "FAILED")));
    ck_assert_str_eq(statuses_of(run), "commonfns/fmax fail\n");
    ck_assert_str_eq(text_of("%s|%s|%s|%s", run->cts_version->text, run->revision->text,
                             run->driver_version->text, run->device->text),
                     "1a2b3c|0123abc|X 1.2; Y 3|Acme G1");
}
END_TEST

START_TEST(worker_threads_keep_verdicts_exact_and_mark_messages)
{
    const struct run *run = parse_text(
        HEADER
        "Spawning worker thread 0\nif...\nloop...\nbarrier...\n"
        "LOOP test failed: 3 found, expected 4\nif passed\nloop FAILED\nFAILED 2 of 3 tests.\n");
    ck_assert_str_eq(statuses_of(run), "basic/if pass\nbasic/loop fail\nbasic/barrier fail\n");
    const struct mismatch *mismatch = test_named(run, "loop")->mismatches.items;
    ck_assert(mismatch->anonymous);
    ck_assert_str_eq(mismatch->details->text, "attributed=no\n");
    const struct run *serial = parse_text(log_of("loop", "ERROR: something else\n", "FAILED"));
    struct diff_options partial = {.partial = true, .fail_on = CHANGES_THAT_GATE};
    assert_lacks(changes_of(diff_with(serial, run, partial)), "loop");
    assert_lacks(changes_of(diff_with(run, serial, partial)), "loop");
}
END_TEST

void harness_tests(TCase *tests)
{
    ADD_LOOP(tests, statuses_are_read, samples);
    ADD_LOOP(tests, line_ends_change_nothing, samples);
    ADD_LOOP(tests, a_list_names_the_same_failures_as_a_full_parse, samples);
    tcase_add_test(tests, a_summary_that_disagrees_gives_a_warning);
    tcase_add_test(tests, only_lines_before_the_summary_explain_a_suite_s_failure);
    tcase_add_test(tests, lines_after_the_summary_do_not_explain_a_crash_at_exit);
    ADD_LOOP(tests, test_names_decide_the_suite_before_the_file_name, namings);
    tcase_add_test(tests, a_dashboard_page_gives_the_run_its_facts);
    tcase_add_test(tests, worker_threads_keep_verdicts_exact_and_mark_messages);
}
