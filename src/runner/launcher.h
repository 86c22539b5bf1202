/* The command line that starts a CTS executable, behind the user's launcher if there is one. */
#ifndef CTSDIFF_RUNNER_LAUNCHER_H
#define CTSDIFF_RUNNER_LAUNCHER_H

#include "base/error.h"

/* The variables that the CTS reads, and that change what a run is a run of. */
#define CTS_VARIABLES "CL_DEVICE_TYPE", "CL_PLATFORM_INDEX", "CL_DEVICE_INDEX", "CL_WIMPY_MODE"

/*
 * A script on a board prints these two marks, each with a number and a line end: its shell's pid
 * before all else, and its command's status at the end. The status of ssh cannot tell a lost link
 * from a signal or from exit(-1), and that of adb tells even less.
 */
#define MARK_BYTE '\036'
#define MARK_BEGIN "ctsdiff-begin "
#define MARK_END "ctsdiff-end "

/* As g_environ_setenv(), for NAME=VALUE. A setting without = is passed over. */
char **environment_set(char **environment, const char *setting);

struct launcher {
    char **words;       /* NULL if there is no launcher; for a board, up to the remote command */
    bool remote;        /* it hands one more word to a shell on a board, as ssh does */
    char *remote_words; /* what the user put after the host, for that shell; or NULL */
    char **environment; /* of the suites: here all of it, and for a board what is to be set */
};

/* `command` and `env`, of NAME=VALUE, may be NULL. Release it in any case. */
bool launcher_init(struct launcher *launcher, const char *command, char **env, GError **error);
void launcher_release(struct launcher *launcher);

/* The value that the suites get from this side, or NULL. */
const char *launcher_getenv(const struct launcher *launcher, const char *name);

/* The whole command line for an executable's absolute path and its arguments. */
char **launcher_words(const struct launcher *launcher, const char *executable,
                      const GPtrArray *args);

/* The same for a shell script that is to run on the suites' machine. */
char **launcher_script_words(const struct launcher *launcher, const char *script);

#endif
