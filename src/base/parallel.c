#include "base/parallel.h"

#include <glib.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 16
};

struct queue {
    atomic_size_t next;
    size_t count;
    bool (*job)(size_t index, void *data);
    void *data;
};

static void *work(void *data)
{
    struct queue *queue = data;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++) {
        if (!queue->job(index, queue->data)) {
            queue->next = queue->count;
        }
    }
    return NULL;
}

void parallel_for(size_t count, size_t threads, bool (*job)(size_t index, void *data), void *data)
{
    struct queue queue = {.count = count, .job = job, .data = data};
    GThread *helpers[MOST_THREADS] = {NULL};
    size_t wanted = MIN(MIN(threads, count), MOST_THREADS);
    for (size_t index = 1; index < wanted; index++) {
        helpers[index] = g_thread_try_new("ctsdiff", work, &queue, NULL);
    }
    work(&queue);
    for (size_t index = 1; index < wanted; index++) {
        if (helpers[index]) {
            g_thread_join(helpers[index]);
        }
    }
}
