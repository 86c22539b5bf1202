/* A cause joins the failing tests that show the same evidence. docs/triage.md gives the rules. */
#ifndef CTSDIFF_CAUSES_CAUSES_H
#define CTSDIFF_CAUSES_CAUSES_H

#include "model/expectation.h"
#include "model/run.h"

struct failure;

struct cause {
    char id[CAUSE_ID_LENGTH + 1];
    char *title;    /* one line; it may quote the log */
    bool explained; /* else it stands for one test without evidence, in that test's own words */
    ARRAY(const struct failure *) failures; /* those that are listed, in the run's order */
    const struct failure *example;          /* the one of them that shows the fault best */
    const struct mismatch *example_record;  /* its record that does; may be NULL */
    size_t suites;
    size_t mismatches;
    size_t untriaged; /* in how many of its failures no known issue covers it */
};

/* One cause, as one test shows it. */
struct symptom {
    struct cause *cause;
    const struct mismatch *example;  /* the record that shows it best; may be NULL */
    size_t mismatches;               /* how many of the test's records have this cause */
    const struct expectation *known; /* the row that covers this cause in this test, or NULL */
};

/* A test that failed or crashed. */
struct failure {
    const struct test *test;
    /* The records to judge it by. If there are none, it is judged by all of the test's. */
    ARRAY(const struct mismatch *) fresh;
    bool listed;                     /* it counts among its causes' failures */
    ARRAY(struct symptom) symptoms;  /* one for each of its causes; never empty */
    struct cause *cause;             /* that of the first symptom */
    const struct mismatch *example;  /* likewise */
    const struct expectation *known; /* the first symptom's row, if rows cover all of them */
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

/* The cause of one of the records of the failure's test. NULL if it is not judged by that record.
 */
const struct cause *failure_cause_of(const struct failure *failure, const struct mismatch *record);

/* Whether the test shows the fault that has this id, whatever else is in its run. */
bool failure_shows(const struct failure *failure, const char *id);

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
