/* Every table's plan, and the columns that several share. New columns go last. */
#ifndef CTSDIFF_VIEW_TABLES_TABLES_H
#define CTSDIFF_VIEW_TABLES_TABLES_H

#include "view/row.h"

/* tests.c */
void walk_entries(struct row_maker *row);
extern const struct column_group columns_key;
extern const struct column_group columns_device;
extern const struct table_plan plan_run_tests;
extern const struct table_plan plan_changes;
extern const struct table_plan plan_comparisons;
extern const struct table_plan plan_slower;

/* mismatches.c */
extern const struct column_group columns_record_place;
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
extern const struct table_plan plan_notices;
extern const struct table_plan plan_untriaged;
extern const struct table_plan plan_rerun;
extern const struct table_plan plan_rows_to_paste;

/* suites.c */
void row_add_statuses(struct row_maker *row,
                      const size_t statuses[STATUS_COUNT]); /* pass fail crash skip */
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

/* tables.c */
extern const struct table_plan plan_listing;

#endif
