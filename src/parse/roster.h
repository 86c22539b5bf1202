/*
 * The tests of one process, and which of them are open. A test counts as crashed from its start
 * line until a verdict says otherwise, and stays open after that, since some tests print a
 * look-alike before the real one. roster.c holds the transitions; turns.c decides which of them a
 * line causes.
 */
#ifndef CTSDIFF_PARSE_ROSTER_H
#define CTSDIFF_PARSE_ROSTER_H

#include "parse/relay.h"
#include "parse/shapes.h"

enum evidence {
    VERDICT_NONE,
    VERDICT_DOUBTFUL, /* glued to a word, as a look-alike would be */
    VERDICT_CLEAR,
};

enum origin {
    ORIGIN_HARNESS, /* a start line that must be the harness's */
    ORIGIN_STRAY,   /* one that may be any program's "cleanup..." */
    ORIGIN_IMPLIED, /* no start line; a message or verdict gave the name */
};

enum closing {
    BY_NEXT_LINE, /* a start line or summary: the harness went on */
    BY_END,       /* the process's output ends here */
};

struct open_test {
    size_t index; /* into the execution's tests */
    enum origin origin;
    enum evidence verdict;
    bool elided;   /* a paste leaves out lines of it */
    bool outsider; /* it may be a step: unlike its neighbours, the catalogue lacks it */
};

struct roster {
    struct parse_context *context;
    struct execution *execution;
    struct relay relay;
    ARRAY(struct open_test) open;     /* more than one only with worker threads */
    ARRAY(struct open_test) unjudged; /* closed for now as failures, for want of a verdict */
    size_t last_judged;               /* 1 + the index of the test with the latest verdict, or 0 */
    uint64_t verdict_line;
    GString
        *orphan; /* a failing verdict on an unheard-of test; the next line decides if it is one */
    uint64_t orphan_line;
    GHashTable
        *repeats; /* how often each name has started, where one may stand for several tests */
    bool first_is_known;
    bool in_process;    /* between a header and its summary */
    bool workers;       /* --num-worker-threads */
    bool failures_only; /* the log has no start lines */
    bool bracketed;     /* the d3d suites' layout */
};

void roster_init(struct roster *roster, struct parse_context *context, struct execution *execution);
void roster_release(struct roster *roster);

/* Forgets the last process, all of whose tests must be closed. */
void roster_reset(struct roster *roster);

void roster_set_in_process(struct roster *roster, bool in_process);
void roster_set_workers(struct roster *roster, bool workers);

static inline struct test *roster_test(const struct roster *roster, const struct open_test *open)
{
    return &roster->execution->tests.items[open->index];
}

static inline bool roster_knows(const struct roster *roster, struct span name)
{
    return catalogue_owners(roster->context->catalogue, name) != NULL;
}

/* The one test that is open and has no verdict yet, or NULL. */
static inline struct open_test *roster_running(const struct roster *roster)
{
    bool runs = roster->open.count == 1 && roster->open.items->verdict == VERDICT_NONE;
    return runs ? roster->open.items : NULL;
}

/* Whether a test is running that nothing but its own verdict can follow. */
static inline bool roster_awaits_verdict(const struct roster *roster)
{
    const struct open_test *running = roster_running(roster);
    return running && running->origin == ORIGIN_HARNESS && !running->elided && !running->outsider;
}

/* Without worker threads, this closes the test that was open. */
struct open_test *roster_open(struct roster *roster, struct span name, enum origin origin,
                              uint64_t line);
void roster_judge(struct roster *roster, struct open_test *open, enum status status,
                  enum evidence evidence, uint64_t line);

/* The start lines since an unjudged test's turn out to have been steps of its own. */
struct open_test *roster_reopen(struct roster *roster, const struct open_test *unjudged);

/* Tests with no verdict have failed if the harness went on, and crashed if not. */
void roster_close_all(struct roster *roster, enum closing closing);

/*
 * The summary shows that no unjudged test failed. They passed if it counts them as passes; if not,
 * those that a paste has cut short, or that may be no tests, are dropped.
 */
void roster_acquit(struct roster *roster, bool counted_as_passes);

/* Hands the records found outside any test to `test`, or disposes of them if it is NULL. */
void roster_take_loose(struct roster *roster, struct test *test);

#endif
