/* Shows on a terminal what is being done, once it has taken a second. */
#ifndef CTSDIFF_CLI_PROGRESS_H
#define CTSDIFF_CLI_PROGRESS_H

#include <glib.h>
#include <stdatomic.h>

struct progress {
    const char *_Atomic activity; /* such as "comparing"; the caller sets these two */
    atomic_uint_least64_t bytes;
    GThread *thread; /* NULL while nothing is shown */
    GAsyncQueue *stop_requests;
};

void progress_start(struct progress *progress);

/* Erases it; call before printing anything else. */
void progress_stop(struct progress *progress);

#endif
