/* A running suite or script, here or on a board. Either way it gives its own output and end. */
#ifndef CTSDIFF_RUNNER_LAUNCH_H
#define CTSDIFF_RUNNER_LAUNCH_H

#include "runner/child.h"
#include "runner/launcher.h"

#include <stdatomic.h>

#define BOOT_ID_SCRIPT "cat /proc/sys/kernel/random/boot_id 2>/dev/null"

struct launch;

/* Without a board, the link always holds. */
enum link_state {
    LINK_HELD,
    LINK_NEVER_MADE,
    LINK_LOST,
};

/* Starts the executable in its own folder. An error does not name it. */
struct launch *launch_suite(const struct launcher *launcher, const char *executable,
                            const GPtrArray *args, volatile pid_t *slot, GError **error);

/* As child_read() when it waits. */
bool launch_read(struct launch *launch, struct span *block);

/* The pid, on its machine, that all its processes have as their session id; 0 until it is known. */
long launch_leader(const struct launch *launch);

/* Ends what is left of it, and frees it. Unless the link held, it sets the error and not `end`. */
enum link_state launch_finish(struct launch *launch, struct child_end *end, GError **error);

/* Runs a short script to its end, and returns its output; after a stop, NULL with no error. */
char *launch_script(const struct launcher *launcher, const char *script, volatile pid_t *slot,
                    const atomic_int *stop, GError **error);

#endif
