/* Decides what befell a process outside its tests, and checks its verdicts against its summary. */
#ifndef CTSDIFF_PARSE_OUTCOME_H
#define CTSDIFF_PARSE_OUTCOME_H

#include "parse/roster.h"

enum startup {
    STARTUP_NORMAL,
    STARTUP_SKIPPED,
    STARTUP_FAILED,
};

/* What a process's output showed, besides its tests. */
struct outcome {
    bool began; /* it is known to be a CTS process, by its header or its runner */
    bool failures_only;
    bool summarised;
    bool
        in_groups; /* the spir suite: each group has a summary, and a last line counts the groups */
    bool counts_inexact;  /* the harness miscounts after some failures, and with worker threads */
    bool unnamed_failure; /* the log admits to a failure that no test accounts for */
    enum startup startup;
    size_t tests_summarised;
    uint64_t line; /* of its latest line that matters */
};

/* Takes a summary line, once the roster's tests are closed. It may settle those with no verdict. */
void outcome_read_summary(struct outcome *outcome, struct roster *roster,
                          const struct shape *summary);

/* The same for the line that counts groups. */
void outcome_read_groups_summary(struct outcome *outcome, const struct execution *execution,
                                 const struct shape *summary);

/*
 * Adds the "(suite)" test if one is called for and returns it, else NULL. `end` is what a runner
 * said, or NULL; a signal or timeout goes into the message of the tests that it cut off.
 */
struct test *outcome_settle(const struct outcome *outcome, struct parse_context *context,
                            struct execution *execution, const struct process_end *end);

#endif
