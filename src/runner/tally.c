#include "runner/tally.h"

enum {
    SHOW_TIME = G_TIME_SPAN_SECOND / 12
};

void tally_init(struct tally *tally, const struct runner_observer *observer, size_t rows)
{
    *tally = (struct tally){
        .observer = observer, .rows = g_new0(struct tally_row, rows), .row_count = rows};
    g_mutex_init(&tally->mutex);
}

void tally_release(struct tally *tally)
{
    for (size_t row = 0; row < tally->row_count; row++) {
        g_free(tally->rows[row].test);
    }
    g_free(tally->rows);
    g_mutex_clear(&tally->mutex);
}

void tally_set_counts(struct tally *tally, size_t row, struct tally_counts counts)
{
    g_mutex_lock(&tally->mutex);
    tally->rows[row].counts = counts;
    g_mutex_unlock(&tally->mutex);
}

void tally_count_test(struct tally *tally, size_t row, enum status status)
{
    g_mutex_lock(&tally->mutex);
    tally->rows[row].counts.done++;
    tally->rows[row].counts.failing += status_is_failing(status);
    g_mutex_unlock(&tally->mutex);
}

void tally_set_running(struct tally *tally, size_t row, const char *suite, const char *test)
{
    g_mutex_lock(&tally->mutex);
    struct tally_row *entry = &tally->rows[row];
    entry->suite = suite;
    g_free(entry->test);
    entry->test = g_strdup(test);
    entry->since = g_get_monotonic_time();
    g_mutex_unlock(&tally->mutex);
}

static struct runner_progress sum_up(const struct tally *tally, gint64 now)
{
    struct runner_progress progress = {0};
    const struct tally_row *longest = NULL;
    for (const struct tally_row *row = tally->rows; row < tally->rows + tally->row_count; row++) {
        progress.tests += row->counts.tests;
        progress.done += row->counts.done;
        progress.failing += row->counts.failing;
        if (row->suite) {
            progress.others += longest != NULL;
            longest = longest && longest->since <= row->since ? longest : row;
        }
    }
    if (longest) {
        progress.suite = longest->suite;
        progress.test = longest->test;
        progress.seconds = (double)(now - longest->since) / G_TIME_SPAN_SECOND;
    }
    return progress;
}

void tally_show(struct tally *tally)
{
    g_mutex_lock(&tally->mutex);
    gint64 now = g_get_monotonic_time();
    if (now - tally->shown_at >= SHOW_TIME) {
        tally->shown_at = now;
        struct runner_progress progress = sum_up(tally, now);
        tally->observer->progress(tally->observer->state, &progress);
    }
    g_mutex_unlock(&tally->mutex);
}

void tally_row_done(struct tally *tally, struct runner_row_result *result)
{
    g_mutex_lock(&tally->mutex);
    result->rows_done = ++tally->rows_done;
    result->rows = tally->rows_planned;
    tally->observer->row_done(tally->observer->state, result);
    tally->shown_at = 0;
    g_mutex_unlock(&tally->mutex);
}
