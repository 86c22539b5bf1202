/* `ctsdiff bisect` loses nothing of the user's, however it ends. */
#include "support/driven.h"

#define HISTORY "pad 1; commit A 't1 wrong'; commit later 't2 pass'"
#define STATE "git rev-parse HEAD; git status --porcelain --branch; git stash list; cat \"$DRIVER\""

/* Its third build, that of a commit in the middle, waits until the file `go` exists. */
#define WAITING_BISECT                                                                             \
    "ctsdiff bisect ../red --against ../green --good good --format json --build 'sh make.sh; "     \
    "[ $(wc -l <../builds) != 3 ] || [ -e ../go ] || { echo $$ >../waits; exec sleep 600; }'"

static void assert_blames_a(const char *command)
{
    ck_assert_str_eq(culprits_of(json_of(in_repo(0, command))), "A: acme/t1\n");
}

static void interrupt(const char *signal, int status)
{
    in_repo(status, text_of(WAITING_BISECT " & until [ -s ../waits ]; do sleep 0.02; done\n"
                                           "kill -s %s $!; wait $!",
                            signal));
    in_repo(0, "while ps -o stat= -p $(cat ../waits) | grep -qv Z; do sleep 0.02; done; : >../go");
}

static const char *const starts[] = {
    "git switch -q --detach; echo mine >untracked",
    "git bisect start HEAD good --no-checkout; git switch -q --detach; git bisect log >../log",
    ("git worktree add -q ../tree; mv ../repo ../first; mv ../tree ../repo; cd ../first\n"
     "git worktree repair ../repo"),
};

START_TEST(the_checkout_and_its_build_end_as_they_began)
{
    make_history(HISTORY);
    in_repo(0, starts[_i]);
    const char *before = in_repo(0, STATE).out;
    assert_blames_a(BISECT "--format json");
    ck_assert_str_eq(in_repo(0, STATE).out, before);
    in_repo(0, "[ ! -e ../log ] || git bisect log | cmp - ../log");
}
END_TEST

START_TEST(work_in_progress_and_mistakes_are_refused)
{
    make_history(HISTORY);
    assert_contains(in_repo(2, BISECT "--bad good").err, "there is no commit after --good");
    assert_contains(in_repo(2, BISECT "--bad nowhere").err, "'nowhere' is no commit");
    assert_contains(in_repo(2, "echo mine >>lines/0; " BISECT).err,
                    "lines/0 has changes that are not committed");
    ck_assert_str_eq(read_file(scratch_path("repo/lines/0")), "mine\n");
    assert_contains(in_repo(2, "git stash -q; git revert -n HEAD~2; " BISECT).err, "in progress");
    assert_contains(in_scratch(2, "GIT_CEILING_DIRECTORIES=$PWD/.. " BISECT).err,
                    "runs in the driver's checkout");
    ck_assert_uint_eq(count_builds(), 0);
}
END_TEST

START_TEST(a_build_command_that_fails_is_not_held_against_the_next_call)
{
    make_history(HISTORY);
    const char *command = "ctsdiff bisect ../red --against ../green --good good --format json "
                          "--build 'test -e ../tool && sh make.sh'";
    assert_contains(in_repo(2, command).err, "cannot be tried: it does not build; see ");
    ck_assert_str_eq(in_repo(0, ": >../tool; git branch --show-current").out, "main\n");
    assert_blames_a(command);
}
END_TEST

START_TEST(after_a_stop_the_branch_is_back_and_the_same_command_goes_on)
{
    make_history(HISTORY);
    interrupt("TERM", 143);
    ck_assert_str_eq(in_repo(0, "git branch --show-current").out, "main\n");
    assert_blames_a(WAITING_BISECT);
    ck_assert_uint_eq(count_builds(), 6); /* both ends once, and the one that was cut off twice */
}
END_TEST

START_TEST(after_a_kill_the_store_in_the_checkout_is_read_from_the_branch)
{
    make_history(HISTORY "; ctsdiff baseline save acme@main ../green; commit store");
    const char *before = in_repo(0, STATE).out;
    interrupt("KILL", 137);
    in_repo(0, "test ! -e baselines; echo mine >>lines/0");
    const char *command = replaced(WAITING_BISECT, "../green", "acme@main");
    assert_contains(in_repo(2, command).err, "A bisection was killed here");
    in_repo(0, "git restore lines/0");
    assert_blames_a(command);
    ck_assert_str_eq(in_repo(0, STATE).out, before);
}
END_TEST

START_TEST(a_try_that_a_kill_cut_off_is_made_again)
{
    make_history(HISTORY);
    interrupt("KILL", 137);
    in_repo(0, "cd .git/ctsdiff-bisect/1; for try in */acme_t1-*-1; do : >$try/run.journal; done\n"
               "sed -i '2,$d' */acme_t1-*-2/run.journal");
    assert_blames_a(WAITING_BISECT);
}
END_TEST

START_TEST(a_commit_that_was_made_after_a_kill_is_not_left_behind)
{
    make_history(HISTORY);
    interrupt("KILL", 137);
    in_repo(0, "git commit -q --allow-empty -m mine");
    assert_blames_a(WAITING_BISECT " --bad main");
    ck_assert_str_eq(in_repo(0, "git show -s --format=%s").out, "mine\n");
}
END_TEST

START_TEST(what_stands_in_the_way_of_a_checkout_is_kept)
{
    make_history(
        "echo old >settings; commit tracked; git rm -q settings; commit untracked\n"
        "echo settings >.gitignore; echo 1 >version; commit A 't1 wrong'; echo mine >settings");
    const json_t *report =
        json_of(in_repo(0, "ctsdiff bisect ../red --against ../green --good good --format json "
                           "--build 'sh make.sh; "
                           "[ -e version ] || { echo made >version; echo edit >>lines/0; }'"));
    ck_assert_str_eq(culprits_of(report), "A: acme/t1\n");
    assert_contains(member_of(report, "warnings"), "set-aside");
    ck_assert_str_eq(in_repo(0, "cat settings version lines/0").out, "mine\n1\n");
    const char *kept = in_repo(0, "cat .git/ctsdiff-bisect/set-aside/*").out;
    assert_contains(kept, "+edit\n");
    assert_contains(kept, "made\n");
}
END_TEST

START_TEST(a_submodule_follows_each_commit_and_gets_its_branch_back)
{
    make_history("git init -q -b work part; (cd part; : >line; git add line; git commit -qm one)\n"
                 "git submodule -q add ./part part; sed -i 's,lines/\\*,& part/line,' make.sh\n"
                 "commit with-part; git tag -f good; pad 1\n"
                 "(cd part; echo 't1 wrong' >line; git commit -qam two); commit A; pad 1");
    assert_blames_a(BISECT "--format json");
    ck_assert_str_eq(in_repo(0, "git status --porcelain; git -C part branch --show-current").out,
                     "work\n");
}
END_TEST

void bisect_checkout_tests(TCase *tests)
{
    ADD_LOOP(tests, the_checkout_and_its_build_end_as_they_began, starts);
    tcase_add_test(tests, work_in_progress_and_mistakes_are_refused);
    tcase_add_test(tests, a_build_command_that_fails_is_not_held_against_the_next_call);
    tcase_add_test(tests, after_a_stop_the_branch_is_back_and_the_same_command_goes_on);
    tcase_add_test(tests, after_a_kill_the_store_in_the_checkout_is_read_from_the_branch);
    tcase_add_test(tests, a_try_that_a_kill_cut_off_is_made_again);
    tcase_add_test(tests, a_commit_that_was_made_after_a_kill_is_not_left_behind);
    tcase_add_test(tests, what_stands_in_the_way_of_a_checkout_is_kept);
    tcase_add_test(tests, a_submodule_follows_each_commit_and_gets_its_branch_back);
}
