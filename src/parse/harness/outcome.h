/* Decides what befell a process outside its tests. That is the result of its "(suite)" test. */
#ifndef CTSDIFF_PARSE_HARNESS_OUTCOME_H
#define CTSDIFF_PARSE_HARNESS_OUTCOME_H

#include "parse/harness/summary.h"

enum startup {
    STARTUP_NORMAL,
    STARTUP_SKIPPED,
    STARTUP_FAILED,
};

/* What a process's output showed, besides its tests. */
struct outcome {
    bool began; /* it is known to be a CTS process, by its header or its runner */
    bool failures_only;
    bool summarised; /* its last summary was seen */
    enum startup startup;
    struct summaries summaries;
    struct test explanation; /* holds the records before the summary of a suite that fails */
    uint64_t line;           /* of its header, or of its summary once that is seen */
};

/*
 * Adds the "(suite)" test if one is called for and returns it, else NULL. `end` is what a runner
 * said, or NULL; a signal or timeout goes into the message of the tests that it cut off.
 */
struct test *outcome_settle(struct outcome *outcome, struct parse_context *context,
                            struct execution *execution, const struct process_end *end);

#endif
