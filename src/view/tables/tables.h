/* Every table's plan, and the columns that several share. New columns go last. */
#ifndef CTSDIFF_VIEW_TABLES_TABLES_H
#define CTSDIFF_VIEW_TABLES_TABLES_H

#include "view/row.h"

/* tests.c */
void walk_entries(struct row_maker *row);
extern const struct column_group columns_key;
extern const struct column_group columns_device;
extern const struct column_group columns_cause;
extern const struct column_group columns_cause_title;
extern const struct table_plan plan_run_tests;
extern const struct table_plan plan_changes;
extern const struct table_plan plan_comparisons;

/* mismatches.c */
extern const struct column_group columns_record_place;
extern const struct table_plan plan_run_mismatches;
extern const struct table_plan plan_diff_mismatches;

/* groups.c */
extern const struct table_plan plan_causes;
extern const struct table_plan plan_run_patterns;
extern const struct table_plan plan_diff_patterns;

/* suites.c */
extern const struct table_plan plan_run_suites;
extern const struct table_plan plan_diff_suites;

/* history.c */
extern const struct table_plan plan_history;

/* matrix.c */
extern const struct table_plan plan_matrix;
extern const struct table_plan plan_matrix_grid;

#endif
