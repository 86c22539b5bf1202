/*
 * A cause is one fault, and joins the failing tests that show it. A test has as many as it shows.
 *
 *   messages.c  names the faults that a line states: a failing call, a compiler's error, an edit
 *   choice.c    chooses among kinds.c for the wrong numbers, over the whole run
 *   crashes.c   says how a crash ended
 *   traits.c    finds what a test's failing cases share, if nothing else is known
 *   leftovers.c gives whatever is left a cause that is not explained
 */
#ifndef CTSDIFF_CAUSES_CAUSES_H
#define CTSDIFF_CAUSES_CAUSES_H

#include "model/expectation.h"
#include "model/run.h"

struct failure;
struct fault;

struct cause {
    char id[CAUSE_ID_LENGTH + 1];
    char *title;       /* one line; it may quote the log */
    bool explained;    /* else it stands for one test without evidence, in that test's own words */
    bool is_vague;     /* a signal, a timeout or a trait, which unrelated bugs share */
    bool is_asked_for; /* by --cause */
    struct fault *fault;                    /* NULL unless it is of wrong numbers */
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
    int weight;                      /* of the example, if the cause is of numbers; see fault.h */
    bool is_weak;                    /* with other tests beside it, this may get another cause */
    bool is_ending;                  /* it is how the test crashed */
    bool has_values;                 /* some of its records are wrong values */
    uint8_t number;                  /* from 1, in the order in which they were found */
};

/* A test that failed or crashed. */
struct failure {
    const struct test *test;
    const struct causes *run_causes;
    /* The records to judge it by. If there are none, it is judged by all of the test's. */
    ARRAY(const struct mismatch *) fresh;
    bool listed; /* it counts among its causes' failures */
    /* One for each of its causes, never none: the explained first, by their number of records. */
    ARRAY(struct symptom) symptoms;
    struct cause *cause;             /* that of the first symptom */
    const struct mismatch *example;  /* likewise */
    const struct expectation *known; /* a row that speaks for it, if rows cover all its causes */
    bool has_outdated_row;           /* a row names the test, with an id that nothing has */
    struct record_note *notes;       /* for each of the test's records */
};

struct causes {
    const struct run *run;
    ARRAY(struct failure) failures;
    ARRAY(struct cause *) listed; /* those with a listed failure: explained, then largest, first */
    ARRAY(const struct cause *) of_numbers;
    GHashTable *by_id; /* all of them */
    GHashTable *by_key;
    GHashTable *by_test;
};

/* Gives every failing test of a finished run its causes. The run must outlive the result. */
struct causes *causes_of_run(const struct run *run);
void causes_free(struct causes *causes);

/* NULL unless the test, which may be NULL, is one of the failures. */
struct failure *causes_failure_of(const struct causes *causes, const struct test *test);

/* The steps of causes_of_run(). Between them, a caller may set `fresh`, `listed` or `known`. */
struct causes *causes_new(const struct run *run);
void causes_assign(struct causes *causes);
void causes_list(struct causes *causes);

/* Before listing: keeps the failures of the keys of `chosen`, whose values become their tests. */
void causes_narrow(struct causes *causes, GHashTable *chosen);

/* NULL if the failure does not have that cause. */
struct symptom *failure_symptom(const struct failure *failure, const struct cause *cause);

/* The cause of one record; NULL unless the failure is judged by that record. */
const struct cause *failure_cause_of(const struct failure *failure, const struct mismatch *record);

/*
 * Which fault a value gets can depend on the other tests of its run. What follows does not: it
 * takes any fault that fits.
 */

typedef bool id_filter(void *state, const char *id);

/* Whether faults whose ids the filter accepts account for all of the symptom. */
bool symptom_is_among(const struct failure *failure, const struct symptom *symptom,
                      id_filter *accepts, void *state);

/* Whether the test shows the fault that has this id. */
bool failure_shows(const struct failure *failure, const char *id);

/* The same for a cause of any run. It also knows a mask of which the test shows only a part. */
bool failure_shows_cause(const struct failure *failure, const struct cause *cause);

/* Whether two failures, of any runs, each show no fault that the other lacks. */
bool causes_agree(const struct failure *a, const struct failure *b);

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
