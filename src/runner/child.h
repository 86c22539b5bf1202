/* One process in a group of its own, with its standard output and error as one stream. */
#ifndef CTSDIFF_RUNNER_CHILD_H
#define CTSDIFF_RUNNER_CHILD_H

#include "base/span.h"
#include "runner/guard.h"

struct child;

struct child_end {
    bool signalled;
    int code; /* the signal or exit status */
};

struct child_command {
    char **words;
    const char *folder; /* NULL for this one */
    char **environment; /* likewise */
    bool on_terminal;   /* the C library then writes each line at once, so a crash loses none */
};

/* `slot` is one of the guard's, which no other running child has. */
struct child *child_start(const struct child_command *command, volatile pid_t *slot,
                          GError **error);

/* It is also the id of its group and its session. */
pid_t child_pid(const struct child *child);

/*
 * Gives the output that has come, which may be none. With `waits`, it waits a tenth of a second at
 * most for some. False once the child has ended and all its output is read.
 */
bool child_read(struct child *child, bool waits, struct span *block);

/* Ends whatever is left of the group, and frees the child. */
struct child_end child_finish(struct child *child);

#endif
