/* The real program: exit statuses, errors, files, and text that must stay text. */
#include "support/support.h"

#define OLD "\"$ROOT/data/runs/pocl-6.0\""
#define NEW "\"$ROOT/data/runs/pocl-7.1\""

static const char *const troubles[][2] = {
    {"", "no command given; see 'ctsdiff --help'"},
    {"dif a b", "unknown command 'dif'; see 'ctsdiff --help'"},
    {"diff good.log", "usage: ctsdiff diff OLD NEW...; see 'ctsdiff diff --help'"},
    {"parse good.log --partial", "unknown option --partial; see 'ctsdiff parse --help'"},
    {"diff - -", "standard input can be read only once"},
    {"parse missing.log", "missing.log: No such file or directory"},
    {"parse empty.log", "empty.log: the file is empty"},
    {"diff good.log prose.txt", "prose.txt: no CTS results or diagnostics in it"},
    {"parse nothing", "nothing: no file in it holds CTS results"},
    {"parse good.log -o no/such/r.csv", "no/such/r.csv: No such file or directory"},
    {"parse good.log -o a.csv -o no/such/r.json", "no/such/r.json: No such file or directory"},
    {"parse good.log -o good.log", "good.log: the report would replace its own source"},
    {"parse good.log >/dev/full", "standard output: No space left on device"},
    {"parse good.log --table cases",
     "unknown table 'cases'; choose from mismatches, tests, patterns, causes, precision"},
    {"parse good.log --max-line lots", "--max-line takes a number such as 500 or 64M, not 'lots'"},
    {"history acme --format list",
     "'list' is not a format of this command; choose from text, csv, json, markdown, html, xlsx"},
    {"baseline save acme good.log", "'acme' is not of the form DRIVER@REVISION"},
    {"baseline save acme@1 empty.log", "empty.log: the file is empty"},
    {"baseline save acme@latest good.log",
     "'latest' stands for the newest baseline; save under the real revision"},
};

START_TEST(trouble_is_one_line_and_status_2_and_leaves_nothing)
{
    write_file("good.log", log_of("if", "", "passed"));
    write_file("empty.log", "");
    write_file("prose.txt", "Nothing to see.\n");
    write_file("nothing/api.log", "");
    struct result result = shell(text_of("ctsdiff %s", troubles[_i][0]));
    ck_assert_str_eq(result.err, text_of("ctsdiff: %s\n", troubles[_i][1]));
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(shell("ls -A").out, "empty.log\ngood.log\nnothing\nprose.txt\n");
}
END_TEST

static const char *const commands[] = {
    "", "parse", "diff", "history", "baseline save", "baseline list", "baseline remove"};

START_TEST(every_command_has_help_with_examples)
{
    struct result result = shell(text_of("ctsdiff %s --help", commands[_i]));
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.out, text_of("Examples:\n  ctsdiff %s", commands[_i]));
}
END_TEST

START_TEST(one_call_writes_several_reports_and_still_gates)
{
    struct result result = shell("ctsdiff diff -o r.list " OLD " -o r.JSON " NEW " -o r.csv");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.out, "");
    assert_contains(result.err, "ctsdiff: FAIL: 1 regression");
    ck_assert_str_eq(read_file(scratch_path("r.list")),
                     "computeinfo/computeinfo\tregressed\tpass\tfail\n");
    assert_contains(read_file(scratch_path("r.JSON")), "\"regressed\": true");
    ck_assert_int_eq(shell("ctsdiff diff " OLD " " NEW " --fail-on none").status, 0);
    ck_assert_int_eq(shell("ctsdiff diff " NEW " " NEW " --fail-on drift").status, 0);
}
END_TEST

START_TEST(a_path_wins_over_a_baseline_of_the_same_spelling)
{
    write_file("acme@1", log_of("if", "", "FAILED"));
    ck_assert_str_eq(
        shell("ctsdiff baseline save acme@1 " NEW " >/dev/null; ctsdiff parse acme@1 --format list")
            .out,
        "basic/if\tfail\n");
}
END_TEST

static const char *const cells[][2] = {
    {"=cmd|' /C calc'!A0", "\"'=cmd|' /C calc'!A0\""},
    {"@SUM(A1)", "\"'@SUM(A1)\""},
    {"-1+1", "\"'-1+1\""},
    {"-inf", "\"'-inf\""},
    {"-1.5e-3", "\"-1.5e-3\""},
    {"-0x1p-3", "\"-0x1p-3\""},
    {"a,\"b\"", "\"a,\"\"b\"\"\""},
};

START_TEST(csv_cells_never_run_as_formulas)
{
    const struct run *run =
        parse_text(text_of(WRONG_TYPE("int", "%s", "global int* argument1"), cells[_i][0]));
    assert_contains(report_of((struct report){.run = run}, "csv").data,
                    text_of(",\"int\",%s,", cells[_i][1]));
}
END_TEST

START_TEST(names_from_a_file_cannot_drive_a_terminal_or_a_shell)
{
    const char *results = "{\"test_basic\": {\"-[4]\": {\"a;$(b)\\u001b[2J\": \"%s\"}}}";
    const struct diff *diff = diff_of(parse_text(replaced(results, "%s", "pass")),
                                      parse_text(replaced(results, "%s", "fail")));
    const char *text = report_of((struct report){.diff = diff}, "text").data;
    assert_contains(text, "  ./test_basic 'a;$(b)\\x1b[2J' '-[4]'\n");
    assert_lacks(text, "\x1b");
    assert_lacks(report_of((struct report){.diff = diff}, "list").data, "\x1b");
    assert_contains(report_of((struct report){.diff = diff, .colour = true}, "text").data,
                    "\x1b[1;31mRegressed (1)\x1b[0m");
}
END_TEST

void cli_tests(TCase *tests)
{
    ADD_LOOP(tests, trouble_is_one_line_and_status_2_and_leaves_nothing, troubles);
    ADD_LOOP(tests, every_command_has_help_with_examples, commands);
    tcase_add_test(tests, one_call_writes_several_reports_and_still_gates);
    tcase_add_test(tests, a_path_wins_over_a_baseline_of_the_same_spelling);
    ADD_LOOP(tests, csv_cells_never_run_as_formulas, cells);
    tcase_add_test(tests, names_from_a_file_cannot_drive_a_terminal_or_a_shell);
}
