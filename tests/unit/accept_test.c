#include "model/reading.h"
#include "support/support.h"

#define STORED "baselines/acme/main.jsonl"
#define GIT "git -c user.name=a -c user.email=a@example.org "

static void save(const char *results)
{
    write_file("old.log", log_on("G1", results));
    ck_assert_int_eq(
        shell("ctsdiff baseline save acme@main old.log && cp " STORED " before").status, 0);
}

static const char *stored_statuses(void)
{
    return statuses_of(parse_path(scratch_path(STORED)));
}

START_TEST(only_the_lines_of_the_named_test_change)
{
    save("if:fail loop:fail barrier:pass");
    write_file("new.log", log_on("G1", "if:pass loop:pass barrier:fail"));
    struct result result = shell("ctsdiff baseline accept acme@main new.log --only basic/loop;"
                                 "diff before " STORED " | grep '^[<>]' | cut -c1-18");
    ck_assert_str_eq(result.out,
                     "accepted into acme@main: 1 replaced, 0 added, 0 removed\n"
                     "< {\"test\": \"loop\",\n< {\"kind\": \"value\"\n> {\"test\": \"loop\",\n");
}
END_TEST

START_TEST(branches_that_accept_neighbouring_tests_merge)
{
    save("if:fail loop:pass barrier:fail");
    write_file("new.log", log_on("G1", "if:pass loop:fail barrier:pass"));
    struct result result =
        shell("git init -qb main && git add baselines && " GIT "commit -qm base &&"
              "for t in if loop barrier; do git checkout -qb $t main &&"
              "  ctsdiff baseline accept acme@main new.log --only basic/$t && " GIT
              "commit -qam $t || exit; done &&" GIT "merge if -m 1 && " GIT
              "merge loop -m 2 && ctsdiff diff acme@main new.log");
    ck_assert_msg(result.status == 0, "%s%s", result.out, result.err);
    ck_assert_str_eq(stored_statuses(), "basic/if pass\nbasic/loop fail\nbasic/barrier pass\n");
}
END_TEST

START_TEST(new_tests_suites_and_devices_are_added_in_place)
{
    save("loop:pass barrier:pass");
    write_file("new/1.log", log_on("G1", "if:fail loop:pass hostptr:pass barrier:pass"));
    write_file("new/2.log", log_on("G1", "atomic_add:fail atomic_sub:pass"));
    write_file("new/3.log", log_on("G2", "loop:fail"));
    ck_assert_str_eq(shell("ctsdiff baseline accept acme@main new --only '*' --any-device").out,
                     "accepted into acme@main: 2 replaced, 5 added, 0 removed\n");
    ck_assert_str_eq(stored_statuses(), statuses_of(parse_path(scratch_path("new"))));
    ck_assert_str_eq(shell("diff before " STORED " | grep -c '^<'").out, "0\n");
}
END_TEST

START_TEST(a_new_suite_goes_below_a_header_that_follows_a_blank_line)
{
    save("loop:pass");
    write_file(STORED, text_of("\n%s", read_file(scratch_path("before"))));
    write_file("new.log", log_on("G1", "atomic_add:fail"));
    ck_assert_int_eq(shell("ctsdiff baseline accept acme@main new.log --only 'atomics/*'").status,
                     0);
    ck_assert_str_eq(stored_statuses(), "atomics/atomic_add fail\nbasic/loop pass\n");
}
END_TEST

START_TEST(a_wildcard_removes_no_test_that_the_source_lacks)
{
    save("if:pass loop:fail barrier:pass");
    write_file("new.log", log_on("G1", "loop:pass"));
    assert_contains(shell("ctsdiff baseline accept acme@main new.log --only 'basic/*'").err,
                    "kept 2 that the source lacks");
    ck_assert_str_eq(stored_statuses(), "basic/if pass\nbasic/loop pass\nbasic/barrier pass\n");
    ck_assert_int_eq(shell("ctsdiff baseline accept acme@main new.log --only basic/if").status, 0);
    ck_assert_str_eq(stored_statuses(), "basic/loop pass\nbasic/barrier pass\n");
    ck_assert_int_eq(
        shell("ctsdiff baseline accept acme@main new.log --only 'basic/*' --force").status, 0);
    ck_assert_str_eq(stored_statuses(), "basic/loop pass\n");
}
END_TEST

START_TEST(one_device_s_logs_leave_the_other_s_result_alone)
{
    write_file("old/1.log", log_on("G1", "loop:fail"));
    write_file("old/2.log", log_on("G2", "loop:pass"));
    write_file("new.log", log_on("G1", "loop:pass"));
    ck_assert_int_eq(shell("ctsdiff baseline save acme@main old && ctsdiff baseline accept "
                           "acme@main new.log --only basic/loop")
                         .status,
                     0);
    ck_assert_str_eq(stored_statuses(), "basic[G1]/loop pass\nbasic[G2]/loop pass\n");
}
END_TEST

START_TEST(another_mode_or_device_is_refused)
{
    save("loop:fail");
    write_file("wimpy.log", text_of("*** Wimpy mode enabled ***\n%s", log_on("G1", "loop:pass")));
    write_file("other.log", log_on("G2", "loop:pass"));
    assert_contains(shell("ctsdiff baseline accept acme@main wimpy.log --only '*'").err,
                    "another wimpy mode");
    ck_assert_str_eq(stored_statuses(), "basic/loop fail\n");
    assert_contains(shell("ctsdiff baseline accept acme@main other.log --only '*'").err,
                    "'G2', a device that acme@main lacks");
    ck_assert_str_eq(stored_statuses(), "basic/loop fail\n");
}
END_TEST

static const char *const refusals[][2] = {
    {"acme@main new.log", "name the tests to accept with --only"},
    {"acme@nope new.log --only '*'", "no such baseline"},
    {"acme@main new.log --only basic/loop --only basic/lop", "basic/lop"},
    {"acme@main new.log --only 'basic/i*'", "has none of those tests"},
    {"acme@main new.log --only basic/if", "would be left with no test"},
};

START_TEST(a_refusal_leaves_the_baseline_alone)
{
    save("if:pass");
    write_file("new.log", log_on("G1", "loop:pass"));
    struct result result = shell(text_of("ctsdiff baseline accept %s", refusals[_i][0]));
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, refusals[_i][1]);
    ck_assert_str_eq(read_file(scratch_path(STORED)), read_file(scratch_path("before")));
}
END_TEST

START_TEST(accepts_at_one_time_are_all_kept)
{
    save("if:fail loop:fail barrier:fail hostptr:fail");
    write_file("new.log", log_on("G1", "if:pass loop:pass barrier:pass hostptr:pass"));
    (void)shell("for t in if loop barrier hostptr; do ctsdiff baseline accept acme@main new.log "
                "--only basic/$t & done; wait");
    assert_lacks(stored_statuses(), "fail");
}
END_TEST

START_TEST(a_version_1_baseline_is_migrated_whole)
{
    const char *fixture = "tests/fixtures/baselines/acme/format-1.jsonl";
    write_file(STORED, read_file(fixture));
    write_file("new.log", log_on("Acme G1", "geom_dot:pass"));
    assert_contains(shell("ctsdiff baseline accept acme@main new.log --only '*/geom_dot'").err,
                    "format version 2");
    const struct run *migrated = parse_path(scratch_path(STORED));
    ck_assert_str_eq(changes_of(diff_of(parse_path(fixture), migrated)),
                     "geometrics/geom_dot fixed\n");
    ck_assert_str_eq(test_named(migrated, "conversions")->rules->text, "1");
    ck_assert_str_eq(test_named(migrated, "geom_dot")->rules->text, text_of("%d", RULES_REVISION));
}
END_TEST

void accept_tests(TCase *tests)
{
    tcase_add_test(tests, only_the_lines_of_the_named_test_change);
    tcase_add_test(tests, branches_that_accept_neighbouring_tests_merge);
    tcase_add_test(tests, new_tests_suites_and_devices_are_added_in_place);
    tcase_add_test(tests, a_new_suite_goes_below_a_header_that_follows_a_blank_line);
    tcase_add_test(tests, a_wildcard_removes_no_test_that_the_source_lacks);
    tcase_add_test(tests, one_device_s_logs_leave_the_other_s_result_alone);
    tcase_add_test(tests, another_mode_or_device_is_refused);
    ADD_LOOP(tests, a_refusal_leaves_the_baseline_alone, refusals);
    tcase_add_test(tests, accepts_at_one_time_are_all_kept);
    tcase_add_test(tests, a_version_1_baseline_is_migrated_whole);
}
