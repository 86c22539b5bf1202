/* The totals of each suite: its name, and then only counts. */
#include "view/tables/tables.h"

enum {
    COUNTS = 6
};

static void count_result(size_t counts[COUNTS], const struct test *test)
{
    static const size_t columns[STATUS_COUNT] = {
        [STATUS_PASS] = 1, [STATUS_FAIL] = 2, [STATUS_CRASH] = 3, [STATUS_SKIP] = 4};
    counts[columns[test->status]]++;
    counts[COUNTS - 1] += test->mismatches.count;
}

static size_t column_of_change(const struct comparison *comparison)
{
    const bool belongs[] = {comparison->gates, comparison->excuse || comparison->allowed_flake,
                            comparison->change == CHANGE_FIXED, comparison->change != CHANGE_NONE,
                            true};
    size_t column = 0;
    while (!belongs[column]) {
        column++;
    }
    return 1 + column;
}

static void fill_suite(struct row_maker *row)
{
    const size_t *counts = row->topic.other;
    execution_append_name(row_scratch(row), row->topic.entry->test->execution);
    row_add_scratch(row, CELL_TEXT);
    for (size_t index = 0; index < COUNTS; index++) {
        row_add_count(row, counts[index]);
    }
}
static const struct column_group results = {"suite tests pass fail crash skip mismatches",
                                            SHAPE_ANY, fill_suite, NULL};
static const struct column_group changes = {"suite tests regressions excused fixed other unchanged",
                                            SHAPE_ANY, fill_suite, NULL};

static void walk_suites(struct row_maker *row)
{
    size_t counts[COUNTS] = {0};
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        counts[0]++;
        if (entry->comparison) {
            counts[column_of_change(entry->comparison)]++;
        } else {
            count_result(counts, entry->now);
        }
        if (entry == ARRAY_LAST(row->view->entries) || !entry_same_suite(entry, entry + 1)) {
            row_emit(row, (struct topic){.entry = entry, .other = counts});
            memset(counts, 0, sizeof counts);
        }
    }
}

const struct table_plan plan_run_suites = {"Suites", walk_suites, {&results}};
const struct table_plan plan_diff_suites = {"Suites", walk_suites, {&changes}};
