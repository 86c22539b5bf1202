/* The tables that CSV, JSON, the spreadsheet and the page share, and a matrix's reports. */
#include "support/support.h"
#include "view/table.h"

static const struct run *math_failure(void)
{
    return parse_text(log_of("hypot",
                             "  1: hypot fp32     ..\nERROR: hypot4: 2048.500000 ulp error at "
                             "{0x1.8p+1 (0x40400000), 0x1p+2 (0x40800000)}: "
                             "*0x1.4p+2 vs. 0x1.5p+2 (0x40a80000) at index: 12\n",
                             "FAILED"));
}

static const struct matrix *matrix_of(const char *const *results, size_t count)
{
    const struct run **runs = keep(g_new(const struct run *, count), g_free);
    for (size_t index = 0; index < count; index++) {
        runs[index] = parse_named(text_of("d%zu.log", index), span_of(results[index]));
    }
    return keep(matrix_new(runs, count, NULL, NULL), (GDestroyNotify)matrix_free);
}

static void check_cells(void *state, const struct row *row)
{
    const struct table *table = state;
    for (size_t index = 0; index < row->count; index++) {
        if (!row->cells[index].text.data) {
            ck_abort_msg("nothing is put into %s of %s", (const char *)table->columns->pdata[index],
                         table->plan->title);
        }
    }
}

static void check_table(struct table table)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < table.columns->len; index++) {
        ck_assert(g_hash_table_add(names, table.columns->pdata[index]));
    }
    table_walk(&table, check_cells, &table);
    table_release(&table);
}

START_TEST(every_row_has_a_cell_for_each_column_of_its_own_name)
{
    const struct run *run = parse_path("data/runs/pocl-7.1");
    const char *const logs[] = {log_on("G1", "if:fail"), log_on("G1", "if:pass")};
    const struct report reports[] = {{.run = run},
                                     {.diff = diff_of(parse_path("data/runs/pocl-6.0"), run)},
                                     {.matrix = matrix_of(logs, 2)}};
    TABLE_EACH(const struct report, report, reports) {
        g_autoptr(owned_view) view = view_new(report);
        for (enum report_table which = TABLE_MISMATCHES; which <= TABLE_OVERVIEW; which++) {
            check_table(table_make(view, which, FOR_CSV));
        }
        for (const struct table_plan *const *plan = table_plans_of_workbook(view); *plan; plan++) {
            check_table(table_of_plan(view, *plan, FOR_SHEET));
            if ((*plan)->json_columns) {
                check_table(table_of_plan(view, *plan, FOR_JSON));
            }
        }
    }
}
END_TEST

static void list_numbers(void *state, const struct row *row)
{
    for (const struct cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (cell->type == CELL_NUMBER) {
            g_string_append_printf(state, "%g ", cell_number(cell));
        }
    }
}

START_TEST(input_error_index_and_width_are_numbers)
{
    g_autoptr(owned_view) view = view_new(&(struct report){.run = math_failure()});
    g_auto(owned_table) table = table_make(view, TABLE_MISMATCHES, FOR_CSV);
    g_autoptr(GString) numbers = g_string_new(NULL);
    table_walk(&table, list_numbers, numbers);
    ck_assert_str_eq(numbers->str, "3 2048.5 12 4 ");
}
END_TEST

START_TEST(a_diff_names_the_tests_of_each_pattern)
{
    const struct diff *diff = diff_of(parse_text(log_on("G1", "if:fail loop:pass")),
                                      parse_text(log_on("G1", "if:fail loop:fail")));
    assert_contains(report_of((struct report){.diff = diff, .table = TABLE_PATTERNS}, "csv").data,
                    ",1,2,2,\"basic/if, basic/loop\"\r\n");
}
END_TEST

START_TEST(only_a_web_address_becomes_a_link)
{
    write_file("run.log", log_on("G1", "if:fail loop:fail"));
    write_file("known.csv", "test,expect,link\nbasic/if,fail,https://bugs.example/1)[x](y\nbasic/"
                            "loop,fail,javascript:alert(1)\n");
    const char *markdown =
        shell("ctsdiff parse run.log --expectations known.csv --format markdown").out;
    assert_contains(markdown, "([issue](https://bugs.example/1%29%5Bx%5D%28y))");
    assert_lacks(markdown, "](javascript");
    assert_contains(shell("ctsdiff parse run.log --expectations known.csv --format json").out,
                    "\"link\": \"javascript:alert(1)\"");
}
END_TEST

START_TEST(a_golden_file_refuses_two_devices)
{
    write_file("run/a.log", log_on("G1", "if:fail"));
    write_file("run/b.log", log_on("G2", "if:pass"));
    struct result result = shell("ctsdiff parse run --format khronos");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "basic/if has several");
}
END_TEST

START_TEST(a_json_report_of_two_devices_reads_back_as_the_same_run)
{
    write_file("run/a.log", log_on("G1", "if:fail loop:pass"));
    write_file("run/b.log", log_on("G2", "if:pass loop:fail"));
    write_file("run/c.log", log_on("G2", "loop:pass"));
    ck_assert_int_eq(shell("ctsdiff parse run -o run.json").status, 0);
    ck_assert_str_eq(shell("ctsdiff parse run.json --format csv --table tests").out,
                     shell("ctsdiff parse run --format csv --table tests").out);
    ck_assert_str_eq(shell("ctsdiff parse run.json --format csv").out,
                     shell("ctsdiff parse run --format csv").out);
}
END_TEST

#define MAP_FAILS(code)                                                                            \
    log_of("if", "ERROR: Unable to map buffer! (" code " from a.cpp:8)\n", "FAILED")

START_TEST(a_matrix_says_when_all_fail_by_one_cause)
{
    static const char *const formats[] = {"text", "csv", "json", "markdown"};
    const char *const same[] = {MAP_FAILS("CL_MAP_FAILURE"), MAP_FAILS("CL_MAP_FAILURE")};
    const char *const unlike[] = {MAP_FAILS("CL_MAP_FAILURE"), MAP_FAILS("CL_OUT_OF_RESOURCES")};
    TABLE_EACH(const char *const, format, formats) {
        assert_contains(report_of((struct report){.matrix = matrix_of(same, 2)}, *format).data,
                        "points at the CTS");
        const char *report =
            report_of((struct report){.matrix = matrix_of(unlike, 2)}, *format).data;
        assert_lacks(report, "points at the CTS");
        assert_contains(report, "CL_MAP_FAILURE");
        assert_contains(report, "CL_OUT_OF_RESOURCES");
    }
}
END_TEST

START_TEST(twenty_columns_stand_under_their_letters)
{
    const char *logs[20];
    for (size_t index = 0; index < G_N_ELEMENTS(logs); index++) {
        logs[index] = log_on("G1", index % 6 == 0 ? "if:fail" : "if:pass");
    }
    logs[19] = log_on("G1", "if:crash");
    assert_contains(report_of((struct report){.matrix = matrix_of(logs, 20)}, "text").data,
                    "            ABCDE FGHIJ KLMNO PQRST\n"
                    "  basic/if  F.... .F... ..F.. ...FC");
    assert_contains(report_of((struct report){.matrix = matrix_of(logs, 20)}, "text").data,
                    "A G M S  expected 7, got 9");
}
END_TEST

START_TEST(the_manual_lists_each_tables_columns)
{
    static const char *const commands[] = {"parse new.log", "diff old.log new.log"};
    static const char *const tables[] = {"mismatches", "tests", "patterns", "causes", "precision"};
    const char *manual = replaced(read_file("docs/man/ctsdiff-formats.5"), ",\n", ", ");
    write_file("old.log", log_on("G1", "if:pass"));
    write_file("new.log", log_on("G1", "if:fail"));
    TABLE_EACH(const char *const, command, commands) {
        TABLE_EACH(const char *const, table, tables) {
            const char *header =
                shell(text_of("ctsdiff %s --format csv --table %s | head -1 | tr -d '\\r'",
                              *command, *table))
                    .out;
            assert_contains(manual, text_of("%s\n%s", *table, replaced(header, ",", ", ")));
        }
    }
}
END_TEST

#define ACOS_FP32 "  1:  acos fp32  ..passed\t 1.00 @ 0x1p+0\n"

START_TEST(a_change_has_its_broken_rules_and_lost_cases)
{
    const char *both = ACOS_FP32 "  2:  acos fp64  ..passed\t 2.00 @ 0x1p+0\n";
    struct report report = {.diff = diff_of(parse_text(log_of("acos", both, "passed")),
                                            parse_text(log_of("acos", ACOS_FP32, "passed"))),
                            .table = TABLE_TESTS};
    assert_contains(report_of(report, "csv").data, ",1,fp64,\r\n");
    assert_contains(report_of(report, "json").data,
                    "\"lost_cases\": [\"fp64\"], \"let_through\": [], \"broken_rules\": [1]");
    report.table = TABLE_PRECISION;
    assert_contains(report_of(report, "csv").data, "\"fp32\",4,pass,1,0.25,pass,1,0.25,");
    assert_contains(report_of(report, "csv").data, "\"fp64\",4,pass,2,0.5,,,,");
}
END_TEST

START_TEST(a_failing_case_s_error_comes_from_its_mismatches)
{
    struct report report = {.run = math_failure(), .table = TABLE_PRECISION};
    assert_contains(report_of(report, "csv").data, ",4,fail,2048.5,512.125,");
}
END_TEST

START_TEST(a_test_has_all_its_causes_and_a_mismatch_its_own)
{
    struct report report = {.run = parse_path("data/arginfo/unsigned-volatile.log")};
    const char *mismatches = report_of(report, "csv").data;
    assert_contains(mismatches, ",\"78eeae1e\",,,,,,\"Arg Type: unsigned reported as signed\"\r\n");
    assert_contains(mismatches, ",\"40c7bd54\",,,,,,\"Type Qualifier: VOLATILE dropped\"\r\n");
    assert_contains(report_of(report, "json").data, "\"causes\": [\"78eeae1e\", \"40c7bd54\"]");
    assert_contains(report_of(report, "junit").data,
                    "as signed\ncause 40c7bd54: Type Qualifier: VOLATILE dropped\n");
}
END_TEST

START_TEST(a_failure_without_evidence_is_not_explained)
{
    struct report report = {.run = parse_text(log_of("if", "", "FAILED"))};
    assert_contains(report_of(report, "json").data, "\"explained\": false");
    assert_lacks(report_of(report, "junit").data, "\ncause ");
}
END_TEST

void tables_tests(TCase *tests)
{
    tcase_add_test(tests, a_test_has_all_its_causes_and_a_mismatch_its_own);
    tcase_add_test(tests, a_failure_without_evidence_is_not_explained);
    tcase_add_test(tests, a_change_has_its_broken_rules_and_lost_cases);
    tcase_add_test(tests, a_failing_case_s_error_comes_from_its_mismatches);
    tcase_add_test(tests, every_row_has_a_cell_for_each_column_of_its_own_name);
    tcase_add_test(tests, input_error_index_and_width_are_numbers);
    tcase_add_test(tests, the_manual_lists_each_tables_columns);
    tcase_add_test(tests, a_diff_names_the_tests_of_each_pattern);
    tcase_add_test(tests, only_a_web_address_becomes_a_link);
    tcase_add_test(tests, a_golden_file_refuses_two_devices);
    tcase_add_test(tests, a_json_report_of_two_devices_reads_back_as_the_same_run);
    tcase_add_test(tests, a_matrix_says_when_all_fail_by_one_cause);
    tcase_add_test(tests, twenty_columns_stand_under_their_letters);
}
