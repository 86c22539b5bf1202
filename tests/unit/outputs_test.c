/* Nothing of the user's is lost to a report, a closed pipe, a kill or another command. */
#include "support/support.h"

#define LARGE "\"$ROOT/data/arginfo/unsigned-volatile.log\""

static const char *const clashes[] = {
    "ctsdiff parse logs/api.txt -o ./logs/api.txt",
    "ctsdiff parse logs -o logs/api.txt",
    "ln logs/api.txt hard.txt; ctsdiff parse logs -o hard.txt",
    "ln -s logs/api.txt soft.txt; ctsdiff diff logs logs -o other.json -o soft.txt",
    "ctsdiff parse - -o logs/api.txt <logs/api.txt",
    "ctsdiff diff logs logs --expectations known.csv -o known.csv",
    "ctsdiff parse logs --expectations known.csv -o known.csv",
    "ctsdiff parse logs --rules rules.txt -o rules.txt",
};

START_TEST(no_report_replaces_an_input)
{
    write_file("logs/api.txt", log_on("G1", "if:fail"));
    write_file("known.csv", "test,expect\nbasic/if,fail\n");
    write_file("rules.txt", "hw=%{actual}\n");
    const char *digest = "cat logs/* known.csv rules.txt baselines/a/* | cksum; ls other.json";
    const char *before =
        shell(text_of("ctsdiff baseline save a@1 logs >/dev/null; %s", digest)).out;
    struct result result = shell(clashes[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "would replace its own source");
    ck_assert_str_eq(shell(digest).out, before);
}
END_TEST

static const char *const writes_into_a_store[] = {
    "ctsdiff diff a@latest logs --format text -o baselines/a/1.jsonl",
    "ctsdiff history a --format json -o baselines/a/1.jsonl",
    "ctsdiff parse logs --format json -o baselines/a/2.jsonl",
    "ctsdiff parse logs -o baselines/a/expectations.csv",
    "ctsdiff matrix logs -o logs/../baselines/a/rules.txt",
    "ctsdiff parse logs --baselines elsewhere -o baselines/a/rules.txt",
    "ctsdiff parse logs -o known.csv",
    "ctsdiff parse logs -o baselines/b/rules.txt",
    "ln -s baselines/b/rules.txt link.txt; ctsdiff parse logs -o link.txt",
    "cp baselines/a/1.jsonl copy.json; ctsdiff parse logs -o copy.json",
};

START_TEST(no_report_replaces_a_file_of_the_store)
{
    write_file("logs/api.txt", log_on("G1", "if:fail"));
    write_file("known.csv", "test,expect\nbasic/if,fail\n");
    write_file("baselines/b/rules.txt", "hw=%{actual}\n");
    const char *digest = "cat known.csv baselines/*/* | cksum";
    const char *before = shell(text_of("ctsdiff baseline save a@1 logs >/dev/null; ln -s "
                                       "../../known.csv baselines/a/expectations.csv; %s",
                                       digest))
                             .out;
    struct result result = shell(writes_into_a_store[_i]);
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "belongs to a store of baselines");
    ck_assert_str_eq(shell(digest).out, before);
}
END_TEST

START_TEST(a_report_may_stand_beside_the_baselines)
{
    write_file("a.log", log_on("G1", "if:fail"));
    struct result result =
        shell("ctsdiff baseline save a@1 a.log && for twice in 1 2; do "
              "ctsdiff history a -o baselines/a/history.html -o rules.txt; done");
    ck_assert_msg(result.status == 0, "%s", result.err);
    assert_contains(read_file(scratch_path("rules.txt")), "basic/if");
}
END_TEST

START_TEST(a_closed_pipe_changes_neither_the_files_nor_the_verdict)
{
    write_file("r.json", "stale");
    struct result result = shell("{ ctsdiff diff \"$ROOT/data/arginfo/clean.log\" " LARGE
                                 " --format json -o - -o /dev/stdout -o r.json;"
                                 "  echo $? >status; } | head -c 1; cat status");
    ck_assert_str_eq(result.out, "{1\n");
    ck_assert_str_eq(result.err, "");
    assert_contains(read_file(scratch_path("r.json")), "ctsdiff-diff");
}
END_TEST

START_TEST(killed_reports_leave_no_litter)
{
    struct result result = shell(
        "mkdir out; for delay in 0.01 0.02 0.04 0.08; do"
        "  ctsdiff parse " LARGE " -o out/r.json -o out/r.xlsx & sleep $delay; kill -9 $!; wait;"
        "done 2>/dev/null; ctsdiff parse " LARGE " -o out/r.json -o out/r.xlsx; ls -A out");
    ck_assert_str_eq(result.out, "r.json\nr.xlsx\n");
}
END_TEST

/* A link to nothing is what a listing holds of a baseline that is removed before it is opened. */
START_TEST(a_baseline_that_vanishes_is_passed_over)
{
    write_file("a.log", log_on("G1", "if:fail"));
    struct result result = shell("ctsdiff baseline save a@1 a.log && ln -s gone "
                                 "baselines/a/2.jsonl && ctsdiff baseline list &&"
                                 "ctsdiff history a && ctsdiff diff a@latest a.log");
    ck_assert_msg(result.status == 0, "%s", result.err);
    assert_contains(result.out, "    1 tests     1 failing");
}
END_TEST

START_TEST(the_byte_limit_holds_for_baselines)
{
    ck_assert_int_eq(shell("ctsdiff baseline save a@1 " LARGE).status, 0);
    const char *const commands[] = {"parse a@1", "parse baselines/a/1.jsonl", "history a"};
    TABLE_EACH(const char *const, command, commands) {
        assert_contains(shell(text_of("ctsdiff %s --max-bytes 1K", *command)).err,
                        "raise it with --max-bytes");
    }
}
END_TEST

void outputs_tests(TCase *tests)
{
    ADD_LOOP(tests, no_report_replaces_an_input, clashes);
    ADD_LOOP(tests, no_report_replaces_a_file_of_the_store, writes_into_a_store);
    tcase_add_test(tests, a_report_may_stand_beside_the_baselines);
    tcase_add_test(tests, a_closed_pipe_changes_neither_the_files_nor_the_verdict);
    tcase_add_test(tests, killed_reports_leave_no_litter);
    tcase_add_test(tests, a_baseline_that_vanishes_is_passed_over);
    tcase_add_test(tests, the_byte_limit_holds_for_baselines);
}
