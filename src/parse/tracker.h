/*
 * Follows which tests of one process are running. A test counts as crashed from its start line
 * until a verdict says otherwise, and stays open after that, since some tests print a look-alike
 * before the real one.
 */
#ifndef CTSDIFF_PARSE_TRACKER_H
#define CTSDIFF_PARSE_TRACKER_H

#include "parse/messages/messages.h"
#include "parse/verdict.h"

enum evidence {
    VERDICT_NONE,
    VERDICT_DOUBTFUL, /* glued to a word, as a look-alike would be */
    VERDICT_CLEAR,
};

enum origin {
    ORIGIN_HARNESS, /* a start line inside a CTS process */
    ORIGIN_STRAY,   /* a start line elsewhere, which may be any program's "Building..." */
    ORIGIN_IMPLIED, /* no start line; a message or verdict gave the name */
};

struct open_test {
    size_t index; /* into the execution's tests */
    enum origin origin;
    enum evidence verdict;
};

struct tracker {
    struct parse_context *context;
    struct execution *execution;
    struct messages messages;
    ARRAY(struct open_test) open; /* more than one only with worker threads */
    size_t last_judged;           /* 1 + the index of the test with the latest verdict, or 0 */
    size_t first_unjudged;        /* the same for the first of the last tests that got none */
    uint64_t line;
    bool in_process;    /* between a header and its summary */
    bool workers;       /* --num-worker-threads */
    bool failures_only; /* the log has no start lines */
};

void tracker_init(struct tracker *tracker, struct parse_context *context,
                  struct execution *execution);
void tracker_release(struct tracker *tracker);

void tracker_set_in_process(struct tracker *tracker, bool in_process);

/* Takes any line that is not the header's or the summary's. */
void tracker_read(struct tracker *tracker, const struct line *line);

/* The harness failed a test without a FAILED line. False if there is no such test. */
bool tracker_fail_running(struct tracker *tracker);
bool tracker_fail_judged(struct tracker *tracker);

/* Closes what is open. Tests with no verdict failed if a summary followed, and crashed if not. */
void tracker_close(struct tracker *tracker, bool at_summary);

/* Hands the records found outside any test to `test`, or disposes of them if it is NULL. */
void tracker_take_loose(struct tracker *tracker, struct test *test);

/* Whether there are such records that only a CTS test prints, as in a pasted fragment. */
bool tracker_has_fragment(const struct tracker *tracker);

#endif
