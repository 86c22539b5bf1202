#include "runner/progress_table.h"

enum {
    SHOW_TIME = G_TIME_SPAN_SECOND / 12
};

void progress_table_init(struct progress_table *table, const struct runner_options *options,
                         size_t rows)
{
    *table = (struct progress_table){.observer = &options->observer,
                                     .jobs = options->jobs,
                                     .rows = g_new0(struct row_progress, rows),
                                     .row_count = rows};
    g_mutex_init(&table->mutex);
}

void progress_table_release(struct progress_table *table)
{
    for (size_t row = 0; row < table->row_count; row++) {
        g_free(table->rows[row].test);
    }
    g_free(table->rows);
    g_mutex_clear(&table->mutex);
}

void progress_table_set_counts(struct progress_table *table, size_t row, struct row_counts counts)
{
    g_mutex_lock(&table->mutex);
    table->rows[row].counts = counts;
    g_mutex_unlock(&table->mutex);
}

void progress_table_count_test(struct progress_table *table, size_t row, enum status status)
{
    g_mutex_lock(&table->mutex);
    table->rows[row].counts.done++;
    table->rows[row].counts.failing += status_is_failing(status);
    g_mutex_unlock(&table->mutex);
}

void progress_table_set_running(struct progress_table *table, size_t row, const char *suite,
                                const char *test)
{
    g_mutex_lock(&table->mutex);
    struct row_progress *entry = &table->rows[row];
    entry->suite = suite;
    g_free(entry->test);
    entry->test = g_strdup(test);
    entry->since = g_get_monotonic_time();
    g_mutex_unlock(&table->mutex);
}

void progress_table_set_time_left(struct progress_table *table, size_t row, double seconds,
                                  bool is_running)
{
    g_mutex_lock(&table->mutex);
    table->rows[row].seconds_left = seconds;
    table->rows[row].began = is_running ? g_get_monotonic_time() : 0;
    g_mutex_unlock(&table->mutex);
}

static struct runner_progress sum_up(const struct progress_table *table, gint64 now)
{
    struct runner_progress progress = {0};
    double all_left = 0;
    const struct row_progress *longest = NULL;
    for (const struct row_progress *row = table->rows; row < table->rows + table->row_count;
         row++) {
        progress.tests += row->counts.tests;
        progress.done += row->counts.done;
        progress.failing += row->counts.failing;
        double spent = row->began ? (double)(now - row->began) / G_TIME_SPAN_SECOND : 0;
        all_left += MAX(row->seconds_left - spent, 0);
        progress.seconds_left = MAX(progress.seconds_left, row->seconds_left - spent);
        if (row->suite) {
            progress.others += longest != NULL;
            longest = longest && longest->since <= row->since ? longest : row;
        }
    }
    /* The jobs share the work, but no row is shared. */
    progress.seconds_left = MAX(progress.seconds_left, all_left / table->jobs);
    if (longest) {
        progress.suite = longest->suite;
        progress.test = longest->test;
        progress.seconds = (double)(now - longest->since) / G_TIME_SPAN_SECOND;
    }
    return progress;
}

void progress_table_note(struct progress_table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_mutex_lock(&table->mutex);
    table->observer->note(table->observer->state, text);
    g_mutex_unlock(&table->mutex);
}

void progress_table_show(struct progress_table *table)
{
    g_mutex_lock(&table->mutex);
    gint64 now = g_get_monotonic_time();
    if (now - table->shown_at >= SHOW_TIME) {
        table->shown_at = now;
        struct runner_progress progress = sum_up(table, now);
        table->observer->progress(table->observer->state, &progress);
    }
    g_mutex_unlock(&table->mutex);
}

void progress_table_row_done(struct progress_table *table, struct runner_row_result *result)
{
    g_mutex_lock(&table->mutex);
    result->rows_done = ++table->rows_done;
    result->rows = table->rows_planned;
    if (table->observer->row_done) {
        table->observer->row_done(table->observer->state, result);
    }
    g_mutex_unlock(&table->mutex);
}
