/* What the run of --against or --timings says of the tests that are about to run. */
#ifndef CTSDIFF_RUNNER_EARLIER_RUN_H
#define CTSDIFF_RUNNER_EARLIER_RUN_H

#include "model/run.h"

struct earlier_run {
    GHashTable *rows; /* by suite and arguments, to tables of results by name */
    bool has_times;
    double seconds;     /* the sum for `timed_tests` */
    size_t timed_tests; /* a suite that runs by ranges of cases is not among them */
};

/* The results of one row's suite and arguments. */
struct earlier_row {
    GHashTable *same_args;    /* NULL if there are none */
    GHashTable *unknown_args; /* likewise */
};

/* `run` may be NULL, and must outlive the result. */
struct earlier_run earlier_run_make(const struct run *run);
void earlier_run_release(struct earlier_run *earlier);

struct earlier_row earlier_run_row(const struct earlier_run *earlier, const char *suite,
                                   const char *args);

/* Of one attempt at the test, or with NULL of all the row's tests. Negative if unknown. */
double earlier_row_seconds(const struct earlier_row *row, const char *test);

/* Whether a test, or a case of conversions, fails in every attempt and on every device. */
bool earlier_row_always_fails(const struct earlier_row *row, const char *name);

/* Whether it has a result with that status. */
bool earlier_row_has(const struct earlier_row *row, const char *name, enum status status);

#endif
