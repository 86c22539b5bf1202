/* The totals of each suite: its name, and then only counts. */
#include "view/counts.h"
#include "view/notes.h"
#include "view/tables/tables.h"

static void make_suite(struct row_maker *row, const struct entry *entry,
                       const struct entry_counts *counts)
{
    row_put_text(row, "suite", entry_suite_name(row->view, entry));
    row_put_count(row, "tests", counts->tests);
    row_put_statuses(row, counts->statuses);
    row_put_count(row, "mismatches", counts->mismatches);
    row_put_count(row, "regressions", counts->regressions);
    row_put_count(row, "excused", counts->excused);
    row_put_count(row, "fixed", counts->fixed);
    row_put_count(row, "other", counts->other_changes);
    row_put_count(row, "unchanged", counts->unchanged);
    row_put_count(row, "old_pass", counts->old_statuses[STATUS_PASS]);
    row_put_count(row, "old_fail", counts->old_statuses[STATUS_FAIL]);
    row_put_count(row, "old_crash", counts->old_statuses[STATUS_CRASH]);
    row_put_count(row, "old_skip", counts->old_statuses[STATUS_SKIP]);
    row_end(row);
}

static void make_suites(struct row_maker *row)
{
    struct entry_counts counts = {0};
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        entry_counts_add(&counts, entry);
        if (entry == ARRAY_LAST(row->view->entries) || !entry_same_suite(entry, entry + 1)) {
            make_suite(row, entry, &counts);
            counts = (struct entry_counts){0};
        }
    }
}

const struct table_plan plan_run_suites = {.title = "Suites",
                                           .make_rows = make_suites,
                                           .columns =
                                               "suite tests pass fail crash skip mismatches"};

const struct table_plan plan_diff_suites = {
    .title = "Suites",
    .make_rows = make_suites,
    .columns = "suite tests regressions excused fixed other unchanged",
    .sheet_columns = "suite tests regressions excused fixed other unchanged old_pass old_fail "
                     "old_crash old_skip pass fail crash skip",
};
