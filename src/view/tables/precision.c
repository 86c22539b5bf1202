/* A row for each math function in each precision: its largest error, against its limit. */
#include "diff/ulp.h"
#include "view/tables/tables.h"

#include <math.h>

/* One case in both runs. It has no old side in the report of one run, and may lack either in a
 * diff. */
struct case_pair {
    const struct test_case *old_case;
    const struct test_case *new_case;
};

static const struct test *old_test_of(const struct entry *entry)
{
    return entry->comparison ? entry->comparison->old_test : NULL;
}

/* Only a math test has such cases, and it has at most four. */
static bool has_precision(const struct test *test, const struct test_case *test_case)
{
    double limit = 0;
    return test_case->max_ulp->length > 0 ||
           (test_case->status != STATUS_SKIP && ulp_limit(test, test_case, &limit));
}

static const struct test_case *same_case_in(const struct test *test, const struct test_case *wanted)
{
    for (size_t index = 0; test && index < test->cases.count; index++) {
        if (atom_same(test->cases.items[index].name, wanted->name)) {
            return &test->cases.items[index];
        }
    }
    return NULL;
}

static void emit_cases(struct row_maker *row, const struct entry *entry)
{
    const struct test *before = old_test_of(entry);
    for (size_t index = 0; entry->now && index < entry->now->cases.count; index++) {
        const struct test_case *now = &entry->now->cases.items[index];
        if (has_precision(entry->now, now)) {
            struct case_pair pair = {same_case_in(before, now), now};
            row_emit(row, (struct topic){.entry = entry, .other = &pair});
        }
    }
    for (size_t index = 0; before && index < before->cases.count; index++) {
        struct case_pair pair = {&before->cases.items[index], NULL};
        if (!has_precision(before, pair.old_case)) {
            continue;
        }
        pair.new_case = same_case_in(entry->now, pair.old_case);
        if (!pair.new_case || !has_precision(entry->now, pair.new_case)) {
            row_emit(row, (struct topic){.entry = entry, .other = &pair});
        }
    }
}

static void walk_precision(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        emit_cases(row, entry);
    }
}

static void fill_case(struct row_maker *row)
{
    const struct case_pair *pair = row->topic.other;
    row_add_atom(row, (pair->new_case ? pair->new_case : pair->old_case)->name);
}
static const struct column_group case_name = {"case", FOR_ALL, fill_case, NULL};

/* Its status, its largest error, and the share of its limit that this uses. */
static void add_result(struct row_maker *row, const struct test *test,
                       const struct test_case *test_case)
{
    double error = (double)NAN;
    double share = (double)NAN;
    row_add_text(row, CELL_WORD, test_case ? status_name(test_case->status) : NULL);
    if (test_case && ulp_largest_error(test, test_case, &error)) {
        (void)ulp_share(test, test_case, &share);
    }
    if (isinf(error)) {
        row_add_text(row, CELL_TEXT, "inf");
    } else {
        row_add_real(row, error);
    }
    row_add_share(row, share);
}

static void fill_new(struct row_maker *row)
{
    const struct case_pair *pair = row->topic.other;
    add_result(row, row->topic.entry->now, pair->new_case);
}
static const struct column_group result = {"status max_ulp ulp_share", FOR_ALL, fill_new, NULL};

static void fill_old(struct row_maker *row)
{
    const struct case_pair *pair = row->topic.other;
    add_result(row, old_test_of(row->topic.entry), pair->old_case);
}
static const struct column_group old_result = {"old_status old_max_ulp old_ulp_share", FOR_ALL,
                                               fill_old, NULL};

static void fill_limit(struct row_maker *row)
{
    const struct entry *entry = row->topic.entry;
    const struct case_pair *pair = row->topic.other;
    double limit = 0;
    bool is_known = pair->new_case ? ulp_limit(entry->now, pair->new_case, &limit)
                                   : ulp_limit(old_test_of(entry), pair->old_case, &limit);
    row_add_real(row, is_known ? limit : (double)NAN);
}
static const struct column_group limit = {"ulp_limit", FOR_ALL, fill_limit, NULL};

const struct table_plan plan_run_precision = {
    "Precision", walk_precision, {&columns_key, &case_name, &limit, &result, &columns_device}};
const struct table_plan plan_diff_precision = {
    "Precision",
    walk_precision,
    {&columns_key, &case_name, &limit, &old_result, &result, &columns_device}};
