#include "cli/cli.h"

enum {
    QUIET_TIME = G_TIME_SPAN_SECOND,
    REDRAW_TIME = G_TIME_SPAN_SECOND / 5,
    MEGABYTE = 1000 * 1000,
};

struct progress {
    GThread *thread;
    GMutex mutex;
    GCond stopped;
    bool stopping;
    const char *activity;
    atomic_uint_least64_t bytes;
};

static void *show(void *data)
{
    struct progress *progress = data;
    gint64 start = g_get_monotonic_time();
    gint64 next = start + QUIET_TIME;
    bool drawn = false;
    g_mutex_lock(&progress->mutex);
    while (!progress->stopping) {
        if (g_cond_wait_until(&progress->stopped, &progress->mutex, next)) {
            continue;
        }
        uint64_t bytes = progress->bytes;
        g_autofree char *amount =
            bytes ? g_strdup_printf(", %" PRIu64 " MB read", bytes / MEGABYTE) : g_strdup("");
        (void)fprintf(stderr, "\r\x1b[Kctsdiff: %s (%d s%s)", progress->activity,
                      (int)((next - start) / G_TIME_SPAN_SECOND), amount);
        drawn = true;
        next += REDRAW_TIME;
    }
    g_mutex_unlock(&progress->mutex);
    if (drawn) {
        (void)fputs("\r\x1b[K", stderr);
    }
    return NULL;
}

struct progress *progress_start(void)
{
    if (!console_has_colour(stderr)) {
        return NULL;
    }
    struct progress *progress = g_new0(struct progress, 1);
    progress->activity = "reading";
    g_mutex_init(&progress->mutex);
    g_cond_init(&progress->stopped);
    progress->thread = g_thread_try_new("progress", show, progress, NULL);
    return progress;
}

atomic_uint_least64_t *progress_counter(struct progress *progress)
{
    return progress ? &progress->bytes : NULL;
}

void progress_set_activity(struct progress *progress, const char *activity)
{
    if (progress) {
        g_mutex_lock(&progress->mutex);
        progress->activity = activity;
        g_mutex_unlock(&progress->mutex);
    }
}

void progress_stop(struct progress **owner)
{
    struct progress *progress = g_steal_pointer(owner);
    if (!progress) {
        return;
    }
    g_mutex_lock(&progress->mutex);
    progress->stopping = true;
    g_cond_signal(&progress->stopped);
    g_mutex_unlock(&progress->mutex);
    if (progress->thread) {
        g_thread_join(progress->thread);
    }
    g_cond_clear(&progress->stopped);
    g_mutex_clear(&progress->mutex);
    g_free(progress);
}
