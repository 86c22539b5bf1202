/* Every table's plan, under the name of its file. */
#ifndef CTSDIFF_VIEW_TABLES_TABLES_H
#define CTSDIFF_VIEW_TABLES_TABLES_H

#include "view/row.h"

/* tests.c */
extern const struct table_plan plan_run_tests;
extern const struct table_plan plan_changes;
extern const struct table_plan plan_comparisons;
extern const struct table_plan plan_slower;

/* mismatches.c */
extern const struct table_plan plan_run_mismatches;
extern const struct table_plan plan_diff_mismatches;

/* groups.c */
extern const struct table_plan plan_causes;
extern const struct table_plan plan_run_patterns;
extern const struct table_plan plan_diff_patterns;

/* precision.c */
extern const struct table_plan plan_run_precision;
extern const struct table_plan plan_diff_precision;

/* results.c */
extern const struct table_plan plan_run_failures;
extern const struct table_plan plan_diff_failures;
extern const struct table_plan plan_golden;

/* lines.c */
extern const struct table_plan plan_warnings;
extern const struct table_plan plan_rerun;
extern const struct table_plan plan_rows_to_paste;
extern const struct table_plan plan_listing;

/* suites.c */
extern const struct table_plan plan_run_suites;
extern const struct table_plan plan_diff_suites;

/* history.c */
extern const struct table_plan plan_history;
extern const struct table_plan plan_revisions;
extern const struct table_plan plan_flips;

/* matrix.c */
extern const struct table_plan plan_matrix;
extern const struct table_plan plan_matrix_grid;
extern const struct table_plan plan_matrix_columns;

#endif
