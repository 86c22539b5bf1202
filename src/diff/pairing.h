/* The alignment of two runs, as a comparison needs it: each test's and each variant's partner. */
#ifndef CTSDIFF_DIFF_PAIRING_H
#define CTSDIFF_DIFF_PAIRING_H

#include "diff/pairing_rules.h"

struct counterpart {
    const struct test *test; /* NULL if the other run lacks it */
    enum pairing_rule_id rule;
};

/* One execution of either run. */
struct side {
    const struct run *run;
    const struct execution *execution;
    const struct side *partner;       /* NULL if the other run lacks the variant */
    enum pairing_rule_id rule;        /* that first led to the partner */
    struct counterpart *counterparts; /* one for each of its tests */
    const struct test *suite_test;
    const struct test *blocker; /* what kept later tests from running */
};

struct sides {
    struct side *items; /* in the order of the run's executions */
    size_t count;
    struct counterpart *counterparts;
};

struct pairing {
    struct sides old_sides;
    struct sides new_sides;
};

struct pairing pairing_make(const struct run *old_run, const struct run *new_run);
void pairing_release(struct pairing *pairing);

/* `test` is of the run that `sides` are of. */
static inline struct side *side_of(struct sides sides, const struct test *test)
{
    return &sides.items[test->execution - sides.items->execution];
}

static inline struct counterpart *counterpart_of(const struct side *side, const struct test *test)
{
    return &side->counterparts[test - side->execution->tests.items];
}

#endif
