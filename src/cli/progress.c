#include "cli/cli.h"

enum {
    QUIET_TIME = G_TIME_SPAN_SECOND,
    REDRAW_TIME = G_TIME_SPAN_SECOND / 5,
    MEGABYTE = 1000 * 1000,
};

static void *show(void *data)
{
    struct progress *progress = data;
    g_autoptr(GTimer) timer = g_timer_new();
    bool drawn = false;
    while (!g_async_queue_timeout_pop(progress->stop_requests, drawn ? REDRAW_TIME : QUIET_TIME)) {
        uint64_t bytes = progress->bytes;
        g_autofree char *amount =
            bytes ? g_strdup_printf(", %" PRIu64 " MB read", bytes / MEGABYTE) : g_strdup("");
        (void)fprintf(stderr, "\r\x1b[Kctsdiff: %s (%d s%s)", progress->activity,
                      (int)g_timer_elapsed(timer, NULL), amount);
        drawn = true;
    }
    if (drawn) {
        (void)fputs("\r\x1b[K", stderr);
    }
    return NULL;
}

void progress_start(struct progress *progress)
{
    *progress = (struct progress){.activity = "reading"};
    if (console_has_colour(stderr)) {
        progress->stop_requests = g_async_queue_new();
        progress->thread = g_thread_try_new("progress", show, progress, NULL);
    }
}

void progress_stop(struct progress *progress)
{
    if (progress->thread) {
        g_async_queue_push(progress->stop_requests, progress);
        g_thread_join(g_steal_pointer(&progress->thread));
    }
    g_clear_pointer(&progress->stop_requests, g_async_queue_unref);
}
