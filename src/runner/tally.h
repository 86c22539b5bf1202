/* How far each row is, summed up for the observer. Any thread may call these. */
#ifndef CTSDIFF_RUNNER_TALLY_H
#define CTSDIFF_RUNNER_TALLY_H

#include "runner/runner.h"

struct tally_counts {
    size_t tests;
    size_t done;
    size_t failing;
};

struct tally_row {
    struct tally_counts counts;
    const char *suite; /* NULL unless it is running */
    char *test;
    gint64 since;
};

struct tally {
    const struct runner_observer *observer;
    GMutex mutex;
    struct tally_row *rows;
    size_t row_count;
    size_t rows_planned;
    size_t rows_done;
    gint64 shown_at;
};

void tally_init(struct tally *tally, const struct runner_observer *observer, size_t rows);
void tally_release(struct tally *tally);

void tally_set_counts(struct tally *tally, size_t row, struct tally_counts counts);
void tally_count_test(struct tally *tally, size_t row, enum status status);

/* A NULL suite says that nothing of the row is running. */
void tally_set_running(struct tally *tally, size_t row, const char *suite, const char *test);

/* Reports the progress, unless that was done a moment ago. */
void tally_show(struct tally *tally);

/* Fills in the numbers of rows, and reports it. */
void tally_row_done(struct tally *tally, struct runner_row_result *result);

#endif
