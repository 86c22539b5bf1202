/* Runs a test list to the end, through crashes, hangs and kills. */
#ifndef CTSDIFF_RUNNER_RUNNER_H
#define CTSDIFF_RUNNER_RUNNER_H

#include "parse/context.h"
#include "parse/journal/journal.h"

enum {
    RUNNER_MOST_SHARDS = JOURNAL_MOST_SHARDS
};

struct runner_progress {
    size_t tests; /* a row that cannot be split counts as one */
    size_t done;
    size_t failing;
    const char *suite; /* of the test that has run longest; NULL if nothing runs */
    const char *test;  /* empty while the suite starts */
    double seconds;
    size_t others; /* rows that are running beside it */
};

struct runner_row_result {
    const char *title;
    size_t rows_done; /* with this one */
    size_t rows;
    size_t by_status[STATUS_COUNT]; /* without flaky tests */
    size_t flaky;
    size_t not_run;
    bool suite_failed;
    const char *remark; /* what befell the suite outside its tests; may be empty */
    double seconds;
};

/* Called from any thread, but one call at a time. */
struct runner_observer {
    void (*note)(void *state, const char *text);
    void (*progress)(void *state, const struct runner_progress *progress);
    void (*row_done)(void *state, const struct runner_row_result *result);
    void *state;
};

struct runner_options {
    const char *list;
    const char *logs;
    const char *cts;      /* NULL for the list's folder */
    const char *launcher; /* may be NULL */
    char **only;          /* globs; may be NULL */
    double timeout;       /* seconds per test; 0 for none */
    unsigned retries;
    unsigned jobs;
    unsigned shard; /* from 1 */
    unsigned shards;
    const struct run *against; /* what fails there is not retried; may be NULL */
    const struct parse_options *parse;
    const atomic_int *stop; /* set by a signal handler */
    struct runner_observer observer;
};

/*
 * True once the run has finished, whatever its tests did. `*is_empty` says that no test fell to
 * this shard. After an error, or a stop, which sets none, the same call goes on.
 */
bool runner_run(const struct runner_options *options, bool *is_empty, GError **error);

#endif
