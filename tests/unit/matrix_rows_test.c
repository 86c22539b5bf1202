/* Which columns and rows a matrix has. */
#include "diff/matrix.h"
#include "support/support.h"

#define REFUSED(code) "ERROR: Unable to map buffer! (" code " from a.cpp:1)\n"

static void free_matrix(void *matrix)
{
    matrix_free(matrix);
}

/* The columns' names, then "name statuses... spread same-cause" for each row. */
static const char *matrix_of(const struct run *const *runs, size_t count, const char *only)
{
    static const char *const answers[] = {"?", "same", "differ"};
    const struct matrix *matrix = keep(
        matrix_new(runs, count, only ? (const char *[]){only, NULL} : NULL, NULL), free_matrix);
    const char *text = "";
    ARRAY_EACH(const struct matrix_column, column, matrix->columns) {
        text = text_of("%s%s|", text, column->name);
    }
    ARRAY_EACH(const struct matrix_row, row, matrix->rows) {
        text = text_of("%s\n%s", text, row->name);
        for (size_t column = 0; column < matrix->columns.count; column++) {
            text = text_of("%s %s", text, comparison_status(row->cells[column].status));
        }
        text = text_of("%s %s %s", text, spread_name(row->spread), answers[row->same_cause]);
    }
    return text;
}

static const struct run *named(const char *name, const char *log)
{
    return parse_named(name, span_of(log));
}

START_TEST(spread_counts_only_the_columns_that_gave_a_verdict)
{
    const struct run *runs[] = {
        named("a", log_on("G1", "if:fail loop:fail barrier:fail hostptr:pass")),
        named("b", log_on("G2", "if:fail loop:fail barrier:skip hostptr:pass")),
        named("c", log_on("G3", "if:skip loop:pass"))};
    ck_assert_str_eq(matrix_of(runs, 3, NULL),
                     "a|b|c|\nbasic/if fail fail skip all same\n"
                     "basic/loop fail fail pass some same\nbasic/barrier fail skip absent one ?");
    ck_assert_str_eq(matrix_of(runs, 3, "*/l*"), "a|b|c|\nbasic/loop fail fail pass some same");
}
END_TEST

START_TEST(causes_are_compared_only_where_there_are_records)
{
    const struct run *runs[] = {
        named("a", log_of("if", REFUSED("CL_MAP_FAILURE"), "FAILED")),
        named("b", "{\"cmd\": \"test_basic\", \"results\": {\"if\": \"fail\"}}"),
        named("c", log_of("if", REFUSED("CL_OUT_OF_HOST_MEMORY"), "FAILED"))};
    ck_assert_str_eq(matrix_of(runs, 2, NULL), "a|b|\nbasic/if fail fail all ?");
    ck_assert_str_eq(matrix_of(runs, 3, NULL), "a|b|c|\nbasic/if fail fail fail all differ");
}
END_TEST

START_TEST(unlike_wrong_values_without_evidence_are_no_common_cause)
{
    const char *log =
        log_of("loop", "LOOP test failed: 1453081007 found, expected 1860927402\n", "FAILED");
    const struct run *runs[] = {named("a", log), named("b", log),
                                named("c", replaced(log, "1453081007", "77123991"))};
    ck_assert_str_eq(matrix_of(runs, 2, NULL), "a|b|\nbasic/loop fail fail all same");
    ck_assert_str_eq(matrix_of(runs, 3, NULL), "a|b|c|\nbasic/loop fail fail fail all ?");
}
END_TEST

static const char *const stock_endings[][2] = {{"ERROR: test failed\n", "FAILED"},
                                               {"ERROR: Expected 1, got 0\n", "FAILED"},
                                               {"Segmentation fault\n", NULL}};

START_TEST(what_unrelated_bugs_print_alike_is_no_common_cause)
{
    const char *log = log_of("loop", stock_endings[_i][0], stock_endings[_i][1]);
    const struct run *runs[] = {named("a", log), named("b", log)};
    assert_contains(matrix_of(runs, 2, NULL), " all ?");
}
END_TEST

START_TEST(devices_are_columns_but_shards_are_not)
{
    const struct run *runs[] = {
        named("both", text_of("%s%s", log_on("G2", "if:fail"), log_on("G1", "if:pass"))),
        named("shards", text_of("%s%s", log_on("G2", "if:pass"), log_on("G1", "loop:pass"))),
        named("acme-fails.txt", "Basic@loop,Fail\n")};
    ck_assert_str_eq(
        matrix_of(runs, 3, NULL),
        "both [G1]|both [G2]|shards|acme-fails.txt|\n"
        "basic/if pass fail pass pass one ?\nbasic/loop absent absent pass fail one ?");
}
END_TEST

START_TEST(variants_are_rows)
{
    const struct run *runs[] = {
        named("a", "{\"test_cl_fill_images\": {\"max_images\": {\"2D\": \"fail\"}, \"\": {\"2D\": "
                   "\"pass\"}}}"),
        named("b", "{\"test_cl_fill_images\": {\"use_pitches\": {\"2D\": \"fail\"}}}")};
    ck_assert_str_eq(matrix_of(runs, 2, NULL),
                     "a|b|\ncl_fill_images[max_images]/2D fail absent one ?\n"
                     "cl_fill_images[use_pitches]/2D absent fail one ?");
}
END_TEST

void matrix_rows_tests(TCase *tests)
{
    tcase_add_test(tests, spread_counts_only_the_columns_that_gave_a_verdict);
    tcase_add_test(tests, causes_are_compared_only_where_there_are_records);
    tcase_add_test(tests, unlike_wrong_values_without_evidence_are_no_common_cause);
    ADD_LOOP(tests, what_unrelated_bugs_print_alike_is_no_common_cause, stock_endings);
    tcase_add_test(tests, devices_are_columns_but_shards_are_not);
    tcase_add_test(tests, variants_are_rows);
}
