/* Starts a CTS executable in its own folder, behind the user's launcher if there is one. */
#ifndef CTSDIFF_RUNNER_LAUNCHER_H
#define CTSDIFF_RUNNER_LAUNCHER_H

#include "runner/child.h"

/* The variables that the CTS reads, and that change what a run is a run of. */
#define CTS_VARIABLES                                                                              \
    {                                                                                              \
        "CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX", "CL_WIMPY_MODE"                  \
    }

struct launcher {
    char **words; /* NULL if there is no launcher */
    bool remote;  /* it hands its arguments to a shell elsewhere, as ssh does */
};

/* `command` may be NULL. */
bool launcher_init(struct launcher *launcher, const char *command, GError **error);
void launcher_release(struct launcher *launcher);

/* The whole command line for an executable's absolute path and its arguments. */
char **launcher_words(const struct launcher *launcher, const char *executable,
                      const GPtrArray *args);

/* Starts what launcher_words() gave. An error does not name the executable. */
struct child *launcher_start(const struct launcher *launcher, const char *executable, char **words,
                             volatile pid_t *slot, GError **error);

#endif
