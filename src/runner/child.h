/* One process in a group of its own, with its standard output and error in one pipe. */
#ifndef CTSDIFF_RUNNER_CHILD_H
#define CTSDIFF_RUNNER_CHILD_H

#include "base/span.h"
#include "runner/guard.h"

struct child;

struct child_end {
    bool signalled;
    int code; /* the signal or exit status */
};

/* `folder` may be NULL. `slot` is one of the guard's, which no other running child has. */
struct child *child_start(char **words, const char *folder, volatile pid_t *slot, GError **error);

/*
 * Waits a tenth of a second at most, and gives the output that came, which may be none. False once
 * the child has ended and all its output is read.
 */
bool child_read(struct child *child, struct span *block);

/* Ends whatever is left of the group, and frees the child. */
struct child_end child_finish(struct child *child);

#endif
