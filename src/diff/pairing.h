/* The alignment of two runs, as a comparison needs it: each test's and each variant's partner. */
#ifndef CTSDIFF_DIFF_PAIRING_H
#define CTSDIFF_DIFF_PAIRING_H

#include "diff/pairing_rules.h"

struct counterpart {
    const struct test *test; /* NULL if the other run lacks it */
    enum pairing_rule_id rule;
};

/* One execution of either run. */
struct paired_variant {
    const struct run *run;
    const struct execution *execution;
    const struct paired_variant *partner; /* NULL if the other run lacks the variant */
    enum pairing_rule_id rule;            /* that first led to the partner */
    struct counterpart *counterparts;     /* one for each of its tests */
    const struct test *suite_test;
    const struct test *blocker; /* what kept later tests from running */
};

struct paired_variants {
    struct paired_variant *items; /* in the order of the run's executions */
    size_t count;
    struct counterpart *counterparts;
};

struct pairing {
    struct paired_variants old_variants;
    struct paired_variants new_variants;
};

struct pairing pairing_make(const struct run *old_run, const struct run *new_run);
void pairing_release(struct pairing *pairing);

/* `test` is of the run that `variants` are of. */
static inline struct paired_variant *variant_of(struct paired_variants variants,
                                                const struct test *test)
{
    return &variants.items[test->execution - variants.items->execution];
}

static inline struct counterpart *counterpart_of(const struct paired_variant *variant,
                                                 const struct test *test)
{
    return &variant->counterparts[test->position];
}

#endif
