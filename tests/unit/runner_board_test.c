/* `ctsdiff run` through launchers, and on boards. */
#include "support/fake_cts.h"

#define ON_BOARD "--launcher './ssh -p 22 board' "

/*
 * As ssh: the last word goes to a shell that starts elsewhere, with another environment, and a lost
 * link is status 255. tests/board/ssh.sh does the same with a real sshd.
 */
static void add_board(void)
{
    write_program("ssh",
                  "#!/bin/sh\n"
                  "[ -e \"$0.down\" ] && echo 'ssh: No route to host' >&2 && exit 255\n"
                  "echo \"$@\" >\"$0.words\"; for script; do :; done\n"
                  "case $script in *boot_id*) script=$(printf %s \"$script\" | sed "
                  "\"s|/proc/.*/boot_id|$0.boot|\") ;; esac\n"
                  "echo 'Welcome!'; cd /; env -i PATH=\"$PATH\" sh -c \"$script\" || exit 255\n");
    write_program("adb", read_file(scratch_path("ssh")));
    write_file("ssh.boot", "1\n");
}

static const char *const launchers[] = {"", "--launcher 'env A=1'", ON_BOARD,
                                        "--launcher './adb -s 1 shell'"};

START_TEST(a_lists_text_and_a_variable_stay_text)
{
    add_board();
    write_program("cts/own/check", "#!/bin/sh\necho \"$ACME|$CL_DEVICE_TYPE|$*\" >seen\n");
    set_list("Own,own/check ; touch made $(touch made) \"it's\"");
    shell(text_of("CL_DEVICE_TYPE=gpu " RUN "%s --env 'ACME=a $(touch made)'", launchers[_i]));
    ck_assert_str_eq(read_file(scratch_path("cts/own/seen")),
                     "a $(touch made)|gpu|; touch made $(touch made) it's\n");
    ck_assert_str_eq(shell("find . -name made").out, "");
}
END_TEST

START_TEST(words_after_the_host_stand_before_the_suite)
{
    add_board();
    write_program("cts/own/check", "#!/bin/sh\necho \"$ACME\" >seen\n");
    set_list("Own,own/check");
    shell(RUN "--launcher './ssh -i key board -p 22 ACME=new nice'");
    ck_assert_str_eq(read_file(scratch_path("cts/own/seen")), "new\n");
    assert_contains(read_file(scratch_path("ssh.words")),
                    "-i key -tt -o ConnectTimeout=30 -o ServerAliveInterval=30 board -p 22 exec");
    write_file("cts/own/setup", "export ACME=sourced\n");
    shell("rm -r out; " RUN "--launcher './ssh board . ./setup &&'");
    ck_assert_str_eq(read_file(scratch_path("cts/own/seen")), "sourced\n");
}
END_TEST

START_TEST(a_suites_end_on_a_board_is_its_own)
{
    add_board();
    add_basic("if crash,loop pass");
    write_program("cts/own/test_own", "#!/bin/sh\nprintf '\\036'\nexit 255\n");
    set_list(BASIC "\nOwn,own/test_own");
    expect(0, RUN ON_BOARD);
    const struct run *run = results("out");
    ck_assert_str_eq(test_named(run, "if")->message->text, "signal 11 (SIGSEGV)");
    ck_assert_int_eq(test_named(run, "loop")->status, STATUS_PASS);
    assert_contains(read_file(scratch_path("out/run.journal")),
                    "\"row\": 2, \"how\": \"exit\", \"code\": 255");
    ck_assert_str_eq(shell("grep -l -e Welcome -e ctsdiff -e Segm out/*.log").out, "");
}
END_TEST

static const char *const outages[][2] = {
    {"true", "basic/if pass\nbasic/loop pass\nbasic/barrier pass\n"},
    {"echo rebooted >>ssh.boot", "basic/if pass\nbasic/loop crash\nbasic/barrier pass\n"},
};

START_TEST(a_lost_link_is_no_result_unless_the_board_went_down_twice)
{
    add_board();
    add_basic("if pass,loop gate,barrier pass");
    for (int nth = 1; nth <= 2; nth++) {
        struct result result = when_it_hangs(ON_BOARD, "^loop", nth,
                                             "touch ssh.down; kill -s KILL $(ps -o ppid= -p $(tail "
                                             "-n 1 cts/basic/*.pids | cut -d ' ' -f 1))");
        ck_assert_int_eq(result.status, 2);
        assert_contains(result.err, "the link to the board was lost during basic/loop");
        assert_contains(expect(2, RUN ON_BOARD).err,
                        "cannot reach the board: ssh: No route to host");
        assert_contains(expect(2, "ctsdiff diff out out").err, "unfinished");
        expect(0, text_of("rm ssh.down; %s", outages[_i][0]));
    }
    expect(0, "touch cts/basic/test_basic.open; " RUN ON_BOARD);
    ck_assert_str_eq(statuses_of(results("out")), outages[_i][1]);
}
END_TEST

START_TEST(a_board_that_goes_silent_is_no_timeout)
{
    add_board();
    add_basic("loop hang");
    struct result result = when_it_hangs(ON_BOARD "--timeout 2", "^loop", 1, "touch ssh.down");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "lost during basic/loop");
}
END_TEST

#define FAULT "[ 812.2] panfrost 1800000.gpu: Unhandled Page fault in AS0 at VA 0x3A00000"

/* The suite waits in the middle of a line until the fault has been taken in. */
START_TEST(a_kernel_fault_is_a_record_of_the_running_test)
{
    write_program("cts/basic/test_basic",
                  "#!/bin/sh\n[ \"$1\" = --list ] && exec printf '\\tif\\n\\tloop\\n'\n"
                  "printf '" HEADER "if...\\nif passed\\nloop...\\nsize 1'; touch ../../in-loop\n"
                  "until grep -qs VA ../../out/run.kernel; do sleep 0.02; done\n"
                  "printf ' done\\nloop passed\\nPASSED sub-test.\\nPASSED 2 of 2 tests.\\n'\n");
    set_list(BASIC);
    write_file("dmesg", "until grep -qs 'size 1' out/*.log; do sleep 0.02; done\n"
                        "echo 'usb 1-1: ERROR: device not accepting address'; echo '" FAULT
                        "'; exec sleep 600\n");
    expect(0, RUN "--kernel-log 'sh dmesg'");
    const char *log = read_file(scratch_path("out/001-0001-basic.log"));
    assert_contains(log, "size 1 done\n" FAULT "\nloop passed\n");
    assert_lacks(log, "usb");
    assert_contains(read_file(scratch_path("out/run.kernel")), "usb 1-1");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run), "basic/if pass\nbasic/loop pass\n");
    ck_assert_str_eq(mismatches_of(run), "loop||diagnostic|Linux kernel|GPU page fault||\n");
}
END_TEST

START_TEST(a_kernel_log_that_ends_stops_the_run)
{
    add_basic("loop hang");
    const char *said = expect(2, RUN "--kernel-log 'echo Operation not permitted'").err;
    assert_contains(said, "it has ended: Operation not permitted");
    said = expect(2, "rm -r out; " RUN
                     "--kernel-log 'until [ -s cts/basic/test_basic.pids ]; do sleep 0.02; done'")
               .err;
    assert_contains(said, "it has ended");
    assert_contains(expect(2, "ctsdiff diff out out").err, "unfinished");
}
END_TEST

START_TEST(an_excluded_test_is_never_started)
{
    add_conversions("");
    add_suite("basic", "if pass,loop pass");
    set_list(BASIC "\nConversions,conversions/test_conversions");
    expect(0, "ctsdiff run cts/list.csv --logs old && rm cts/*/*.ran");
    write_file("known.csv", "test,expect,reason,until\nbasic/l*,Exclude,takes the board down,\n"
                            "conversions/*,exclude,,\nbasic/if,exclude,,2020-01-01\n");
    assert_contains(expect(0, RUN "--against old --expectations known.csv").err,
                    "Basic: 1 passed, 1 excluded");
    ck_assert_str_eq(shell("cat cts/*/*.ran").out, "if\n");
    const struct run *run = results("out");
    ck_assert_str_eq(statuses_of(run),
                     "basic/if pass\nbasic/loop skip\nconversions/conversions skip\n");
    ck_assert_str_eq(test_named(run, "loop")->message->text, "excluded: takes the board down");
    ck_assert_str_eq(row_states("cts/list.csv out"), "incomplete incomplete\n");
    expect(1, "ctsdiff diff old out");
}
END_TEST

START_TEST(a_test_may_be_excluded_before_the_run_goes_on)
{
    add_basic("if pass,loop hang,barrier pass");
    interrupt("", "KILL", 1);
    write_file("known.csv", "test,expect\nbasic/loop,exclude\n");
    expect(0, RUN "--expectations known.csv");
    ck_assert_str_eq(noted("basic", "ran"), "if\nloop\nbarrier\n");
    ck_assert_int_eq(test_named(results("out"), "loop")->status, STATUS_SKIP);
}
END_TEST

void runner_board_tests(TCase *tests)
{
    ADD_LOOP(tests, a_lists_text_and_a_variable_stay_text, launchers);
    tcase_add_test(tests, words_after_the_host_stand_before_the_suite);
    tcase_add_test(tests, a_suites_end_on_a_board_is_its_own);
    ADD_LOOP(tests, a_lost_link_is_no_result_unless_the_board_went_down_twice, outages);
    tcase_add_test(tests, a_board_that_goes_silent_is_no_timeout);
    tcase_add_test(tests, a_kernel_fault_is_a_record_of_the_running_test);
    tcase_add_test(tests, a_kernel_log_that_ends_stops_the_run);
    tcase_add_test(tests, an_excluded_test_is_never_started);
    tcase_add_test(tests, a_test_may_be_excluded_before_the_run_goes_on);
}
