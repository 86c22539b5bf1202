/* One test in two runs: what was seen of it on each side, and what the gate made of that. */
#ifndef CTSDIFF_DIFF_COMPARISON_H
#define CTSDIFF_DIFF_COMPARISON_H

#include "diff/change.h"
#include "model/expectation.h"
#include "model/run.h"

/* What one run says of a test. A list of failures, or a result of the whole suite, may imply it. */
struct result_seen {
    bool known;         /* if not, the run says nothing of the test */
    bool passed;        /* in any attempt */
    enum status status; /* the worst of its attempts */
};

struct mismatch_change {
    enum record_change change;
    const struct mismatch *mismatch; /* the old run's if it is gone, else the new run's */
    const struct atom *old_actual;   /* NULL unless it changed */
    const struct mismatch *before;   /* likewise; it may be from another input */
    bool behind_crash;               /* it is new, and the old run died before it */
};

/* A case with another result than before. Either side may be NULL. */
struct case_change {
    const struct test_case *old_case;
    const struct test_case *new_case;
    /* If the new run has the case, the old run died in it or before it; else the new run did. */
    bool behind_crash;
};

struct comparison {
    const struct test *old_test; /* NULL if absent */
    const struct test *new_test;
    const char *old_status; /* as reports show it; NULL if absent */
    const char *new_status;
    struct result_seen before;
    struct result_seen after;
    bool behind_old_crash;      /* the old run died before it got to the test */
    const struct test *blocker; /* the crash that kept it from running now, or NULL */
    ARRAY(struct mismatch_change) mismatches;
    ARRAY(struct case_change) cases;

    bool not_chosen;                  /* --only or --cause leaves it out */
    uint32_t covered;                 /* the breaches that known issues cover; see gate.h */
    const struct expectation *excuse; /* the row that keeps it from gating, or NULL */

    uint32_t breaches;   /* those that no exception has let through so far */
    uint32_t exceptions; /* the EXCEPTION_BIT()s that let some through */
    enum change change;
    bool gates;
    bool allowed_flake; /* it would gate, but flakes are allowed */
};

/* The test that a comparison is named after: it has the suite, the args and the name. */
const struct test *comparison_test(const struct comparison *comparison);

/* Whether two comparisons belong to one variant of one suite. */
bool comparison_same_suite(const struct comparison *a, const struct comparison *b);

/* Whether a side ran the test and has only its status, so that records prove nothing. */
bool comparison_lacks_records(const struct comparison *comparison);

size_t comparison_count_mismatches(const struct comparison *comparison, enum record_change change);

void comparison_release(struct comparison *comparison);

static inline bool result_fails(struct result_seen seen)
{
    return seen.known && status_is_failing(seen.status);
}

static inline bool result_is(struct result_seen seen, enum status status)
{
    return seen.known && seen.status == status;
}

/* One of a comparison's statuses, for people. */
static inline const char *comparison_status(const char *status)
{
    return status ? status : "absent";
}

static inline bool comparison_is_persisting_crash(const struct comparison *comparison)
{
    return comparison->change == CHANGE_NONE && comparison->new_test &&
           comparison->new_test->status == STATUS_CRASH;
}

#endif
