/* The gate's exceptions, the pairs that it cannot judge, and --strict, as a user meets them. */
#include "support/support.h"

#define FORMAT(order) "[CL_" order "    CL_FLOAT                 1]\n"
#define WRONG_FORMAT(order)                                                                        \
    FORMAT(order)                                                                                  \
    "ERROR: Scanline 0 did not verify for image size 1,1,1 pitch 4 (extra 0 bytes)\n"              \
    "Failed at column: 0   *0xac vs. 0xbc\nFAILED: " FORMAT(order) "\n"
#define R FORMAT("R")
#define A FORMAT("A")
#define RG FORMAT("RG")
#define WRONG_VALUE "ERROR: Data sample 3 did not validate! Expected 7, got 9\n"
#define NO_RESOURCES "ERROR: clFinish failed! (CL_OUT_OF_RESOURCES from t.cpp:12)\n"

static void expect(const char *command, int status, const char *part)
{
    struct result result = shell(command);
    const char *said = text_of("%s%s", result.out, result.err);
    ck_assert_msg(result.status == status, "%s: status %d\n%s", command, result.status, said);
    assert_contains(said, part);
}

static const struct {
    const char *old_lines;
    const char *old_verdict; /* NULL is a crash */
    const char *new_lines;
    const char *new_verdict;
    const char *known; /* rows of expectations.csv */
    const char *options;
    int status;
    const char *says;
} images[] = {
    /* A standing crash or failure hides nothing else in its test. */
    {R A RG, NULL, R WRONG_FORMAT("A") RG, NULL, "", "", 1, "now fails; breaks rules 1 and 2"},
    {WRONG_FORMAT("R") A, "FAILED", WRONG_FORMAT("R"), "FAILED", "", "", 1,
     "passed and no longer runs; breaks rule 1"},
    {WRONG_FORMAT("R") A RG, "FAILED", RG, "passed", "", "", 1, "Lost (1)"},
    {R A RG, NULL, R A, NULL, "", "", 1, "now crashes"},
    {R, "passed", R A, NULL, "", "", 1, "crash  in [CL_A CL_FLOAT 1]\n"},
    {R, "passed", WRONG_FORMAT("R") A, NULL, "", "", 1,
     "in [CL_A CL_FLOAT 1], after failures in [CL_R CL_FLOAT 1]"},
    /* Only what lies behind the old crash is revealed. */
    {R A, NULL, R A WRONG_FORMAT("RG") FORMAT("RA"), NULL, "", "", 0, "Revealed (1)"},
    {R RG FORMAT("RA"), NULL, R WRONG_FORMAT("A") RG FORMAT("RA"), NULL, "", "", 1, "Worse (1)"},
    /* A pass that leaves the failing format out is no fix. */
    {WRONG_FORMAT("R") A, "FAILED", A, "passed", "", "", 0, "Removed (1)"},
    {WRONG_FORMAT("R") A RG, "FAILED", RG, "passed", "", "--partial", 0,
     "Let through: 1 test by --partial.\nPASS: no regressions, 1 unchanged"},
    {R A, "passed", R, "passed", "", "--fail-on regressed", 0, "1 test by --fail-on"},
    /* A row lets through what it names, and no more. */
    {R A RG, "passed", R A, NULL, "*/2D,crash", "", 0, "1 test by a known issue"},
    {R A RG, "passed", WRONG_FORMAT("R") A, NULL, "*/2D,crash", "", 1, "FAIL: 1 regression"},
    {R A RG, "passed", WRONG_FORMAT("R") A, NULL, "*/2D,crash\n*/2D,fail", "", 0, "1 excused"},
    {R A, "passed", WRONG_FORMAT("R") A, "FAILED", "*/2D,fail", "", 0, "1 excused"},
    {R A, "passed", WRONG_FORMAT("R"), "FAILED", "*/2D,fail", "", 1, "passed and no longer runs"},
};

START_TEST(a_case_is_a_check_in_a_test_of_any_status)
{
    write_file("old/cl_fill_images.log",
               log_of("2D", images[_i].old_lines, images[_i].old_verdict));
    write_file("new/cl_fill_images.log",
               log_of("2D", images[_i].new_lines, images[_i].new_verdict));
    write_file("known.csv", text_of("test,expect\n%s\n", images[_i].known));
    expect(text_of("ctsdiff diff old new --all --expectations known.csv %s", images[_i].options),
           images[_i].status, images[_i].says);
}
END_TEST

static void write_timeout(const char *name, const char *message, const char *cases)
{
    write_file(name,
               text_of("{\"format\": \"ctsdiff-baseline\", \"version\": 2, \"driver\": \"a\", "
                       "\"revision\": \"1\", \"date\": \"2026-01-01T00:00:00.000000Z\"}\n"
                       "{\"suite\": \"bruteforce\"}\n"
                       "{\"test\": \"acos\", \"status\": \"crash\", \"message\": \"%s\"}\n%s"
                       "{}\n{\"end\": true}\n",
                       message, cases));
}

#define CASE(name, status) "{\"case\": \"" name "\", \"status\": \"" status "\"}\n"

START_TEST(a_timeout_on_both_sides_excuses_only_what_was_not_reached)
{
    write_timeout("far.jsonl", TEST_TIMED_OUT " 60 s",
                  CASE("fp32", "pass") CASE("fp64", "pass") CASE("fp16", "crash"));
    write_timeout("near.jsonl", TEST_TIMED_OUT " 60 s", CASE("fp32", "crash"));
    write_timeout("wrong.jsonl", TEST_TIMED_OUT " 60 s",
                  CASE("fp32", "fail") CASE("fp64", "crash"));
    write_timeout("killed.jsonl", "signal 11 (SIGSEGV)", CASE("fp32", "crash"));
    expect("ctsdiff diff far.jsonl near.jsonl", 0, "1 test by a timeout on both sides");
    expect("ctsdiff diff near.jsonl far.jsonl --strict", 0, "1 unchanged");
    expect("ctsdiff diff far.jsonl wrong.jsonl", 1, "fp32 now fails");
    expect("ctsdiff diff far.jsonl killed.jsonl", 1, "fp32 now crashes");
}
END_TEST

START_TEST(a_flake_must_go_on_passing_and_keep_its_fault)
{
    write_file("old/1/basic.log", log_of("loop", WRONG_VALUE, "FAILED"));
    write_file("old/2/basic.log", log_of("loop", "", "passed"));
    write_file("twice/1/basic.log", log_of("loop", WRONG_VALUE, "FAILED"));
    write_file("twice/2/basic.log", log_of("loop", WRONG_VALUE, "FAILED"));
    write_file("other/basic.log", log_of("loop", NO_RESOURCES, "FAILED"));
    expect("ctsdiff diff old twice/1", 1, "it was flaky, and now never passes; breaks rule 1");
    expect("ctsdiff diff old twice/1 --allow-flakes", 0, "1 test by --allow-flakes");
    expect("ctsdiff diff old twice --allow-flakes", 1, "Worse (1)");
    expect("ctsdiff diff old other --allow-flakes --all", 1, "breaks rules 1 and 2");
    expect("cp -r old/2 passes; ctsdiff diff old passes --strict", 0,
           "no regressions, 1 unchanged");
}
END_TEST

START_TEST(allowing_flakes_loses_no_case)
{
    write_file("old/bruteforce.log",
               log_of("acos", "  1: acos fp32 ..passed\n  2: acos fp64 ..passed\n", "passed"));
    write_file("new/1/bruteforce.log",
               log_of("acos", "  1: acos fp32 ..\n" NO_RESOURCES, "FAILED"));
    write_file("new/2/bruteforce.log", log_of("acos", "  1: acos fp32 ..passed\n", "passed"));
    expect("ctsdiff diff old new --allow-flakes --all", 1, "fp64 passed and no longer runs");
}
END_TEST

START_TEST(a_fault_in_a_passing_test_is_red_until_a_row_names_it)
{
    write_file("old/api.log", log_of("get_kernel_arg_info", "", "passed"));
    write_file("new/api.log", log_of("get_kernel_arg_info",
                                     WRONG_TYPE("uint*", "int*", "global uint* a"), "passed"));
    write_file("known.csv", "test,expect\napi/get_kernel_arg_info,flaky\n");
    expect("ctsdiff diff old new", 1, "1 new mismatch; breaks rule 2");
    expect("ctsdiff diff old new --expectations known.csv", 0, "1 excused");
}
END_TEST

START_TEST(retries_add_only_other_faults)
{
    write_file("run/1/basic.log", log_of("loop", WRONG_VALUE WRONG_VALUE, "FAILED"));
    write_file("run/2/basic.log", log_of("loop", replaced(WRONG_VALUE, "9", "8"), "FAILED"));
    write_file("run/3/basic.log", log_of("loop", WRONG_VALUE NO_RESOURCES, "FAILED"));
    ck_assert_uint_eq(test_named(parse_path(scratch_path("run")), "loop")->mismatches.count, 3);
}
END_TEST

START_TEST(a_suites_own_result_stays_with_its_tests)
{
    write_file("old/basic.log", log_on("Acme G1", "if:pass loop:pass"));
    write_file("new/basic.log", HEADER "if...\nif passed\n");
    expect("ctsdiff diff old new --only basic/if", 1, "basic/(suite)");
}
END_TEST

START_TEST(another_device_does_not_stand_in)
{
    write_file("old/basic.log", log_on("Acme G1 (LLVM 17.0.6)", "if:pass loop:fail"));
    write_file("cpu/basic.log", log_on("cpu-haswell", "if:pass loop:pass"));
    write_file("broken/basic.log", log_on("cpu-haswell", "if:fail loop:pass"));
    write_file("newer/basic.log", log_on("Acme G1 (LLVM 18.1.8)", "if:pass loop:pass"));
    expect("ctsdiff diff old cpu", 2, "NOT JUDGED: see the note, 1 fixed");
    expect("ctsdiff diff old cpu --fail-on none", 2, "'cpu-haswell' stands in for 'Acme G1");
    expect("ctsdiff diff old cpu --any-device", 0, "PASS");
    expect("ctsdiff diff old broken", 1, "stands in");
    expect("ctsdiff diff old newer", 0, "PASS");
    expect("ctsdiff baseline save a@1 old && ctsdiff baseline accept a@1 cpu --improved", 2,
           "--any-device");
}
END_TEST

START_TEST(result_files_that_swap_a_failure_are_not_judged)
{
    const char *const files[][2] = {
        {"old/gpu0", "pass"}, {"old/gpu1", "fail"}, {"new/gpu0", "fail"}, {"new/gpu1", "pass"}};
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        write_file(
            text_of("%s/basic.json", files[index][0]),
            text_of("{\"cmd\": \"test_basic\", \"results\": {\"if\": \"%s\"}}", files[index][1]));
    }
    expect("ctsdiff diff old new", 2, "basic/if now fails in another of its result files");
    expect("ctsdiff baseline save acme@1 old && ctsdiff diff acme@1 new", 2, "NOT JUDGED");
    expect("ctsdiff diff acme@1 old", 0, "PASS");
    expect("ctsdiff diff old new --allow-flakes", 0, "PASS");
}
END_TEST

START_TEST(a_run_inside_the_other_is_not_judged)
{
    write_file("res/golden/basic.log", log_on("G1", "if:pass"));
    write_file("res/golden/atomics.log", log_on("G1", "atomic_add:pass"));
    write_file("res/basic.log", log_on("G1", "if:pass"));
    expect("ctsdiff diff res/golden res", 2, "the old run lies inside the new one");
    expect("ln -s res/golden link; ctsdiff diff link ./res/", 2, "lies inside");
    expect("ctsdiff diff res/golden res/*", 2, "lies inside");
    expect("ctsdiff diff res res/golden --partial", 2, "the new run lies inside the old one");
    expect("ctsdiff diff res/golden res/golden/basic.log --partial", 0, "PASS");
    expect("cp -r res/golden res/golden2; ctsdiff diff res/golden res/golden2", 0, "PASS");
}
END_TEST

START_TEST(a_list_of_failures_needs_a_pass)
{
    write_file("acme-fails.txt", "Basic@hostptr,Fail\n");
    write_file("none/basic.log", log_on("G1", "if:skip hostptr:skip"));
    write_file("some/basic.log", log_on("G1", "if:pass hostptr:fail"));
    expect("ctsdiff diff acme-fails.txt none", 2, "no test passes now");
    expect("ctsdiff diff acme-fails.txt some", 0, "PASS");
}
END_TEST

START_TEST(an_accepted_crash_reveals_nothing)
{
    write_file("old/basic.log", log_on("G1", "if:pass loop:pass barrier:pass"));
    write_file("crash/basic.log", log_on("G1", "if:pass loop:crash"));
    write_file("new/basic.log", log_on("G1", "if:pass loop:pass barrier:pass constant:fail"));
    expect(
        "ctsdiff baseline save a@1 old && ctsdiff baseline accept a@1 crash --only basic/loop && "
        "ctsdiff diff a@1 new",
        1, "New failure (1)");
}
END_TEST

START_TEST(strict_fails_until_the_printed_command_is_run)
{
    write_file("old/basic.log", log_on("G1", "if:pass loop:fail hostptr:fail constant:fail"));
    write_file("it's new/basic.log", log_on("G1", "if:pass loop:pass hostptr:fail barrier:pass"));
    expect("ctsdiff baseline save a@1 old --baselines 'my store'", 0, "saved");
    const char *diff = "ctsdiff diff a@latest \"it's new\" --baselines 'my store' --strict";
    expect(diff, 1, "FAIL: 3 improvements to accept");
    expect(text_of("%s | grep 'baseline accept a@1 ' | sh", diff), 0,
           "1 replaced, 1 added, 1 removed");
    expect(diff, 0, "PASS: no regressions, 4 unchanged");
    expect("ctsdiff diff a@1 old --baselines 'my store'", 1, "basic/loop");

    write_file("stale.csv", "test,expect\nbasic/loop,fail\n");
    write_file("flaky.csv", "test,expect\nbasic/loop,flaky\n");
    expect(text_of("%s --expectations stale.csv", diff), 1, "FAIL: 1 stale known issue");
    expect(text_of("%s --expectations flaky.csv", diff), 0, "PASS");
}
END_TEST

START_TEST(improved_takes_nothing_that_breaks_a_rule_or_is_chance)
{
    write_file("old/basic.log", log_on("G1", "if:pass loop:fail hostptr:fail constant:fail"));
    write_file("old/atomics.log", log_on("G1", "atomic_add:pass atomic_sub:fail"));
    write_file("new/basic.log", log_on("G1", "if:fail loop:pass hostptr:pass barrier:fail"));
    write_file("baselines/a/expectations.csv", "test,expect\nbasic/hostptr,flaky\nbasic/if,fail\n");
    expect("ctsdiff baseline save a@1 old && ctsdiff baseline accept a@1 new --improved", 0,
           "1 replaced, 0 added, 0 removed");
    ck_assert_str_eq(changes_of(diff_of(parse_path(scratch_path("old")),
                                        parse_path(scratch_path("baselines/a/1.jsonl")))),
                     "basic/loop fixed\n");
    expect("ctsdiff baseline accept a@1 new --improved", 0, "0 replaced, 0 added, 0 removed");
}
END_TEST

START_TEST(a_failure_is_not_the_fault_of_a_flake_that_crashed)
{
    write_file("old/1/basic.log", log_of("loop", "", NULL));
    write_file("old/2/basic.log", log_of("loop", "", "passed"));
    write_file("new/basic.log", log_of("loop", "the sums are odd\n", "FAILED"));
    expect("ctsdiff diff old new --allow-flakes", 1, "FAIL: 1 regression");
    expect("cp -r old/1 again; ctsdiff diff old again --allow-flakes", 0, "by --allow-flakes");
}
END_TEST

START_TEST(strict_asks_only_for_what_can_be_accepted)
{
    write_file("old/cl_fill_images.log", log_of("2D", WRONG_FORMAT("R") A, "FAILED"));
    write_file("part/cl_fill_images.log", log_of("2D", R, "passed"));
    expect("ctsdiff diff old part --partial --strict", 0, "PASS: no regressions, 1 fixed");
}
END_TEST

START_TEST(a_failure_behind_a_new_crash_stays_in_the_baseline)
{
    write_file("old/basic.log", log_on("Acme G1", "if:pass loop:fail"));
    write_file("new/basic.log", HEADER "if...\n");
    expect("ctsdiff baseline save a@1 old && ctsdiff diff a@1 new --strict", 1,
           "FAIL: 1 regression, 1 removed");
    expect("ctsdiff baseline accept a@1 new --improved", 0, "0 replaced, 0 added, 0 removed");
}
END_TEST

#define NO_MAP "ERROR: clEnqueueMapBuffer failed! (CL_MAP_FAILURE from t.cpp:12)\n"

START_TEST(a_new_fault_leaves_the_row_of_an_old_one_in_use)
{
    write_file("old/basic.log", log_of("loop", NO_RESOURCES, "FAILED"));
    write_file("new/basic.log", log_of("loop", NO_RESOURCES NO_MAP, "FAILED"));
    write_file("old.csv", "test,expect,cause\nbasic/loop,fail,ecbd9a00\n");
    write_file("both.csv",
               "test,expect,cause\nbasic/loop,fail,ecbd9a00\nbasic/loop,fail,9973763a\n");
    expect("ctsdiff diff old new --strict --expectations both.csv", 0, "1 excused");
    expect("ctsdiff diff old new --strict --expectations old.csv", 1,
           "FAIL: 1 regression, 0 unchanged");
}
END_TEST

START_TEST(a_revealed_fault_is_not_put_down_to_the_old_one)
{
    write_file("old/basic.log", log_of("loop", NO_RESOURCES, NULL));
    write_file("new/basic.log", log_of("loop", NO_RESOURCES NO_MAP, NULL));
    expect("ctsdiff diff old new", 0, "1 test got worse, 1 cause\n  1.  CL_MAP_FAILURE");
}
END_TEST

START_TEST(only_what_breaks_a_rule_is_called_a_regression)
{
    write_file("old/basic.log",
               text_of("%s%s", log_of("if", "", "passed"), log_of("loop", WRONG_VALUE, "FAILED")));
    write_file("new/basic.log",
               text_of("%s%s", log_of("if", NO_MAP, "FAILED"), log_of("loop", "", "passed")));
    expect("ctsdiff diff old new --strict", 1, "\n1 regression, 1 cause\n");
    expect("ctsdiff diff old new --fail-on regressed,fixed", 1,
           "FAIL: 1 regression, 1 fixed (by --fail-on), 0 unchanged");
}
END_TEST

START_TEST(improved_goes_by_cases_and_mismatches_as_the_diff_does)
{
    write_file("old/cl_fill_images.log",
               text_of("%s%s%s", log_of("1D", R A, "passed"),
                       log_of("2D", WRONG_FORMAT("R") WRONG_FORMAT("A"), "FAILED"),
                       log_of("3D", WRONG_FORMAT("R") A, "FAILED")));
    write_file("new/cl_fill_images.log",
               text_of("%s%s%s", log_of("1D", R, "passed"),
                       log_of("2D", WRONG_FORMAT("R") A, "FAILED"), log_of("3D", R, "passed")));
    expect("ctsdiff baseline save a@1 old && ctsdiff baseline accept a@1 old --improved", 0,
           "0 replaced, 0 added, 0 removed");
    expect("ctsdiff diff a@1 new --strict", 1, "FAIL: 2 regressions, 1 improvement to accept");
    expect("ctsdiff baseline accept a@1 new --improved", 0, "1 replaced, 0 added, 0 removed");
    expect("ctsdiff diff a@1 new --strict", 1, "FAIL: 2 regressions, 1 unchanged");
}
END_TEST

void gate_tests(TCase *tests)
{
    tcase_add_test(tests, improved_goes_by_cases_and_mismatches_as_the_diff_does);
    tcase_add_test(tests, a_failure_is_not_the_fault_of_a_flake_that_crashed);
    tcase_add_test(tests, strict_asks_only_for_what_can_be_accepted);
    tcase_add_test(tests, a_failure_behind_a_new_crash_stays_in_the_baseline);
    tcase_add_test(tests, a_new_fault_leaves_the_row_of_an_old_one_in_use);
    tcase_add_test(tests, a_revealed_fault_is_not_put_down_to_the_old_one);
    tcase_add_test(tests, only_what_breaks_a_rule_is_called_a_regression);
    ADD_LOOP(tests, a_case_is_a_check_in_a_test_of_any_status, images);
    tcase_add_test(tests, a_timeout_on_both_sides_excuses_only_what_was_not_reached);
    tcase_add_test(tests, a_flake_must_go_on_passing_and_keep_its_fault);
    tcase_add_test(tests, allowing_flakes_loses_no_case);
    tcase_add_test(tests, a_fault_in_a_passing_test_is_red_until_a_row_names_it);
    tcase_add_test(tests, retries_add_only_other_faults);
    tcase_add_test(tests, a_suites_own_result_stays_with_its_tests);
    tcase_add_test(tests, another_device_does_not_stand_in);
    tcase_add_test(tests, result_files_that_swap_a_failure_are_not_judged);
    tcase_add_test(tests, a_run_inside_the_other_is_not_judged);
    tcase_add_test(tests, a_list_of_failures_needs_a_pass);
    tcase_add_test(tests, an_accepted_crash_reveals_nothing);
    tcase_add_test(tests, strict_fails_until_the_printed_command_is_run);
    tcase_add_test(tests, improved_takes_nothing_that_breaks_a_rule_or_is_chance);
}
