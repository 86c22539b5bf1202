/* What `ctsdiff run` starts, and the folder that it leaves. */
#include "support/fake_cts.h"

START_TEST(a_healthy_row_is_one_process_with_the_lists_own_arguments)
{
    add_suite("basic", "loop pass,if pass,hostptr skip");
    set_list(BASIC " -w randomize");
    assert_contains(expect(0, RUN).err, "[1/1] Basic: 2 passed, 1 skipped (");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n-w randomize\n");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/loop pass\nbasic/if pass\nbasic/hostptr skip\n");
    ck_assert_str_eq(run->executions.items->given_args->text, "-w randomize");
    ck_assert_double_ge(test_named(run, "if")->seconds, 0);
    ck_assert_str_eq(warnings_of(run), "");
}
END_TEST

START_TEST(a_test_that_ends_its_process_with_status_0_has_crashed)
{
    add_basic("if quit,loop pass");
    expect(0, RUN);
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/if crash\nbasic/loop pass\n");
    ck_assert_str_eq(test_named(run, "if")->message->text, "exit status 0");
}
END_TEST

START_TEST(a_row_that_turns_wimpy_is_warned_of)
{
    add_basic("if pass");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    set_list(BASIC " -w");
    assert_contains(expect(0, RUN "--against old").err, "only one side ran in wimpy mode");
}
END_TEST

static const char *const selections[][4] = {
    /* arguments, harness, the calls, the tests */
    {"i*", "new", "--list\ni*\nint2float\n", "if\nint2float\n"},
    {"loop if", "new", "--list\nloop if\nloop\n", "if\nloop\n"},
    {"all", "new", "--list\nall\nint2float loop CL_DEVICE_TYPE_ALL\n", "if\nint2float\nloop\n"},
    {"all", "old", "--list\n--help\nall\nint2float loop\n", "if\nint2float\nloop\n"},
};

START_TEST(a_row_keeps_to_the_tests_that_it_names)
{
    const char *const *row = selections[_i];
    add_suite("basic", "if crash,int2float pass,loop pass");
    write_file(text_of("cts/basic/test_basic.%s", row[1]), "");
    set_list(text_of(BASIC " %s", row[0]));
    expect(0, RUN);
    ck_assert_str_eq(noted("basic", "calls"), row[2]);
    ck_assert_str_eq(noted("basic", "ran"), row[3]);
    ck_assert_str_eq(results("out")->executions.items->args->text, "");
}
END_TEST

START_TEST(rows_that_cannot_run_do_not_stop_the_others)
{
    add_suite("basic", "if lose-device,loop pass,barrier pass");
    add_suite("pipes", "pipe_info pass,pipe_query_functions pass");
    write_file("cts/pipes/test_pipes.unsupported", "");
    add_conversions("3 fail");
    add_suite("atomics", "atomic_add pass,atomic_sub vanish");
    set_list("GL,gl/test_gl\n" BASIC "\nPipes,pipes/test_pipes\n"
             "Conversions,conversions/test_conversions\nAtomics,atomics/test_atomics");
    expect(0, RUN "--timeout 2 --retries 3 --jobs 3");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nbarrier loop\n");
    const char *statuses = statuses_of(results("out"));
    assert_contains(statuses, "gl/(suite) fail\n");
    assert_contains(read_file(scratch_path("out/run.journal")), "\"gl/test_gl: No such file");
    assert_contains(statuses, "basic/if crash\nbasic/(suite) fail\n");
    assert_contains(statuses, "pipes/(suite) skip\n");
    assert_contains(statuses, "atomics/atomic_add pass\n");
    assert_contains(shell("ctsdiff parse out --all").out, "listed tests never ran: atomic_sub");
    ck_assert_str_eq(row_states("cts/list.csv out"), "fail incomplete pass fail incomplete\n");
}
END_TEST

static const char *const mistakes[][2] = {
    {"--shard 0/2", "--shard takes I/N"},
    {"--timeout 10m", "--timeout takes a number of seconds"},
    {"--jobs 0", "--jobs takes a number from 1"},
    {"--launcher no-such-launcher", "there is no program"},
    {"--launcher 'ssh -p 22'", "ssh needs a host"},
    {"--launcher 'ssh jump ssh board'", "two shells"},
    {"--launcher 'ssh board sudo' --env A=1", "does not get through sudo"},
    {"--env 'A B=1'", "--env takes NAME=VALUE"},
    {"--fail-fast", "need --against"},
    {"--kernel-log true --jobs 2", "cannot be used with --jobs"},
    {"--timings good.log", "has no times"},
    {"--only 'api/*'", "matches no test"},
    {"--against acme@main", "acme"},
    {"--against good.log --fail-on sometimes", "sometimes"},
    {"--against good.log --expectations none.csv", "none.csv"},
    {"--against .", "compared with itself"},
    {"--against none.log", "no suite found an OpenCL device"},
    {"--allow-flakes", "need --against"},
    {"-o no/such/junit.xml", "no/such/junit.xml: No such file or directory"},
    {"-o cts/list.csv", "would replace"},
    {"--cts nowhere", "none of its executables is in"},
};

START_TEST(a_mistake_shows_before_any_test_runs)
{
    add_basic("if pass");
    write_file("good.log", log_of("if", "", "passed"));
    write_program("ssh", "#!/bin/sh\nexit 255\n");
    write_file("none.log", " Initializing random seed to 0.\n");
    assert_contains(expect(2, text_of("PATH=$PWD:$PATH " RUN "%s", mistakes[_i][0])).err,
                    mistakes[_i][1]);
    ck_assert_str_eq(noted("basic", "ran"), "");
}
END_TEST

static const char *const packings[] = {
    "tar czf packed out/run.journal out/*.log",
    "tar cf packed out/*.log out/run.journal",
    "gzip -r out && mv out packed",
    "ctsdiff parse out -o out/api.txt -o out/r.json -o out/r.xml -o out/r.md && mv out packed",
};

START_TEST(a_runs_folder_reads_the_same_however_it_is_packed)
{
    add_two_suites();
    expect(0, "printf 'if crash\\nloop pass\\n' >cts/basic/test_basic.tests");
    expect(0, RUN);
    const char *statuses = statuses_of(results("out"));
    ck_assert_str_eq(statuses_of(results("out/001-0002-basic.log")), "basic/loop pass\n");
    expect(0, packings[_i]);
    const struct run *run = results("packed");
    ck_assert_str_eq(statuses_of(run), statuses);
    ck_assert_str_eq(test_named(run, "if")->message->text, "signal 11 (SIGSEGV)");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "loop")), 1);
    ck_assert_str_eq(warnings_of(run), "");
}
END_TEST

START_TEST(the_console_may_be_saved_among_the_logs)
{
    add_basic("if fail,loop crash,barrier pass");
    expect(0, "mkdir out; " RUN ">out/console.log 2>&1");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/if fail\nbasic/loop crash\nbasic/barrier pass\n");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 1);
}
END_TEST

START_TEST(a_report_among_plain_logs_is_no_result)
{
    write_file("logs/basic.log", log_of("if", "", "FAILED"));
    expect(0, "ctsdiff parse logs -o logs/api.txt -o logs/run.json -o logs/basic.csv");
    const struct run *run = results("logs");
    ck_assert_str_eq(statuses_of(run), "basic/if fail\n");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 1);
    ck_assert_str_eq(warnings_of(run), "");
}
END_TEST

START_TEST(the_device_type_picks_rows)
{
    add_suite("basic", "if pass,loop pass");
    set_list("If,basic/test_basic if\nCL_DEVICE_TYPE_CPU, Loop,basic/test_basic loop");
    expect(0, "CL_DEVICE_TYPE=gpu ctsdiff run cts/list.csv --logs gpu");
    expect(0, "CL_DEVICE_TYPE=CL_DEVICE_TYPE_CPU ctsdiff run cts/list.csv --logs cpu");
    ck_assert_str_eq(noted("basic", "ran"), "if\nif\nloop\n");
    ck_assert_str_eq(row_states("cts/list.csv gpu"), "pass\n");
    ck_assert_str_eq(row_states("cts/list.csv cpu"), "pass pass\n");
    assert_contains(expect(2, "CL_DEVICE_TYPE=GPU " RUN).err, "which the CTS refuses");
}
END_TEST

void runner_tests(TCase *tests)
{
    tcase_add_test(tests, a_healthy_row_is_one_process_with_the_lists_own_arguments);
    tcase_add_test(tests, a_test_that_ends_its_process_with_status_0_has_crashed);
    tcase_add_test(tests, a_row_that_turns_wimpy_is_warned_of);
    ADD_LOOP(tests, a_row_keeps_to_the_tests_that_it_names, selections);
    tcase_add_test(tests, rows_that_cannot_run_do_not_stop_the_others);
    ADD_LOOP(tests, a_mistake_shows_before_any_test_runs, mistakes);
    ADD_LOOP(tests, a_runs_folder_reads_the_same_however_it_is_packed, packings);
    tcase_add_test(tests, the_console_may_be_saved_among_the_logs);
    tcase_add_test(tests, a_report_among_plain_logs_is_no_result);
    tcase_add_test(tests, the_device_type_picks_rows);
}
