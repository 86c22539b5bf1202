/* How far each row is, summed up for the observer. Any thread may call these. */
#ifndef CTSDIFF_RUNNER_PROGRESS_TABLE_H
#define CTSDIFF_RUNNER_PROGRESS_TABLE_H

#include "runner/runner.h"

struct row_counts {
    size_t tests;
    size_t done;
    size_t failing;
};

struct row_progress {
    struct row_counts counts;
    const char *suite; /* NULL unless it is running */
    char *test;
    gint64 since;
    double seconds_left; /* by the timings, as of `began` */
    gint64 began;        /* 0 until the row runs */
};

struct progress_table {
    const struct runner_observer *observer;
    GMutex mutex;
    struct row_progress *rows;
    size_t row_count;
    size_t rows_planned;
    size_t rows_done;
    unsigned jobs;
    gint64 shown_at;
};

void progress_table_init(struct progress_table *table, const struct runner_options *options,
                         size_t rows);
void progress_table_release(struct progress_table *table);

void progress_table_set_counts(struct progress_table *table, size_t row, struct row_counts counts);
void progress_table_count_test(struct progress_table *table, size_t row, enum status status);

/* From the moment that `is_running` is given, the row's time counts down. */
void progress_table_set_time_left(struct progress_table *table, size_t row, double seconds,
                                  bool is_running);

/* A NULL suite says that nothing of the row is running. */
void progress_table_set_running(struct progress_table *table, size_t row, const char *suite,
                                const char *test);

void progress_table_note(struct progress_table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Reports the progress, unless that was done a moment ago. */
void progress_table_show(struct progress_table *table);

/* Fills in the numbers of rows, and reports it. */
void progress_table_row_done(struct progress_table *table, struct runner_row_result *result);

#endif
