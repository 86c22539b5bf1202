/* Which tables each subject has. */
#include "view/tables/tables.h"

static void name_listing_columns(const struct view *view, GPtrArray *names)
{
    struct span rest = span_of(view->report.listing->columns);
    for (struct span name; span_next_token(&rest, &name);) {
        (void)span_strip_suffix(&name, "#");
        g_ptr_array_add(names, span_dup(name));
    }
}

static void fill_listing(struct row_maker *row)
{
    const char *const *cells = row->topic.other;
    struct span rest = span_of(row->view->report.listing->columns);
    for (struct span name; span_next_token(&rest, &name); cells++) {
        enum cell_type type = span_is(name, "state") ? CELL_WORD : CELL_TEXT;
        row_add_text(row, span_last(name) == '#' ? CELL_COUNT : type, *cells);
    }
}

static void walk_listing(struct row_maker *row)
{
    const GPtrArray *rows = row->view->report.listing->rows;
    for (guint index = 0; index < rows->len; index++) {
        row_emit(row, (struct topic){.other = rows->pdata[index]});
    }
}

static const struct column_group listing = {NULL, FOR_ALL, fill_listing, name_listing_columns};
const struct table_plan plan_listing = {"Rows", walk_listing, {&listing}};

struct table table_make(const struct view *view, enum report_table which, enum table_use use)
{
    static const struct table_plan *const plans[SUBJECT_COUNT][TABLE_OVERVIEW + 1] = {
        [SUBJECT_RUN] = {[TABLE_MISMATCHES] = &plan_run_mismatches,
                         [TABLE_TESTS] = &plan_run_tests,
                         [TABLE_PATTERNS] = &plan_run_patterns,
                         [TABLE_CAUSES] = &plan_causes,
                         [TABLE_PRECISION] = &plan_run_precision,
                         [TABLE_FAILURES] = &plan_run_failures,
                         [TABLE_GOLDEN] = &plan_golden,
                         [TABLE_OVERVIEW] = &plan_run_suites},
        [SUBJECT_DIFF] = {[TABLE_MISMATCHES] = &plan_diff_mismatches,
                          [TABLE_TESTS] = &plan_changes,
                          [TABLE_PATTERNS] = &plan_diff_patterns,
                          [TABLE_CAUSES] = &plan_causes,
                          [TABLE_PRECISION] = &plan_diff_precision,
                          [TABLE_FAILURES] = &plan_diff_failures,
                          [TABLE_GOLDEN] = &plan_golden,
                          [TABLE_OVERVIEW] = &plan_diff_suites},
        [SUBJECT_HISTORY] = {&plan_history},
        [SUBJECT_LISTING] = {&plan_listing},
        [SUBJECT_MATRIX] = {&plan_matrix, [TABLE_OVERVIEW] = &plan_matrix_grid},
    };
    const struct table_plan *plan = plans[view->subject][which];
    return table_of_plan(view, plan ? plan : plans[view->subject][0], use);
}
