/* Which tables a workbook has, and which of their columns come first. */
#include "view/tables/tables.h"

struct sheet_choice {
    const struct table_plan *plan; /* NULL after the last */
    const char *leading;           /* the blank-separated columns that must be in view */
    const char *following;         /* those that come next */
    size_t frozen;
    bool optional;
};

static const struct sheet_choice sheets_of_run[] = {
    {.plan = &plan_run_patterns},
    {.plan = &plan_run_mismatches,
     .leading = "suite args test case expected actual",
     .following = "subject field pattern cause_title input ulp"},
    {.plan = &plan_run_tests},
    {.plan = &plan_causes},
    {.plan = &plan_run_precision, .optional = true},
    {.plan = &plan_run_suites},
    {.plan = &plan_rows_to_paste, .optional = true},
    {.plan = &plan_rerun, .optional = true},
    {.plan = &plan_warnings, .optional = true},
    {0},
};

static const struct sheet_choice sheets_of_diff[] = {
    {.plan = &plan_changes},
    {.plan = &plan_diff_patterns},
    {.plan = &plan_diff_mismatches,
     .leading = "change suite args test case expected actual",
     .following = "old_actual subject field pattern cause_title input ulp"},
    {.plan = &plan_comparisons},
    {.plan = &plan_causes},
    {.plan = &plan_diff_precision, .optional = true},
    {.plan = &plan_diff_suites},
    {.plan = &plan_slower, .optional = true},
    {.plan = &plan_rows_to_paste, .optional = true},
    {.plan = &plan_rerun, .optional = true},
    {.plan = &plan_warnings, .optional = true},
    {0},
};

static const struct sheet_choice sheets_of_history[] = {
    {.plan = &plan_flips},
    {.plan = &plan_revisions},
    {.plan = &plan_history},
    {0},
};

static const struct sheet_choice sheets_of_matrix[] = {
    {.plan = &plan_matrix, .frozen = 3},
    {.plan = &plan_matrix_columns},
    {.plan = &plan_warnings, .optional = true},
    {0},
};

static const struct sheet_choice sheets_of_listing[] = {
    {.plan = &plan_listing},
    {.plan = &plan_warnings, .optional = true},
    {0},
};

bool table_of_workbook(const struct view *view, size_t index, struct table *table)
{
    static const struct sheet_choice *const choices[SUBJECT_COUNT] = {
        [SUBJECT_RUN] = sheets_of_run,         [SUBJECT_DIFF] = sheets_of_diff,
        [SUBJECT_HISTORY] = sheets_of_history, [SUBJECT_LISTING] = sheets_of_listing,
        [SUBJECT_MATRIX] = sheets_of_matrix,
    };
    const struct sheet_choice *choice = &choices[view->subject][index];
    if (!choice->plan) {
        return false;
    }
    *table = table_of_plan(view, choice->plan, FOR_SHEET);
    table->optional = choice->optional;
    table->frozen = choice->frozen;
    if (choice->leading) {
        (void)table_move_to_front(table, choice->following);
        table->leading = table_move_to_front(table, choice->leading);
    }
    return true;
}
