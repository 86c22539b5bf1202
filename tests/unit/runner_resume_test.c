/* How `ctsdiff run` goes on after a stop, and when it refuses to. */
#include "support/fake_cts.h"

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
    assert_contains(expect(2, RUN).err, "report it again with: ctsdiff parse out\n");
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
    const size_t step = (size_t)rounds(331, 53);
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
    {RUN "--env A=1", "another value of --env"},
    {"OCL_ICD_VENDORS=/opt/other " RUN, "another value of OCL_ICD_VENDORS"},
    {"sed -i '1s/\"version\": 2/\"version\": 1/' out/run.journal; " RUN, "1.1 began this run"},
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
    expect(0, RUN "&& sed -i '$d' out/run.journal");
    assert_contains(expect(2, refusals[_i][0]).err, refusals[_i][1]);
    ck_assert_str_eq(noted("basic", "ran"), "if\n");
}
END_TEST

START_TEST(a_finished_folder_gives_no_second_verdict)
{
    add_basic("if pass");
    expect(0, RUN "&& ctsdiff baseline save acme@main out --baselines 'my store'");
    const char *said =
        expect(2, RUN "--against acme@main --allow-flakes --baselines 'my store'").err;
    const char *command = "ctsdiff diff acme@main out --allow-flakes --baselines 'my store'\n";
    assert_contains(said, command);
    expect(0, command);
    ck_assert_str_eq(noted("basic", "calls"), "--list\n\n");
}
END_TEST

START_TEST(a_stop_is_no_crash_however_often)
{
    add_basic("if pass,loop gate");
    for (int nth = 1; nth <= 3; nth++) {
        interrupt("", nth == 2 ? "TERM" : "INT", nth);
    }
    expect(0, "touch cts/basic/test_basic.open; " RUN);
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\nbasic/loop pass\n");
}
END_TEST

/* Any file named like a library will do as the driver, and a copy of a program is one that loads.
 */
#define WITH_DRIVER "--launcher 'sh launcher'"
#define ONCE_NOTED "until grep -q libacme.so.1 out/run.journal; do sleep 0.02; done; "

static void add_driver(void)
{
    add_basic("if pass,loop gate");
    write_file("cts/basic/launcher",
               "../../libacme.so 600 &\n"
               "until grep -qs libacme /proc/$!/maps; do sleep 0.01; done\nexec \"$@\"\n");
    expect(0, "cp \"$(command -v sleep)\" libacme.so.1 && ln -s libacme.so.1 libacme.so");
}

static const char *const rebuilds[][2] = {
    {"touch libacme.so.1", NULL},
    {"cp libacme.so.1 new && echo >>new && mv new libacme.so.1",
     "/libacme.so.1 has changed since this run began"},
    {"cp libacme.so.1 libacme.so.2 && ln -sf libacme.so.2 libacme.so", "the suites now load"},
};

START_TEST(a_run_goes_on_only_with_the_same_driver)
{
    add_driver();
    when_it_hangs(WITH_DRIVER, "^loop", 1, ONCE_NOTED "kill $!");
    expect(0, rebuilds[_i][0]);
    if (!rebuilds[_i][1]) {
        expect(0, "touch cts/basic/test_basic.open; " RUN WITH_DRIVER);
        return;
    }
    assert_contains(expect(2, RUN WITH_DRIVER).err, rebuilds[_i][1]);
    ck_assert_str_eq(statuses_of(results("out")), "basic/if pass\nbasic/(suite) crash\n");
}
END_TEST

START_TEST(a_driver_that_is_rebuilt_during_a_run_ends_it)
{
    add_driver();
    struct result result = when_it_hangs(
        WITH_DRIVER, "^loop", 1,
        text_of(ONCE_NOTED "%s; kill $(cut -d ' ' -f 2 cts/basic/*.pids)", rebuilds[1][0]));
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, rebuilds[1][1]);
}
END_TEST

void runner_resume_tests(TCase *tests)
{
    tcase_add_test(tests, an_unfinished_run_is_no_old_side);
    ADD_LOOP(tests, a_killed_run_is_not_green_and_goes_on, signals);
    tcase_add_test(tests, a_test_that_is_interrupted_twice_has_crashed);
    tcase_add_test(tests, a_start_up_that_is_interrupted_three_times_has_crashed);
    tcase_add_test(tests, a_full_disk_is_no_crash_however_often);
    tcase_add_test(tests, a_journal_cut_anywhere_goes_on_to_the_same_results);
    ADD_LOOP(tests, a_folder_of_another_run_or_a_damaged_one_is_refused, refusals);
    tcase_add_test(tests, a_finished_folder_gives_no_second_verdict);
    tcase_add_test(tests, a_stop_is_no_crash_however_often);
    ADD_LOOP(tests, a_run_goes_on_only_with_the_same_driver, rebuilds);
    tcase_add_test(tests, a_driver_that_is_rebuilt_during_a_run_ends_it);
}
