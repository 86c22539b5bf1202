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

void runner_board_tests(TCase *tests)
{
    ADD_LOOP(tests, a_lists_text_and_a_variable_stay_text, launchers);
    tcase_add_test(tests, words_after_the_host_stand_before_the_suite);
    tcase_add_test(tests, a_suites_end_on_a_board_is_its_own);
    ADD_LOOP(tests, a_lost_link_is_no_result_unless_the_board_went_down_twice, outages);
    tcase_add_test(tests, a_board_that_goes_silent_is_no_timeout);
}
