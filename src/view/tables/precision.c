/* A row for each math function in each precision: its largest error, against its limit. */
#include "diff/ulp.h"
#include "view/tables/tables.h"

#include <math.h>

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

/* The names of its status, its largest error, and the share of its limit that this uses. */
static const char *const old_columns[] = {"old_status", "old_max_ulp", "old_ulp_share"};
static const char *const new_columns[] = {"status", "max_ulp", "ulp_share"};

static void put_result(struct row_maker *row, const char *const *names, const struct test *test,
                       const struct test_case *test_case)
{
    double error = (double)NAN;
    double share = (double)NAN;
    if (test_case && ulp_largest_error(test, test_case, &error)) {
        (void)ulp_share(test, test_case, &share);
    }
    row_put_word(row, names[0], test_case ? status_name(test_case->status) : NULL);
    if (isinf(error)) {
        row_put_text(row, names[1], "inf");
    } else {
        row_put_real(row, names[1], CELL_NUMBER, error);
    }
    row_put_real(row, names[2], CELL_SHARE, share);
}

/* Either case may be NULL. */
static void make_case(struct row_maker *row, const struct entry *entry, const struct test *before,
                      const struct test_case *old, const struct test_case *now)
{
    double limit = 0;
    bool has_limit = now ? ulp_limit(entry->now, now, &limit) : ulp_limit(before, old, &limit);
    row_put_key(row, entry->test);
    row_put_atom(row, "case", (now ? now : old)->name);
    row_put_real(row, "ulp_limit", CELL_NUMBER, has_limit ? limit : (double)NAN);
    put_result(row, old_columns, before, old);
    put_result(row, new_columns, entry->now, now);
    row_end(row);
}

static void make_precision(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        const struct test *before = entry->comparison ? entry->comparison->old_test : NULL;
        for (size_t index = 0; entry->now && index < entry->now->cases.count; index++) {
            const struct test_case *now = &entry->now->cases.items[index];
            if (has_precision(entry->now, now)) {
                make_case(row, entry, before, same_case_in(before, now), now);
            }
        }
        for (size_t index = 0; before && index < before->cases.count; index++) {
            const struct test_case *old = &before->cases.items[index];
            if (!has_precision(before, old)) {
                continue;
            }
            const struct test_case *now = same_case_in(entry->now, old);
            if (!now || !has_precision(entry->now, now)) {
                make_case(row, entry, before, old, now);
            }
        }
    }
}

const struct table_plan plan_run_precision = {
    .title = "Precision",
    .make_rows = make_precision,
    .columns = "suite args test case ulp_limit status max_ulp ulp_share device",
    .optional = true,
};

const struct table_plan plan_diff_precision = {
    .title = "Precision",
    .make_rows = make_precision,
    .columns = "suite args test case ulp_limit old_status old_max_ulp old_ulp_share status max_ulp "
               "ulp_share device",
    .optional = true,
};
