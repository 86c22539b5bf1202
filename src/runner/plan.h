/* Which tests of which rows a run is to run. The same list, CTS and options give the same plan. */
#ifndef CTSDIFF_RUNNER_PLAN_H
#define CTSDIFF_RUNNER_PLAN_H

#include "parse/journal/journal.h"
#include "runner/list.h"
#include "runner/selection.h"
#include "runner/suite_listing.h"

struct plan_row {
    const struct list_row *source;
    const char *suite;
    struct suite_usage usage;
    char *executable; /* absolute */
    const struct suite_listing *listing;
    struct selection selection;
    size_t selected;                 /* how many tests the row's own command runs */
    GPtrArray *tests;                /* those of them that are this run's */
    bool whole;                      /* it is this run's, but cannot be split into tests */
    ARRAY(struct case_range) ranges; /* this run's, if such a row can be split by its cases */
};

struct plan {
    GPtrArray *suites; /* a name for each row of the list */
    char *cts;         /* absolute */
    const char *device_type;
    GHashTable *listings; /* by executable */
    ARRAY(struct plan_row) rows;
    uint32_t split; /* a checksum of which shard got what */
};

/* Fills the session's plan from its list, asking each executable for its tests. */
bool plan_make(struct session *session, GError **error);
void plan_release(struct plan *plan);

/* Whether a glob of --only or of a known issue takes the test. In a whole row, `test` is NULL. */
bool plan_row_matches(const struct plan_row *row, const char *glob, const char *test);

/* The arguments that run just those tests of the row, or in a whole row those cases. */
GPtrArray *plan_row_args(const struct plan_row *row, const GPtrArray *tests,
                         struct case_range cases);

#endif
