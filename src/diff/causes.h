/* A cause joins the failing tests that show the same evidence. docs/triage.md gives the rules. */
#ifndef CTSDIFF_DIFF_CAUSES_H
#define CTSDIFF_DIFF_CAUSES_H

#include "model/expectation.h"
#include "model/run.h"

struct failure;

struct cause {
    char id[CAUSE_ID_LENGTH + 1];
    char *title;       /* one line; it may quote the log */
    bool has_evidence; /* else it stands for one test, and its title is that test's own words */
    ARRAY(const struct failure *) failures; /* those that are listed, in the run's order */
    const struct failure *example;          /* the one of them that shows the evidence best */
    size_t suites;
    size_t mismatches;
    size_t untriaged; /* how many of its failures no known issue covers */
};

/* A test that failed or crashed. */
struct failure {
    const struct test *test;
    /* The records to judge it by. If there are none, it is judged by all of the test's. */
    ARRAY(const struct mismatch *) fresh;
    bool listed; /* it counts among its cause's failures */
    struct cause *cause;
    const struct mismatch *example;  /* the record that shows the evidence; may be NULL */
    const struct expectation *known; /* the row that covers it, or NULL */
    struct evidence *evidence;
};

struct causes {
    const struct run *run;
    ARRAY(struct failure) failures;
    ARRAY(struct cause *) listed; /* those with a listed failure, most failures first */
    GHashTable *by_id;            /* all of them */
    GHashTable *by_test;
};

/* Gives every failing test of a finished run its cause. The run must outlive the result. */
struct causes *causes_of_run(const struct run *run);
void causes_free(struct causes *causes);

/* NULL unless the test, which may be NULL, is one of the failures. */
struct failure *causes_failure_of(const struct causes *causes, const struct test *test);

/* Whether two failures, of any runs, have one cause, or one fits the other's cause as well. */
bool causes_agree(const struct failure *a, const struct failure *b);

/* The steps of causes_of_run(), for a caller that sets `fresh` or `listed` between them. */
struct causes *causes_new(const struct run *run);
void causes_assign(struct causes *causes);
void causes_list(struct causes *causes);

/* Before listing: keeps the failures whose test is a key of `chosen`, and moves each to its value.
 */
void causes_narrow(struct causes *causes, GHashTable *chosen);

static inline size_t failure_record_count(const struct failure *failure)
{
    return failure->fresh.count > 0 ? failure->fresh.count : failure->test->mismatches.count;
}

static inline const struct mismatch *failure_record(const struct failure *failure, size_t index)
{
    return failure->fresh.count > 0 ? failure->fresh.items[index]
                                    : &failure->test->mismatches.items[index];
}

#endif
