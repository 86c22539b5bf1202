/* Which tables each subject has. */
#include "view/tables/tables.h"

enum {
    MOST_SHEETS = 15
};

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

const struct table_plan *const *table_plans_of_workbook(const struct view *view)
{
    static const struct table_plan *const plans[SUBJECT_COUNT][MOST_SHEETS + 1] = {
        [SUBJECT_RUN] = {&plan_run_patterns, &plan_run_mismatches, &plan_run_tests, &plan_causes,
                         &plan_run_precision, &plan_run_suites, &plan_rows_to_paste, &plan_rerun,
                         &plan_warnings},
        [SUBJECT_DIFF] = {&plan_changes, &plan_diff_patterns, &plan_diff_mismatches,
                          &plan_comparisons, &plan_causes, &plan_diff_precision, &plan_diff_suites,
                          &plan_slower, &plan_rows_to_paste, &plan_rerun, &plan_warnings},
        [SUBJECT_HISTORY] = {&plan_flips, &plan_revisions, &plan_history},
        [SUBJECT_LISTING] = {&plan_listing, &plan_warnings},
        [SUBJECT_MATRIX] = {&plan_matrix, &plan_matrix_columns, &plan_warnings},
    };
    return plans[view->subject];
}
