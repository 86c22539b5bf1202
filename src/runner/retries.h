/*
 * The attempts at one row's tests, or at the cases of conversions, and which to try again.
 *
 * A failing test is tried alone, which is quick, up to --retries times. A pass there does not show
 * that it is flaky, unless it was the first of its process anyway. So it is then run after the same
 * tests as at first, again up to --retries times.
 */
#ifndef CTSDIFF_RUNNER_RETRIES_H
#define CTSDIFF_RUNNER_RETRIES_H

#include "runner/earlier_run.h"
#include "runner/runner.h"

/* How a test or a case ended in one process. */
struct attempt {
    const struct atom *name;
    enum status status;
    unsigned number; /* of a case */
};

/* What one process is to run. */
struct process_request {
    GPtrArray *tests;        /* borrows the names; empty in a whole row */
    struct case_range cases; /* in a row that has ranges */
    const char *retries;     /* these two are as in struct journal_process */
    size_t repeats;
};

struct retries {
    unsigned most;
    struct earlier_row against; /* what always fails there is not retried */
    GHashTable *tests;          /* name to struct tried_test */
    GPtrArray *processes;       /* for each, an array of the tests that had their first attempt */
    GPtrArray *failed;          /* those that may be retried, in order of failing */
    guint next_alone;           /* in `failed`, those before need no more such attempts */
    guint next_in_order;
    size_t failing; /* tests that have failed or crashed in any attempt */
};

void retries_init(struct retries *retries, unsigned most, struct earlier_row against);
void retries_release(struct retries *retries);

/* Takes the attempts of the row's next process, in order of running. */
void retries_enter(struct retries *retries, const struct journal_process *process,
                   const GArray *attempts);

/* Fills in an empty request, with both the names and the numbers. False if no retry is due. */
bool retries_next(struct retries *retries, struct process_request *request);

bool retries_is_due(const struct retries *retries, const char *name);

/* Adds the tests to the result's counts. */
void retries_count(const struct retries *retries, struct runner_row_result *result);

#endif
