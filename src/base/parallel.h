#ifndef CTSDIFF_BASE_PARALLEL_H
#define CTSDIFF_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Calls `job` for each index below `count`, on up to `threads` threads, and waits. Indices are
 * taken in order and none is taken after a job returned false, so the lowest failing index is the
 * same on every run. Threads that cannot be started are done without.
 */
void parallel_for(size_t count, size_t threads, bool (*job)(size_t index, void *data), void *data);

#endif
