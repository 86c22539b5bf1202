/*
 * A small process that waits for this one to end, however that happens, and then kills the process
 * groups that are still running. It is what keeps a suite from outliving a SIGKILL.
 */
#ifndef CTSDIFF_RUNNER_GUARD_H
#define CTSDIFF_RUNNER_GUARD_H

#include "base/error.h"

#include <sys/types.h>

struct guard {
    pid_t pid;
    int lifeline;           /* the guard wakes when this closes */
    volatile pid_t *groups; /* shared with the guard: a slot for each child; 0 where none runs */
    size_t slots;
};

/* The guard inherits the files that are open, so start it before taking any lock. */
bool guard_start(struct guard *guard, size_t slots, GError **error);

/* Also after a failed start, or on a guard that is all zeros. */
void guard_stop(struct guard *guard);

#endif
