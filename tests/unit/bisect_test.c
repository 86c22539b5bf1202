/* What `ctsdiff bisect` blames, in histories that could mislead it. */
#include "support/driven.h"

static const json_t *bisect(int status)
{
    return json_of(in_repo(status, BISECT "--format json"));
}

static const json_t *first_of(const json_t *object, const char *key)
{
    return json_array_get(json_object_get(object, key), 0);
}

static const char *subject_of(const char *hash)
{
    return in_repo(0, text_of("git show -s --format=%%s %s | tr -d '\\n'", hash)).out;
}

START_TEST(builds_are_shared_and_the_widest_culprit_comes_first)
{
    make_history(
        "pad 2; commit A 't1 crash'; pad 7\n"
        "commit B 't2 unmapped' 't3 mute' 't4 skip'; pad 3; commit C 't9 after t6'; pad 1");
    const json_t *report = bisect(0);
    ck_assert_str_eq(culprits_of(report), "B: acme/t2 acme/t3 acme/t4\nA: acme/t1\nC: acme/t9\n");
    ck_assert_uint_le(count_builds(), 13);
    ck_assert_str_eq(member_of(report, "builds"), text_of("%zu", count_builds()));
    ck_assert_uint_eq(strlen(member_of(first_of(report, "commits"), "causes")), CAUSE_ID_LENGTH);
}
END_TEST

static const struct history_case {
    const char *script;
    int status;
    const char *culprits;
} histories[] = {
    /* on a branch that was merged */
    {"git switch -qc side; pad 1; commit A 't1 wrong'; pad 1; git switch -q main; commit other\n"
     "git merge -q side -m merge; pad 1",
     0, "A: acme/t1\n"},
    /* in the merge alone */
    {"git switch -qc side; commit one; git switch -q main; commit other\n"
     "git merge -q side --no-commit; commit merge 't1 wrong'; pad 1",
     0, "merge: acme/t1\n"},
    /* beside commits that do not build, load no driver, or load another */
    {"commit A 't1 wrong'; commit X 'device none'; commit Y 'device Fallback'; commit Z broken\n"
     "git rm -q lines/10[345]; commit mended; pad 1",
     0, "A: acme/t1\n"},
    /* after another fault of the test that was fixed */
    {"commit old 't1 unmapped'; pad 3; commit fix 't1 pass'; commit A 't1 wrong'; pad 1", 0,
     "A: acme/t1\n"},
    /* before a commit that hides it behind another fault */
    {"commit A 't1 wrong'; commit hide 't1 crash'; pad 1; commit show 't1 wrong'", 0,
     "A: acme/t1\n"},
    /* a flake whose first tries fail, so that it looks steady */
    {"commit A 't1 but 4'; pad 3", 0, "A: acme/t1\n"},
    /* a flake whose first tries pass */
    {"commit A 't1 every 3'; echo 2 >../cts/acme/t1.starts", 0, "A: acme/t1\n"},
    /* after a commit at which the test fails once by chance */
    {"commit stray 't1 once 2'; pad 4; commit A 't1 wrong'; pad 2", 0, "A: acme/t1\n"},
    {"commit A 't1 wrong'; git tag -f good; pad 2", 1, "acme/t1: fails at --good too\n"},
};

START_TEST(the_first_bad_commit_is_found)
{
    make_history(histories[_i].script);
    ck_assert_str_eq(culprits_of(bisect(histories[_i].status)), histories[_i].culprits);
}
END_TEST

START_TEST(commits_that_do_not_build_are_reported_as_a_range)
{
    make_history("pad 1; commit X broken; commit A 't1 wrong'; git rm -q lines/102; commit mended");
    const json_t *report = bisect(1);
    ck_assert_str_eq(member_of(report, "commits"), "");
    const json_t *unresolved = first_of(report, "unresolved");
    assert_contains(member_of(unresolved, "why"), "it does not build; see ");
    ck_assert_str_eq(
        in_repo(0, text_of("git show -s --format=%%s %s | sort -f", member_of(unresolved, "range")))
            .out,
        "A\nmended\nX\n");
}
END_TEST

START_TEST(a_fault_that_changes_names_both_commits)
{
    make_history("pad 1; commit A 't1 unmapped'; pad 1; commit B 't1 wrong'");
    const json_t *report = bisect(0);
    ck_assert_str_eq(culprits_of(report), "A: acme/t1\n");
    const json_t *search = first_of(first_of(report, "commits"), "searches");
    assert_contains(member_of(search, "other_fault"), "CL_MAP_FAILURE");
    ck_assert_str_eq(subject_of(member_of(search, "fault_changed_at")), "B");
}
END_TEST

START_TEST(a_test_that_failed_in_the_baseline_is_searched_for_what_got_worse)
{
    make_history("commit old 't1 unmapped'; git tag -f good; sh make.sh; rm -r ../green\n"
                 "ctsdiff run ../cts/list.csv --logs ../green; pad 1; commit A 't1 wrong'; pad 1");
    ck_assert_str_eq(culprits_of(bisect(0)), "A: acme/t1\n");
}
END_TEST

START_TEST(a_test_that_the_run_excluded_is_never_started)
{
    make_history("commit A 't1 wrong'");
    write_file("known.csv", "test,expect\nacme/t2,exclude\n");
    in_scratch(0, "rm -r red; ctsdiff run cts/list.csv --logs red --expectations known.csv; "
                  ": >cts/acme/calls");
    const json_t *report = bisect(0);
    ck_assert_str_eq(culprits_of(report), "A: acme/t1\n");
    assert_contains(member_of(report, "warnings"), "did not start the test: 1");
    assert_lacks(read_file(scratch_path("cts/acme/calls")), "t2");
}
END_TEST

START_TEST(a_subject_stays_text)
{
    make_history("commit \"$(printf '`x` <img src=a> @all \\033[2J $(touch made)')\" 't1 wrong'");
    const char *text = in_repo(0, BISECT "-o - -o ../report.md 2>&1").out;
    assert_contains(text, " `x` <img src=a> @all \\x1b[2J $(touch made)\n  Broke 1 test.");
    assert_lacks(text, "\033");
    assert_contains(read_file(scratch_path("report.md")),
                    " `` `x` <img src=a> @all \\x1b[2J $(touch made) ``\n");
    in_repo(0, "test ! -e made");
}
END_TEST

void bisect_tests(TCase *tests)
{
    tcase_add_test(tests, builds_are_shared_and_the_widest_culprit_comes_first);
    ADD_LOOP(tests, the_first_bad_commit_is_found, histories);
    tcase_add_test(tests, commits_that_do_not_build_are_reported_as_a_range);
    tcase_add_test(tests, a_fault_that_changes_names_both_commits);
    tcase_add_test(tests, a_test_that_failed_in_the_baseline_is_searched_for_what_got_worse);
    tcase_add_test(tests, a_test_that_the_run_excluded_is_never_started);
    tcase_add_test(tests, a_subject_stays_text);
}
