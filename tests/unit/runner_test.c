/* `ctsdiff run` and `ctsdiff check`, with tests/support/fake-suite.sh in the CTS's place. */
#include "runner/list.h"
#include "support/support.h"

#include <sys/stat.h>

#define RUN "ctsdiff run cts/list.csv --logs out "
#define BASIC "Basic,basic/test_basic"

/* `tests` is "name behaviour,name behaviour". */
static void add_suite(const char *suite, const char *tests)
{
    const char *name = text_of("cts/%s/test_%s", suite, suite);
    ck_assert_int_eq(chmod(write_file(name, read_file("tests/support/fake-suite.sh")), S_IRWXU), 0);
    write_file(text_of("%s.tests", name), replaced(text_of("%s,", tests), ",", "\n"));
}

static void set_list(const char *rows)
{
    write_file("cts/list.csv", text_of("%s\n", rows));
}

static void add_basic(const char *tests)
{
    add_suite("basic", tests);
    set_list(BASIC);
}

static const char *noted(const char *suite, const char *ending)
{
    return shell(text_of("cat cts/%s/test_%s.%s", suite, suite, ending)).out;
}

static struct result expect(int status, const char *command)
{
    struct result result = shell(command);
    ck_assert_msg(result.status == status, "%s: status %d, %.1000s%.1000s", command, result.status,
                  result.err, result.out);
    return result;
}

static const struct run *results(const char *source)
{
    return parse_path(scratch_path(source));
}

static const char *row_states(const char *arguments)
{
    return shell(text_of(
                     "ctsdiff check %s --format csv | tr -d '\\r' | sed 1d | cut -d , -f 2 | xargs",
                     arguments))
        .out;
}

/* Starts a run, and signals it once the suite `basic` hangs for the `nth` time. */
static struct result interrupt(const char *options, const char *signal, int nth)
{
    return shell(text_of(
        RUN "%s & until [ \"$(cat cts/basic/test_basic.pids | wc -l)\" -ge %d ] 2>/dev/null && "
            "[ \"$(cat out/*.log | grep -c '^loop\\.\\.\\.')\" -ge %d ]; do sleep 0.02; done "
            "2>/dev/null; "
            "kill -s %s $!; wait $!",
        options, nth, nth, signal));
}

static void assert_nothing_outlives(void)
{
    expect(0,
           "test -s cts/basic/test_basic.pids && for pid in $(cat cts/basic/test_basic.pids); do "
           "while ps -o stat= -p $pid | grep -qv Z; do sleep 0.02; done; done");
}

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

START_TEST(a_crash_or_a_hang_hides_no_test)
{
    add_suite("basic", "loop pass,if crash,hostptr hang,barrier pass");
    set_list(BASIC " CL_DEVICE_TYPE_GPU");
    expect(0, RUN "--timeout 2");
    ck_assert_str_eq(noted("basic", "calls"), "--list\nCL_DEVICE_TYPE_GPU\n"
                                              "barrier hostptr CL_DEVICE_TYPE_GPU\n"
                                              "barrier CL_DEVICE_TYPE_GPU\n");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run),
                     "basic/loop pass\nbasic/if crash\nbasic/hostptr crash\nbasic/barrier pass\n");
    ck_assert_str_eq(test_named(run, "if")->message->text, "signal 11 (SIGSEGV)");
    ck_assert_str_eq(test_named(run, "hostptr")->message->text, "timed out after 2 s");
    ck_assert(!test_named(run, "if")->ends_suite);
    assert_nothing_outlives();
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

START_TEST(failures_are_retried_alone_unless_the_baseline_has_them)
{
    add_basic("loop flaky,if fail,hostptr fail,barrier pass");
    write_file("old.log", log_of("hostptr", "", "FAILED"));
    expect(1, RUN "--retries 2 --against old.log");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nif\nif\nloop\n");
    const struct run *run = results("out");
    ck_assert(test_is_flaky(test_named(run, "loop")));
    ck_assert_int_eq(test_attempt(test_named(run, "loop"), 1), STATUS_PASS);
    ck_assert_uint_eq(test_attempt_count(test_named(run, "if")), 3);
}
END_TEST

START_TEST(a_flake_of_the_baseline_is_retried_and_must_still_pass)
{
    add_basic("if flaky,loop flaky");
    expect(0, "ctsdiff run cts/list.csv --logs old --retries 1; rm cts/basic/*.ran");
    add_basic("if flaky,loop fail");
    struct result result = expect(1, RUN "--retries 1 --against old --allow-flakes --format list");
    ck_assert_str_eq(result.out, "basic/loop\tworse\tfail\tfail\n");
}
END_TEST

static const char *const strays[] = {
    "ctsdiff run cts/list.csv --logs out/old",
    "cp good.log out/basic.txt",
    "echo '{\"cmd\": \"test_basic\", \"results\": {\"if\": \"pass\"}}' >out/basic.json",
};

START_TEST(an_old_pass_in_the_folder_cannot_make_a_failure_a_flake)
{
    add_basic("if pass");
    write_file("good.log", log_of("if", "", "passed"));
    expect(0, text_of("mkdir out && %s", strays[_i]));
    add_basic("if fail");
    assert_contains(expect(2, RUN "--against good.log --allow-flakes").err,
                    "out: it holds results, in out/");
    expect(0, "rm -r out/* && ctsdiff parse good.log -o out/r.json && echo notes >out/notes.txt");
    expect(1, RUN "--against good.log --allow-flakes -o out/r.json");
}
END_TEST

START_TEST(two_programs_of_one_name_are_two_suites)
{
    add_suite("acme", "smoke pass");
    expect(0, "mkdir cts/x && cp -R cts/acme cts/x/perf");
    set_list("Acme,acme/test_acme\nPerf,./x/perf/test_acme");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    write_file("cts/x/perf/test_acme.tests", "smoke fail\n");
    expect(1, RUN "--against old --allow-flakes");
    ck_assert_str_eq(statuses_of(results("out")), "acme.acme/smoke pass\nx.perf.acme/smoke fail\n");
    ck_assert_str_eq(row_states("cts/list.csv out"), "pass fail\n");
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

START_TEST(an_unfinished_run_is_no_old_side)
{
    add_basic("if pass");
    expect(0, RUN "&& cp -R out cut && sed '$d' out/run.journal >cut/run.journal");
    assert_contains(expect(2, "ctsdiff diff cut out").err, "cut/: the run is unfinished");
    assert_contains(expect(2, "ctsdiff run cts/list.csv --logs new --against cut").err,
                    "cut/: the run is unfinished");
    ck_assert_str_eq(noted("basic", "ran"), "if\n");
    assert_contains(expect(2, "ctsdiff parse cut -o cut.json; ctsdiff diff cut.json out").err,
                    "cut/: the run is unfinished");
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
    add_suite("conversions", "conversions flaky");
    add_suite("atomics", "atomic_add pass,atomic_sub vanish");
    set_list("GL,gl/test_gl\n" BASIC "\nPipes,pipes/test_pipes\n"
             "Conversions,conversions/test_conversions\nAtomics,atomics/test_atomics");
    expect(0, RUN "--timeout 2 --retries 3 --jobs 3");
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\nbarrier loop\n");
    ck_assert_str_eq(noted("conversions", "calls"), "\n\n");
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

START_TEST(only_silence_times_conversions_out)
{
    add_suite("conversions", "conversions chatter");
    add_suite("basic", "if chatter");
    set_list(BASIC "\nConversions,conversions/test_conversions");
    expect(0, RUN "--timeout 2 --jobs 2");
    ck_assert_str_eq(statuses_of(results("out")), "basic/if crash\nconversions/conversions pass\n");
}
END_TEST

START_TEST(a_device_on_which_everything_hangs_is_given_up)
{
    add_basic(
        "a hang,b hang,c hang,d hang,e hang,f hang,g hang,h hang,i hang,j hang,k hang,l pass");
    assert_contains(expect(0, RUN "--timeout 0.5").err, "not run");
    assert_lacks(noted("basic", "ran"), "k");
    ck_assert_int_eq(test_named(results("out"), "(suite)")->status, STATUS_CRASH);
}
END_TEST

static const char *const floods[][2] = {{"flood", "--max-bytes 3M"},
                                        {"flood", "--max-records 100000 --max-bytes 20M"},
                                        {"flood-line", "--max-line 1M"}};

START_TEST(a_flood_stops_at_the_limit)
{
    add_basic(text_of("loop pass,if %s,barrier pass", floods[_i][0]));
    expect(0, text_of(RUN "%s", floods[_i][1]));
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/loop pass\nbasic/if crash\nbasic/barrier pass\n");
    assert_contains(test_named(run, "if")->message->text, "output limit");
    ck_assert_uint_lt(read_bytes(scratch_path("out/001-0001-basic.log")).length, 2 << 20);
}
END_TEST

static const char *const signals[] = {"KILL", "TERM", "INT", "HUP"};

START_TEST(a_killed_run_is_not_green_and_goes_on)
{
    add_basic("if pass,loop gate,barrier pass");
    ck_assert_int_ne(interrupt("", signals[_i], 1).status, 0);
    assert_nothing_outlives();
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\nbasic/(suite) crash\n");
    assert_contains(expect(2, "ctsdiff diff out out --partial").err, "unfinished");
    expect(2, "ctsdiff baseline save acme@1 out");
    expect(1, "ctsdiff check cts/list.csv out");

    write_file("cts/basic/test_basic.open", "");
    assert_contains(expect(0, RUN).err, "going on");
    ck_assert_str_eq(noted("basic", "ran"), "if\nloop\nloop\nbarrier\n");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/if pass\nbasic/loop pass\nbasic/barrier pass\n");
    ck_assert_uint_eq(test_attempt_count(test_named(run, "loop")), 1);
    assert_contains(expect(0, RUN).err, "no test runs again");
}
END_TEST

START_TEST(a_test_that_is_interrupted_twice_has_crashed)
{
    add_basic("if pass,loop hang,barrier pass");
    interrupt("--retries 1", "KILL", 1);
    interrupt("--retries 1", "KILL", 2);
    expect(0, RUN "--retries 1");
    ck_assert_str_eq(noted("basic", "ran"), "if\nloop\nloop\nbarrier\n");
    assert_contains(test_named(results("out"), "loop")->message->text, "interrupted twice");
}
END_TEST

START_TEST(a_start_up_that_is_interrupted_three_times_has_crashed)
{
    add_basic("if pass");
    const char *launcher = "--launcher 'sh launcher'";
    write_file("cts/basic/launcher", "[ \"$2\" = --list ] && exec \"$@\"\nkill -s KILL $PPID\n");
    for (int turn = 0; turn < 3; turn++) {
        ck_assert_int_ne(shell(text_of(RUN "%s; exit $?", launcher)).status, 0);
    }
    assert_contains(expect(0, text_of(RUN "%s", launcher)).err, "three times at start-up");
    ck_assert_str_eq(statuses_of(results("out")), "basic/(suite) crash\n");
}
END_TEST

START_TEST(a_filter_does_not_hide_a_suite_that_died)
{
    add_suite("basic", "if pass,loop pass");
    add_suite("atomics", "atomic_add pass,atomic_sub pass");
    set_list(BASIC "\nAtomics,atomics/test_atomics");
    expect(0, "ctsdiff run cts/list.csv --logs old");
    write_file("cts/basic/test_basic.lost", "");
    expect(1, RUN "--only basic/if --only 'atomics/*' --against old");
    expect(1, "rm -r out; " RUN "--only basic/if --only 'atomics/*' --against old --shard 1/2");
}
END_TEST

START_TEST(what_a_suite_leaves_running_is_ended_and_not_waited_for)
{
    add_basic("if pass");
    write_file("cts/basic/launcher", "while echo tick; do sleep 0.05; done >&2 &\n"
                                     "sleep 600 &\necho $! >>test_basic.pids\nexec \"$@\"\n");
    expect(0, RUN "--launcher 'sh launcher'");
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\n");
    assert_nothing_outlives();
}
END_TEST

START_TEST(a_full_disk_is_no_crash_however_often)
{
    add_basic("if pass,loop flood,barrier pass");
    assert_contains(expect(2, "ulimit -f 1; " RUN).err, "run.journal: File too large");
    for (int turn = 0; turn < 2; turn++) {
        assert_contains(expect(2, "ulimit -f 64; " RUN).err, "File too large");
    }
    expect(0, "sed -i s/flood/pass/ cts/basic/test_basic.tests");
    expect(0, RUN);
    ck_assert_str_eq(statuses_of(results("out")),
                     "basic/if pass\nbasic/loop pass\nbasic/barrier pass\n");
}
END_TEST

/* As after a kill in mid-write: the logs that the cut journal does not name are not there yet. */
START_TEST(a_journal_cut_anywhere_goes_on_to_the_same_results)
{
    add_basic("if crash,loop pass");
    expect(0, "ctsdiff run cts/list.csv --logs whole");
    const char *expected = statuses_of(results("whole"));
    struct span journal = read_bytes(scratch_path("whole/run.journal"));
    const size_t step = 97;
    for (size_t cut = 2; cut < journal.length; cut += step) {
        expect(0, "rm -rf out; mkdir out; cp whole/*.log out");
        write_bytes("out/run.journal", span_take(journal, journal.length - cut));
        expect(0, "cd out; for log in *.log; do grep -q \"$log.*}$\" run.journal || rm $log; done");
        ck_assert_int_ne(shell("ctsdiff diff whole out").status, 0);
        expect(0, RUN);
        ck_assert_str_eq(statuses_of(results("out")), expected);
    }
}
END_TEST

static const char *const refusals[][2] = {
    {"echo 'More,basic/test_basic if' >>cts/list.csv; " RUN, "made with another list"},
    {"echo >>cts/basic/test_basic; " RUN, "another CTS build (its basic suite differs)"},
    {": >cts/basic/test_basic.tests; " RUN, "the basic suite does not list its tests as it did"},
    {RUN "--retries 1", "another value of --retries"},
    {"CL_DEVICE_TYPE=gpu " RUN, "another value of CL_DEVICE_TYPE"},
    {"flock out/run.journal " RUN, "another run is using this folder"},
    {"rm out/run.journal; " RUN, "but no run to go on with"},
    {"sed -i '2s/.$//' out/run.journal; " RUN, "run.journal:2: the journal is damaged"},
    {"rm out/*.log; ctsdiff parse out", "the run wrote this log, but it is missing"},
    {"sed -i '$d' out/*.log; ctsdiff parse out", "the log is cut"},
    {"ctsdiff parse out/*", "this is a run's journal; name its folder"},
    {RUN "--against out/", "compared with itself"},
};

START_TEST(a_folder_of_another_run_or_a_damaged_one_is_refused)
{
    add_basic("if pass");
    expect(0, RUN);
    assert_contains(expect(2, refusals[_i][0]).err, refusals[_i][1]);
    ck_assert_str_eq(noted("basic", "ran"), "if\n");
}
END_TEST

START_TEST(a_check_of_a_long_list_fits_a_screen_with_the_failing_row_first)
{
    GString *list = g_string_new(NULL);
    for (int row = 0; row < 60; row++) {
        g_string_append_printf(list, "Row %d,api/test_api x%d\n", row, row);
    }
    add_basic("if fail");
    expect(0, RUN);
    write_file("cts/long.csv", keep(g_string_free(g_string_append(list, BASIC), FALSE), g_free));
    const char *text = expect(1, "ctsdiff check cts/long.csv out").out;
    assert_contains(text, "\n\nRows: fail (1)\n  Basic");
    ck_assert_uint_le(span_count(span_of(text), '\n'), 42);
    assert_contains(expect(1, "ctsdiff check cts/long.csv out --all").out, "Row 59");
}
END_TEST

static const char *const mistakes[][2] = {
    {"--shard 0/2", "--shard takes I/N"},
    {"--timeout 10m", "--timeout takes a number of seconds"},
    {"--jobs 0", "--jobs takes a number from 1"},
    {"--launcher no-such-launcher", "there is no program"},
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
    write_file("none.log", " Initializing random seed to 0.\n");
    assert_contains(expect(2, text_of(RUN "%s", mistakes[_i][0])).err, mistakes[_i][1]);
    ck_assert_str_eq(noted("basic", "ran"), "");
}
END_TEST

static void add_two_suites(void)
{
    add_suite("basic", "if pass,loop pass,barrier pass");
    add_suite("cl_copy_images", "1D pass,2D pass");
    set_list(BASIC "\nSmall,cl_copy_images/test_cl_copy_images small_images\n"
                   "Images,cl_copy_images/test_cl_copy_images");
}

START_TEST(shards_are_one_run_and_none_may_be_missing)
{
    add_two_suites();
    expect(0, RUN);
    struct result first =
        expect(0, "ctsdiff run cts/list.csv --logs s/1 --shard 1/2 --against out");
    assert_lacks(first.err, "missing");
    assert_contains(expect(2, "ctsdiff diff s s").err, "of the 2 shards of this run, 2 is missing");
    ck_assert_str_eq(row_states("cts/list.csv s"), "incomplete incomplete incomplete\n");
    expect(0, "ctsdiff run cts/list.csv --logs s/2 --shard 2/2");
    ck_assert_str_eq(shell("sort cts/basic/*.ran | xargs").out,
                     "barrier barrier if if loop loop\n");
    ck_assert_str_eq(expect(0, "ctsdiff diff out s").err, "");
    expect(0, "ctsdiff check cts/list.csv s/1 s/2");
    expect(0, "ctsdiff run cts/list.csv --logs empty --shard 9/9 --against out -o junit.xml");
    assert_contains(read_file(scratch_path("junit.xml")), "tests=\"0\"");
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

/* This "ssh" runs its last argument in a shell here, as the real one does on the far machine. */
static const char *const launchers[] = {"", "--launcher 'env A=1'", "--launcher './ssh board'"};

START_TEST(a_lists_text_stays_text)
{
    add_suite("basic", "if pass");
    set_list(BASIC " ; touch made $(touch made) \"it's\"");
    ck_assert_int_eq(
        chmod(write_file("ssh", "#!/bin/sh\nshift\ncd /\nexec sh -c \"$*\"\n"), S_IRWXU), 0);
    expect(0, text_of(RUN "%s", launchers[_i]));
    ck_assert_str_eq(noted("basic", "calls"), "--list\n; touch made $(touch made) it's\n");
    ck_assert_str_eq(shell("find . -name made").out, "");
    ck_assert_str_eq(statuses_of(results("out")), "basic/(suite) fail\n");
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

START_TEST(check_finds_what_was_left_out_or_wimpy)
{
    add_two_suites();
    expect(0, RUN "--only 'basic/i*' --only 'cl_copy_images[small_images]/*'");
    ck_assert_str_eq(row_states("cts/list.csv out"), "incomplete pass missing\n");
    assert_contains(expect(1, "ctsdiff check cts/list.csv out").out, "2 left out: barrier, loop");
    write_file("cts/quick.csv", BASIC " -w\n");
    expect(0, "ctsdiff run cts/quick.csv --logs quick && ctsdiff check cts/quick.csv quick");
    assert_contains(expect(1, "ctsdiff check cts/list.csv quick").out, "ran in wimpy mode");
}
END_TEST

static const char *script_log(const char *command, const char *verdict)
{
    return text_of("(07-Mar 14:05:09)     Running Tests: %s\n"
                   "     (07-Mar 14:05:09)     Running Sub Test: Row\n%s"
                   "     (07-Mar 14:05:10)     Test Row passed in 1.0s\n",
                   command, log_of("if", "", verdict));
}

START_TEST(check_takes_any_logs_but_never_guesses_a_pass)
{
    set_list(BASIC);
    write_file("whole.log", script_log("basic/test_basic", "passed"));
    write_file("failed.log", script_log("basic/test_basic", "FAILED"));
    write_file("part.log", script_log("basic/test_basic if", "passed"));
    write_file("plain.log", log_of("if", "", "passed"));
    assert_lacks(expect(0, "ctsdiff check cts/list.csv whole.log").out, "conformant");
    ck_assert_str_eq(row_states("cts/list.csv failed.log"), "fail\n");
    ck_assert_str_eq(row_states("cts/list.csv part.log"), "incomplete\n");
    set_list(BASIC " no_such*");
    ck_assert_str_eq(row_states("cts/list.csv whole.log"), "missing\n");
    set_list(BASIC " if");
    assert_contains(expect(1, "ctsdiff check cts/list.csv plain.log").out, "arguments unknown");
}
END_TEST

static const char *const spellings[] = {
    "# a, b\n\nA,a/test_a -w \nCL_DEVICE_TYPE_CPU, B b, b\\test_b \"x y\"\n",
    ("\xEF\xBB\xBF\"# a, b\",,\r\n,,\r\nA,a/test_a -w,\r\n"
     "CL_DEVICE_TYPE_CPU,B b,\"b/test_b \"\"x y\"\"\""),
    "sep=;\nOur tests;;\nTitle;Command;\nA;a/test_a -w;\nCL_DEVICE_TYPE_CPU;B b;b/test_b 'x y'\n",
    ("OpenCL CTS, quick list\nName,Full command line\nA,a/test_a -w\n"
     "CL_DEVICE_TYPE_CPU,B b,b/test_b 'x y'\n"),
    "\tA\ta/test_a -w\ncl_device_type_cpu\tB b\tb/test_b 'x y'\n",
};

START_TEST(a_list_reads_the_same_however_it_was_saved)
{
    struct list list;
    g_autoptr(GError) error = NULL;
    ck_assert(list_read(&list, write_file("list.csv", spellings[_i]), &error));
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct list_row, row, list.rows) {
        g_string_append_printf(text, "%s|%s|%s\n", row->device_type ? row->device_type : "",
                               row->title, (char *)keep(g_strjoinv("|", row->words), g_free));
    }
    list_release(&list);
    ck_assert_str_eq(text->str, "|A|a/test_a|-w\nCPU|B b|b/test_b|x y\n");
}
END_TEST

static const char *const bad_lists[][2] = {
    {"# nothing\n", "no rows such as"},
    {"basic/test_basic\n", "list.csv:1: expected a title and a command"},
    {"A,a/test_a\nB,b/test_b --pair=1,2\n", "list.csv:2: more cells than"},
    {"a/test_a,A\n", "list.csv:1: the title must come before"},
    {"CL_DEVICE_TYPE_CUP,A,a/test_a\n", "list.csv:1: unknown device type"},
    {"A,a/test_a 'open\n", "list.csv:1: the command is empty, or a quote"},
};

START_TEST(a_doubtful_list_is_refused_with_its_line)
{
    write_file("cts/list.csv", bad_lists[_i][0]);
    assert_contains(expect(2, RUN).err, bad_lists[_i][1]);
}
END_TEST

void runner_tests(TCase *tests)
{
    tcase_add_test(tests, a_healthy_row_is_one_process_with_the_lists_own_arguments);
    tcase_add_test(tests, a_crash_or_a_hang_hides_no_test);
    tcase_add_test(tests, a_test_that_ends_its_process_with_status_0_has_crashed);
    tcase_add_test(tests, failures_are_retried_alone_unless_the_baseline_has_them);
    tcase_add_test(tests, a_flake_of_the_baseline_is_retried_and_must_still_pass);
    ADD_LOOP(tests, an_old_pass_in_the_folder_cannot_make_a_failure_a_flake, strays);
    tcase_add_test(tests, two_programs_of_one_name_are_two_suites);
    tcase_add_test(tests, a_row_that_turns_wimpy_is_warned_of);
    tcase_add_test(tests, an_unfinished_run_is_no_old_side);
    tcase_add_test(tests, a_check_of_a_long_list_fits_a_screen_with_the_failing_row_first);
    ADD_LOOP(tests, a_row_keeps_to_the_tests_that_it_names, selections);
    tcase_add_test(tests, rows_that_cannot_run_do_not_stop_the_others);
    tcase_add_test(tests, only_silence_times_conversions_out);
    tcase_add_test(tests, a_device_on_which_everything_hangs_is_given_up);
    ADD_LOOP(tests, a_flood_stops_at_the_limit, floods);
    ADD_LOOP(tests, a_killed_run_is_not_green_and_goes_on, signals);
    tcase_add_test(tests, a_test_that_is_interrupted_twice_has_crashed);
    tcase_add_test(tests, a_start_up_that_is_interrupted_three_times_has_crashed);
    tcase_add_test(tests, a_filter_does_not_hide_a_suite_that_died);
    tcase_add_test(tests, what_a_suite_leaves_running_is_ended_and_not_waited_for);
    tcase_add_test(tests, a_full_disk_is_no_crash_however_often);
    tcase_add_test(tests, a_journal_cut_anywhere_goes_on_to_the_same_results);
    ADD_LOOP(tests, a_folder_of_another_run_or_a_damaged_one_is_refused, refusals);
    ADD_LOOP(tests, a_mistake_shows_before_any_test_runs, mistakes);
    tcase_add_test(tests, shards_are_one_run_and_none_may_be_missing);
    ADD_LOOP(tests, a_runs_folder_reads_the_same_however_it_is_packed, packings);
    tcase_add_test(tests, the_console_may_be_saved_among_the_logs);
    tcase_add_test(tests, a_report_among_plain_logs_is_no_result);
    ADD_LOOP(tests, a_lists_text_stays_text, launchers);
    tcase_add_test(tests, the_device_type_picks_rows);
    tcase_add_test(tests, check_finds_what_was_left_out_or_wimpy);
    tcase_add_test(tests, check_takes_any_logs_but_never_guesses_a_pass);
    ADD_LOOP(tests, a_list_reads_the_same_however_it_was_saved, spellings);
    ADD_LOOP(tests, a_doubtful_list_is_refused_with_its_line, bad_lists);
}
