/* Runs a test list to the end, through crashes, hangs and kills. */
#ifndef CTSDIFF_RUNNER_RUNNER_H
#define CTSDIFF_RUNNER_RUNNER_H

#include "model/expectation.h"
#include "parse/context.h"
#include "parse/journal/journal.h"
#include "runner/list.h"

struct runner_progress {
    size_t tests; /* a row that cannot be split counts as one */
    size_t done;
    size_t failing;
    const char *suite; /* of the test that has run longest; NULL if nothing runs */
    const char *test;  /* empty while the suite starts */
    double seconds;
    size_t others;       /* rows that are running beside it */
    double seconds_left; /* of the whole run; 0 if unknown */
};

struct runner_row_result {
    const char *title;
    size_t rows_done; /* with this one */
    size_t rows;
    size_t by_status[STATUS_COUNT]; /* without flaky tests; of cases, in conversions */
    size_t flaky;
    size_t pass_alone; /* of the failing tests: they fail only after others */
    size_t excluded;
    size_t not_run;
    bool suite_failed;
    const char *remark; /* what befell the suite outside its tests; may be empty */
    double seconds;
};

/* How a run talks to its user. The functions are called from any thread, but one at a time. */
struct runner_observer {
    void (*note)(void *state, const char *text);
    void (*progress)(void *state, const struct runner_progress *progress);
    void (*row_done)(void *state, const struct runner_row_result *result); /* may be NULL */
    void *state;
    const atomic_int *stop; /* a signal handler sets it to stop the run */
};

/*
 * Says whether a row's results in the run's folder so far fail the gate: those of `test`, or with
 * NULL any. One call at a time.
 */
struct runner_gate {
    bool (*fails)(void *state, const struct journal_row *row, const char *test);
    void *state;
};

/* Where and how suites start. Any pointer may be NULL. */
struct suite_setup {
    const char *cts; /* absolute; by default the list's folder */
    const char *launcher;
    const char *kernel_log; /* a shell command. It needs `jobs` to be 1. */
    char **env;             /* NAME=VALUE */
    double timeout;         /* seconds per test; 0 for none */
};

struct runner_options {
    const struct list *list;
    /*
     * For a trial that nobody will resume: each row is one process, with its words as they are. No
     * suite is asked for its tests, so names count among the arguments. No library is noted.
     */
    bool as_given;
    const char *logs;
    struct suite_setup setup;
    char **only; /* globs; may be NULL */
    unsigned retries;
    unsigned jobs;
    unsigned shard; /* from 1 */
    unsigned shards;
    const struct run *against;               /* what fails there is not retried; may be NULL */
    const struct run *timings;               /* may be NULL */
    const struct expectations *expectations; /* for its `exclude` rows; may be NULL */
    struct runner_gate fail_fast;            /* if it has a function, its first yes stops the run */
    const struct parse_options *parse;
    struct runner_observer observer;
};

enum runner_outcome {
    RUNNER_UNFINISHED,   /* after an error, or a stop, which sets none; the same call goes on */
    RUNNER_FINISHED,     /* whatever its tests did */
    RUNNER_EMPTY,        /* no test fell to this shard */
    RUNNER_FAILED_FAST,  /* unfinished too, but with no error */
    RUNNER_WAS_FINISHED, /* nothing ran: the folder holds a finished run */
};

enum runner_outcome runner_run(const struct runner_options *options, GError **error);

#endif
