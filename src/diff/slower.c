#include "diff/slower.h"

#define LEAST_FACTOR 2.0
#define LEAST_SECONDS 10.0

/* A failing test is retried, and that does not make it slower. */
static double seconds_per_attempt(const struct test *test)
{
    return status_is_failing(test->status) ? test->seconds / (double)test_attempt_count(test)
                                           : test->seconds;
}

/* A test that was skipped, stopped at its first error or ran in wimpy mode had less to do. */
static bool did_the_same_work(const struct test *before, const struct test *after)
{
    return (before->status == STATUS_PASS || before->status == after->status) &&
           before->execution->wimpy == after->execution->wimpy;
}

static int by_loss(const void *left, const void *right)
{
    const struct slower_test *a = left;
    const struct slower_test *b = right;
    int order = ORDER(b->new_seconds - b->old_seconds, a->new_seconds - a->old_seconds);
    order = order ? order : atom_compare(a->test->execution->suite, b->test->execution->suite);
    order = order ? order : atom_compare(a->test->execution->title, b->test->execution->title);
    return order ? order : atom_compare(a->test->name, b->test->name);
}

struct slower_tests slower_find(const struct diff *diff)
{
    struct slower_tests found = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *before = comparison->old_test;
        const struct test *after = comparison->new_test;
        if (!before || !after || before->seconds < 0 || !did_the_same_work(before, after)) {
            continue;
        }
        struct slower_test slower = {comparison_test(comparison), seconds_per_attempt(before),
                                     seconds_per_attempt(after)};
        if (slower.new_seconds >= LEAST_FACTOR * slower.old_seconds &&
            slower.new_seconds >= slower.old_seconds + LEAST_SECONDS) {
            (void)ARRAY_PUSH(found, slower);
        }
    }
    ARRAY_SORT(found, by_loss);
    return found;
}
