/* The totals of each suite: its name, and then only counts. */
#include "view/counts.h"
#include "view/tables/tables.h"

void row_add_statuses(struct row_maker *row, const size_t statuses[STATUS_COUNT])
{
    row_add_count(row, statuses[STATUS_PASS]);
    row_add_count(row, statuses[STATUS_FAIL]);
    row_add_count(row, statuses[STATUS_CRASH]);
    row_add_count(row, statuses[STATUS_SKIP]);
}

static void fill_suite(struct row_maker *row)
{
    const struct test_counts *counts = row->topic.other;
    execution_append_name(row_scratch(row), row->topic.entry->test->execution);
    row_add_scratch(row, CELL_TEXT);
    row_add_count(row, counts->tests);
}
static const struct column_group suite = {"suite tests", FOR_ALL, fill_suite, NULL};

static void fill_results(struct row_maker *row)
{
    const struct test_counts *counts = row->topic.other;
    row_add_statuses(row, counts->statuses);
    row_add_count(row, counts->mismatches);
}
static const struct column_group results = {"pass fail crash skip mismatches", FOR_ALL,
                                            fill_results, NULL};

static void fill_changes(struct row_maker *row)
{
    const struct test_counts *counts = row->topic.other;
    row_add_count(row, counts->regressions);
    row_add_count(row, counts->excused);
    row_add_count(row, counts->fixed);
    row_add_count(row, counts->other_changes);
    row_add_count(row, counts->unchanged);
}
static const struct column_group changes = {"regressions excused fixed other unchanged", FOR_ALL,
                                            fill_changes, NULL};

static void fill_both_results(struct row_maker *row)
{
    const struct test_counts *counts = row->topic.other;
    row_add_statuses(row, counts->old_statuses);
    row_add_statuses(row, counts->statuses);
}
static const struct column_group both_results = {
    "old_pass old_fail old_crash old_skip pass fail crash skip", FOR_SHEET, fill_both_results,
    NULL};

static void walk_suites(struct row_maker *row)
{
    struct test_counts counts = {0};
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        test_counts_add(&counts, entry);
        if (entry == ARRAY_LAST(row->view->entries) || !entry_same_suite(entry, entry + 1)) {
            row_emit(row, (struct topic){.entry = entry, .other = &counts});
            counts = (struct test_counts){0};
        }
    }
}

const struct table_plan plan_run_suites = {"Suites", walk_suites, {&suite, &results}};
const struct table_plan plan_diff_suites = {
    "Suites", walk_suites, {&suite, &changes, &both_results}};
