#include "report/xlsx/xlsx.h"
#include "support/support.h"

#include <archive.h>
#include <archive_entry.h>

/* The text of one file in the workbook, which must be well formed; NULL if there is none. */
static const char *part_of(struct span workbook, const char *name)
{
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    ck_assert_int_eq(archive_read_open_memory(zip, workbook.data, workbook.length), ARCHIVE_OK);
    struct archive_entry *entry = NULL;
    char *text = NULL;
    while (!text && archive_read_next_header(zip, &entry) == ARCHIVE_OK) {
        if (strcmp(archive_entry_pathname(entry), name) == 0) {
            size_t size = (size_t)archive_entry_size(entry);
            text = keep(g_malloc0(size + 1), g_free);
            ck_assert_int_eq(archive_read_data(zip, text, size), (la_ssize_t)size);
        }
    }
    archive_read_free(zip);
    if (text) {
        static const GMarkupParser nothing = {0};
        g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&nothing, 0, NULL, NULL);
        ck_assert(g_markup_parse_context_parse(xml, text, -1, NULL));
        ck_assert(g_markup_parse_context_end_parse(xml, NULL));
    }
    return text;
}

static const char *sheet_of(struct span workbook, int number)
{
    const char *sheet = part_of(workbook, text_of("xl/worksheets/sheet%d.xml", number));
    ck_assert_ptr_nonnull(sheet);
    return sheet;
}

/* The first group of every match, each followed by a bar. */
static const char *all_of(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *found = g_string_new(NULL);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_string_append_printf(found, "%s|", group);
    }
    return keep(g_string_free(found, FALSE), g_free);
}

static const char *sheet_names(struct span workbook)
{
    return all_of(part_of(workbook, "xl/workbook.xml"), "<sheet name=\"([^\"]*)\"");
}

static const char *sheet_named(struct span workbook, const char *name)
{
    g_auto(GStrv) names = g_strsplit(sheet_names(workbook), "|", -1);
    for (int index = 0; names[index]; index++) {
        if (strcmp(names[index], name) == 0) {
            return sheet_of(workbook, index + 1);
        }
    }
    ck_abort_msg("no sheet %s in %s", name, sheet_names(workbook));
}

/* Its texts, and its numbers marked with #, each followed by a bar; a line for each row. */
static const char *cells_of(const char *sheet)
{
    g_autoptr(GRegex) tag = g_regex_new("<[^>]*>", 0, 0, NULL);
    g_autoptr(GString) text = g_string_new(strstr(sheet, "<sheetData>"));
    g_string_truncate(text, (size_t)(strstr(text->str, "</sheetData>") - text->str));
    g_string_replace(text, "<v>", "#", 0);
    g_string_replace(text, "</c>", "|", 0);
    g_string_replace(text, "</row>", "\n", 0);
    return keep(g_regex_replace_literal(tag, text->str, -1, 0, "", 0, NULL), g_free);
}

static struct span workbook_from(const char *arguments)
{
    struct result result = shell(text_of("ctsdiff %s -o r.xlsx", arguments));
    ck_assert_msg(result.status < 2, "%s", result.err);
    return read_bytes(scratch_path("r.xlsx"));
}

static const char *column_of(const char *sheet, char column)
{
    return all_of(sheet, text_of("<c r=\"%c\\d+\"[^>]*><is><t[^>]*>([^<]*)</t>", column));
}

static const struct run *run_with_value(const char *actual)
{
    return parse_text(log_of("get_kernel_arg_info",
                             text_of(WRONG_TYPE("int", "%s", "global int* a"), actual), "FAILED"));
}

static const char *cell_for(const char *actual)
{
    const char *sheet =
        sheet_of(report_of((struct report){.run = run_with_value(actual)}, "xlsx"), 3);
    assert_lacks(sheet, "<f>");
    return column_of(sheet, 'F') + strlen("actual|");
}

static struct span sample_workbook(void)
{
    const struct diff *diff =
        diff_of(parse_path("data/runs/pocl-6.0"), parse_path("data/runs/pocl-7.1"));
    return report_of((struct report){.diff = diff}, "xlsx");
}

START_TEST(a_run_has_its_sheets_and_counts_are_numbers)
{
    struct span workbook = report_of((struct report){.run = run_with_value("1")}, "xlsx");
    ck_assert_str_eq(sheet_names(workbook),
                     "Summary|Patterns|Mismatches|Tests|Causes|Suites|Rows to paste|Rerun|");
    assert_contains(sheet_of(workbook, 1), "1 test: 1 fail; 1 mismatch in 1 pattern");
    ck_assert_str_eq(all_of(sheet_of(workbook, 2), "<c r=\"B2\" s=\"\\d+\"><v>([^<]*)"), "1|");
}
END_TEST

START_TEST(a_diff_lists_its_changes_and_every_test)
{
    struct span workbook = sample_workbook();
    ck_assert_str_eq(sheet_names(workbook), "Summary|Changes|Patterns|Mismatches|Tests|Causes|"
                                            "Precision|Suites|Rows to paste|Rerun|Warnings|");
    assert_contains(sheet_of(workbook, 1), "FAIL: 1 regression");
    assert_contains(column_of(sheet_of(workbook, 2), 'A'), "change|regressed|fixed|");
    size_t tests = run_totals(parse_path("data/runs/pocl-7.1")).tests;
    assert_contains(sheet_of(workbook, 5), text_of("<autoFilter ref=\"A1:Y%zu\"/>", tests + 1));
    for (int sheet = 2; sheet <= 6; sheet++) {
        assert_contains(sheet_of(workbook, sheet), "topLeftCell=\"A2\"");
        assert_contains(sheet_of(workbook, sheet), "state=\"frozen\"");
        assert_contains(sheet_of(workbook, sheet), "customWidth");
    }
}
END_TEST

START_TEST(a_cause_has_a_row_and_only_a_web_address_is_a_link)
{
    write_file("run.log", log_on("G1", "if:fail loop:fail"));
    write_file("known.csv", "test,expect,link\nbasic/if,fail,https://bugs.example/1\nbasic/"
                            "loop,fail,external:c:/a.exe\n");
    ck_assert_int_eq(shell("ctsdiff parse run.log --expectations known.csv -o r.xlsx").status, 0);
    struct span workbook = read_bytes(scratch_path("r.xlsx"));
    ck_assert_str_eq(
        all_of(part_of(workbook, "xl/worksheets/_rels/sheet4.xml.rels"), "Target=\"([^\"]*)"),
        "https://bugs.example/1|");
    assert_contains(sheet_of(workbook, 4), "external:c:/a.exe");
    assert_contains(column_of(sheet_of(workbook, 5), 'G'), "|basic/if: expected 7, got 9|");
}
END_TEST

START_TEST(the_first_sheet_is_one_page_of_counts_causes_and_a_chart)
{
    write_file("old.log", log_on("G1", "if:pass loop:pass constant:fail barrier:pass"));
    write_file("new.log", log_on("G1", "if:fail loop:fail constant:pass"));
    write_file("known.csv",
               "test,expect,reason,link\nbasic/if,fail,adds two,https://bugs.example/1\n");
    struct span workbook = workbook_from("diff old.log new.log --expectations known.csv");
    const char *sheet = sheet_of(workbook, 1);
    assert_contains(cells_of(sheet), "\nFAIL: 2 regressions|\n");
    assert_contains(cells_of(sheet), "\nsource|old.log|new.log|\ndevice|G1|G1|\n");
    assert_contains(
        cells_of(sheet),
        "\nSuite|Old passing|New passing|Old failing|New "
        "failing|Regressions|Fixed|\nbasic|#3|#1|#1|#2|#2|#1|\nTotal|#3|#1|#1|#2|#2|#1|\n");
    assert_contains(cells_of(sheet), "no longer run all their cases|#1|\n");
    assert_contains(sheet, "fitToPage=\"1\"");
    assert_lacks(sheet, "fitToHeight");
    ck_assert_str_eq(
        all_of(part_of(workbook, "xl/charts/chart1.xml"), "<c:val><c:numRef><c:f>([^<]*)"),
        "Summary!$D$12|Summary!$E$12|");
}
END_TEST

START_TEST(a_cause_on_the_first_sheet_leads_to_its_issue)
{
    write_file("known.csv",
               "test,expect,reason,link\nhalf/*,fail,two bits,https://bugs.example/1\n");
    struct span workbook =
        workbook_from("parse \"$ROOT/data/runs/pocl-7.1-faulty\" --expectations known.csv");
    assert_contains(
        cells_of(sheet_of(workbook, 1)),
        "\nbits 0x1004 flipped|#4|6fe31457|known failure: two bits; not for 2 tests|\n");
    assert_contains(part_of(workbook, "xl/worksheets/_rels/sheet1.xml.rels"),
                    "Target=\"https://bugs.example/1\"");
}
END_TEST

START_TEST(the_first_sheet_counts_tests_without_evidence_as_the_text_does)
{
    write_file("basic.log",
               text_of("%s%s", log_of("if", "", "FAILED"),
                       log_of("loop",
                              "ERROR: clFinish failed! (CL_OUT_OF_RESOURCES from t.cpp:1)\n"
                              "ERROR: Data sample 3 did not validate! Expected 7015, got 91\n",
                              "FAILED")));
    assert_contains(shell("ctsdiff parse basic.log").out, "1 shows no evidence");
    assert_contains(cells_of(sheet_of(workbook_from("parse basic.log"), 1)), "no known issue|#1|");
}
END_TEST

START_TEST(suites_without_room_on_the_first_sheet_share_a_row)
{
    const char *cells = cells_of(sheet_of(sample_workbook(), 1));
    assert_contains(cells, "|Fixed|\ncomputeinfo|");
    assert_contains(cells, "\n6 other suites|");
    assert_contains(cells, "\nTotal|#245|#247|#11|#10|#1|#1|\n");
}
END_TEST

START_TEST(values_are_in_view_and_empty_columns_are_hidden)
{
    g_autofree char *value = g_strnfill(100, 'w');
    const char *lines = text_of(WRONG_TYPE("e%s", "%s", "global int* a"), value, value);
    const char *sheet = sheet_named(
        report_of((struct report){.run = parse_text(log_of(value, lines, "FAILED"))}, "xlsx"),
        "Mismatches");
    ck_assert(g_str_has_prefix(cells_of(sheet), "suite|args|test|case|expected|actual|"));
    ck_assert(g_str_has_prefix(all_of(sheet, "<col min=\"(\\d+)\"[^>]*hidden"), "2|4|"));
    g_auto(GStrv) widths =
        g_strsplit(all_of(sheet, "<col [^>]*width=\"(\\d+)[.\\d]*\" custom"), "|", -1);
    double total = 0;
    for (size_t shown = 0; shown < 4; shown++) {
        total += g_ascii_strtod(widths[shown], NULL);
    }
    ck_assert_double_le(total, 160);
}
END_TEST

START_TEST(precision_has_old_and_new_errors_as_numbers)
{
    assert_contains(cells_of(sheet_named(sample_workbook(), "Precision")),
                    "\nbruteforce|atan2|fp64|#6|pass|#1.37|#0.228333333333333|pass|#1.44|#0.24|");
}
END_TEST

static const char *const files_to_paste_into[] = {"", "test;expect;cause;reason\n",
                                                  "reason\ttest\texpect\tcause\n"};

/* Copying gives a line for each row, with tabs between its cells. The last column is not copied. */
START_TEST(rows_to_paste_make_their_tests_known_issues)
{
    const char *option = *files_to_paste_into[_i] ? "--expectations known.csv" : "";
    const char *diff =
        "diff \"$ROOT/data/runs/pocl-7.1\" \"$ROOT/data/runs/pocl-7.1-faulty\" --partial";
    write_file("known.csv", files_to_paste_into[_i]);
    const char *cells =
        cells_of(sheet_named(workbook_from(text_of("%s %s", diff, option)), "Rows to paste"));
    g_autoptr(GRegex) id = g_regex_new("(\\|[0-9a-f]{8})?\\|$", G_REGEX_MULTILINE, 0, NULL);
    char *lines =
        keep(g_regex_replace_literal(id, strchr(cells, '\n') + 1, -1, 0, "", 0, NULL), g_free);
    write_file("known.csv",
               text_of("%s%s", files_to_paste_into[_i], g_strdelimit(lines, "|", '\t')));
    ck_assert_int_eq(shell(text_of("ctsdiff %s --expectations known.csv", diff)).status, 0);
}
END_TEST

START_TEST(a_history_lists_what_each_revision_broke_and_fixed)
{
    const char *const results[] = {"if:pass loop:fail", "if:fail loop:fail", "if:pass loop:pass"};
    for (size_t day = 1; day <= G_N_ELEMENTS(results); day++) {
        write_file("run.log", log_on("G1", results[day - 1]));
        ck_assert_int_eq(
            shell(text_of("ctsdiff baseline save a@r%zu run.log --date 2026-01-0%zu", day, day))
                .status,
            0);
    }
    struct span workbook = workbook_from("history a");
    ck_assert_str_eq(sheet_names(workbook), "Summary|Changes|Revisions|History|");
    assert_contains(cells_of(sheet_of(workbook, 1)),
                    "Broke|Fixed|\nr1|#1|#1|#0|#0|\nr2|#0|#2|#1|#0|\nr3|#2|#0|#0|#2|\n");
    ck_assert_str_eq(column_of(sheet_of(workbook, 2), 'B'), "change|fixed|fixed|broke|");
    assert_contains(cells_of(sheet_of(workbook, 2)), "\nr2|broke|basic|if|pass|fail|r1|r3|");
    assert_contains(shell("ctsdiff history a --format json").out,
                    "\"broke\": [], \"fixed\": [\"basic/if\", \"basic/loop\"]");
    assert_contains(shell("ctsdiff history a --format markdown").out,
                    "1 broke\n  - `broke`: `basic/if`\n");
}
END_TEST

START_TEST(statuses_have_colours_of_their_own)
{
    const char *changes = sheet_of(sample_workbook(), 2);
    const char *name = all_of(changes, "<c r=\"D2\" s=\"(\\d+)\"");
    const char *pass = all_of(changes, "<c r=\"E2\" s=\"(\\d+)\"");
    const char *failure = all_of(changes, "<c r=\"F2\" s=\"(\\d+)\"");
    ck_assert_str_ne(pass, failure);
    ck_assert_str_ne(pass, name);
    ck_assert_str_ne(failure, name);
}
END_TEST

static const char *const values[][2] = {
    {"0x1p-3", "0x1p-3"},
    {"1e5", "1e5"},
    {"007", "007"},
    {"=1+1", "=1+1"},
    {"<r>&</r>", "&lt;r&gt;&amp;&lt;/r&gt;"},
    {"a\x01z", "a\\x01z"},
    {"a\xef\xbf\xbe\xef\xbf\xbfz", "a\\ufffe\\uffffz"},
    {"a\xffz", "a\xef\xbf\xbdz"},
    {"a_x0041_", "a_x005F_x0041_"},
    {"size_x", "size_x"},
};

START_TEST(a_value_stays_text)
{
    ck_assert_str_eq(cell_for(values[_i][0]), text_of("%s|", values[_i][1]));
}
END_TEST

static const struct long_value {
    const char *piece;
    size_t count;
    glong units;
    bool cut;
} long_values[] = {
    {"w", 32767, 32767, false},        {"w", 32768, 32767, true},
    {"\xc3\xa9", 32767, 32767, false}, {"\xf0\x9f\x98\x80", 20000, 32767, true},
    {"w\x01", 20000, 32767, true},
};

START_TEST(a_cell_is_cut_at_the_limit_of_excel)
{
    g_autoptr(GString) value = g_string_new(NULL);
    for (size_t index = 0; index < long_values[_i].count; index++) {
        g_string_append(value, long_values[_i].piece);
    }
    /* The parser cuts long lines, but nothing cuts the reason of an expectation. */
    struct expectation row = {.glob = (char[]){"*"}, .reason = value->str, .link = (char[]){""}};
    struct expectations known = {.file = (char[]){"known.csv"}, .rows = {&row, 1, 1}};
    const struct diff *diff =
        diff_with(parse_text(log_of("get_kernel_arg_info", "", "passed")), run_with_value("1"),
                  (struct diff_options){.fail_on = CHANGES_THAT_GATE, .expectations = &known});
    const char *changes = sheet_of(report_of((struct report){.diff = diff}, "xlsx"), 2);
    const char *cell = column_of(changes, 'I') + strlen("reason|");
    glong units = 0;
    g_free(g_utf8_to_utf16(cell, (glong)strlen(cell) - 1, NULL, &units, NULL));
    ck_assert_int_eq(units, long_values[_i].units);
    ck_assert_int_eq(g_str_has_suffix(cell, "...|"), long_values[_i].cut);
}
END_TEST

static struct span workbook_of_five(uint32_t rows_per_sheet)
{
    const char *lines = "";
    for (int index = 1; index <= 5; index++) {
        lines = text_of("%s" WRONG_TYPE("int", "v%d", "global t%d* a"), lines, index, index);
    }
    struct report report = {.run = parse_text(log_of("get_kernel_arg_info", lines, "FAILED"))};
    FILE *file = fopen(scratch_path("five.xlsx"), "w");
    struct output output = output_make(file, "five.xlsx");
    g_autoptr(owned_view) view = view_new(&report);
    ck_assert(xlsx_write(view, rows_per_sheet, &output, NULL) && output_finish(&output, NULL));
    ck_assert_int_eq(fclose(file), 0);
    return read_bytes(scratch_path("five.xlsx"));
}

START_TEST(rows_past_the_limit_continue_on_another_sheet)
{
    ck_assert_str_eq(sheet_names(workbook_of_five(8)),
                     "Summary|Patterns|Mismatches|Tests|Causes|Suites|Rows to paste|Rerun|");
    struct span workbook = workbook_of_five(4);
    ck_assert_str_eq(sheet_names(workbook),
                     "Summary|Patterns|Patterns 2|Mismatches|Mismatches "
                     "2|Tests|Causes|Causes 2|Suites|Rows to paste|Rows to paste 2|Rerun|");
    ck_assert_str_eq(column_of(sheet_of(workbook, 4), 'F'), "actual|v1|v2|v3|");
    ck_assert_str_eq(column_of(sheet_of(workbook, 5), 'F'), "actual|v4|v5|");
    assert_contains(sheet_of(workbook, 5), "<autoFilter ref=\"A1:V3\"/>");
}
END_TEST

START_TEST(the_bytes_do_not_depend_on_time_or_destination)
{
    struct result result =
        shell("mkdir tmp && export TMPDIR=$PWD/tmp log=$ROOT/data/arginfo/unsigned.log &&"
              "ctsdiff parse \"$log\" -o a.xlsx &&"
              "TZ=UTC-9 ctsdiff parse \"$log\" --format xlsx | cmp - a.xlsx &&"
              "rmdir tmp");
    ck_assert_msg(result.status == 0, "%s%s", result.out, result.err);
    assert_contains(part_of(read_bytes(scratch_path("a.xlsx")), "docProps/core.xml"),
                    ">2000-01-01T00:00:00Z<");
}
END_TEST

/* At 100 blocks the sheets are cut but their zip fits, which the library takes for success. */
static const char *const obstacles[] = {"export TMPDIR=missing", "ulimit -f 1", "ulimit -f 100",
                                        "ulimit -n 5", "ulimit -n 7"};

START_TEST(a_failure_is_named_and_leaves_nothing)
{
    struct result result =
        shell(text_of("mkdir tmp; export TMPDIR=tmp; %s;"
                      "ctsdiff parse \"$ROOT/data/arginfo/unsigned.log\" -o tmp/a.xlsx",
                      obstacles[_i]));
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "tmp/a.xlsx: cannot build the workbook in ");
    ck_assert_str_eq(shell("ls -A tmp").out, "");
}
END_TEST

void xlsx_tests(TCase *tests)
{
    tcase_add_test(tests, a_run_has_its_sheets_and_counts_are_numbers);
    tcase_add_test(tests, a_diff_lists_its_changes_and_every_test);
    tcase_add_test(tests, a_cause_has_a_row_and_only_a_web_address_is_a_link);
    tcase_add_test(tests, the_first_sheet_is_one_page_of_counts_causes_and_a_chart);
    tcase_add_test(tests, a_cause_on_the_first_sheet_leads_to_its_issue);
    tcase_add_test(tests, the_first_sheet_counts_tests_without_evidence_as_the_text_does);
    tcase_add_test(tests, suites_without_room_on_the_first_sheet_share_a_row);
    tcase_add_test(tests, values_are_in_view_and_empty_columns_are_hidden);
    tcase_add_test(tests, precision_has_old_and_new_errors_as_numbers);
    ADD_LOOP(tests, rows_to_paste_make_their_tests_known_issues, files_to_paste_into);
    tcase_add_test(tests, a_history_lists_what_each_revision_broke_and_fixed);
    tcase_add_test(tests, statuses_have_colours_of_their_own);
    ADD_LOOP(tests, a_value_stays_text, values);
    ADD_LOOP(tests, a_cell_is_cut_at_the_limit_of_excel, long_values);
    tcase_add_test(tests, rows_past_the_limit_continue_on_another_sheet);
    tcase_add_test(tests, the_bytes_do_not_depend_on_time_or_destination);
    ADD_LOOP(tests, a_failure_is_named_and_leaves_nothing, obstacles);
}
