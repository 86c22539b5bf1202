#include "diff/comparison.h"

const struct test *comparison_test(const struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    if (!before || !after) {
        return after ? after : before;
    }
    bool old_says_more = atom_is(after->execution->suite, SUITE_UNKNOWN) ||
                         (before->execution->has_variants && !after->execution->has_variants);
    return old_says_more ? before : after;
}

bool comparison_same_suite(const struct comparison *a, const struct comparison *b)
{
    const struct execution *first = comparison_test(a)->execution;
    const struct execution *second = comparison_test(b)->execution;
    return atom_same(first->suite, second->suite) &&
           (atom_same(first->title, second->title) ||
            !(first->has_variants && second->has_variants));
}

bool comparison_lacks_records(const struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    bool ran_now = comparison->after.known && comparison->after.status != STATUS_SKIP;
    return (comparison->before.known && (!before || before->status_only)) ||
           (ran_now && (!after || after->status_only));
}

size_t comparison_count_mismatches(const struct comparison *comparison, enum record_change change)
{
    size_t count = 0;
    ARRAY_EACH(const struct mismatch_change, each, comparison->mismatches) {
        count += each->change == change;
    }
    return count;
}

void comparison_release(struct comparison *comparison)
{
    ARRAY_RELEASE(comparison->mismatches);
    ARRAY_RELEASE(comparison->cases);
}
