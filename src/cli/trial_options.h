/* What `reproduce` and `bisect` share: the options for their tries, and the console around them. */
#ifndef CTSDIFF_CLI_TRIAL_OPTIONS_H
#define CTSDIFF_CLI_TRIAL_OPTIONS_H

#include "cli/cli.h"
#include "cli/run_console.h"
#include "cli/run_signals.h"
#include "reproduce/trials.h"

struct trial_texts {
    char *times;
    char *logs;
    char *cts;
    char *launcher;
    char **env;
    char *kernel_log;
    char *timeout;
    gboolean any_device;
};

/* The two help texts are for --times and --logs, whose defaults differ. */
void trial_texts_add(GOptionContext *context, struct trial_texts *texts, const char *times_help,
                     const char *logs_help);
void trial_texts_release(struct trial_texts *texts);

/* Leaves `times` as it is unless --times is given. Also checks where the reports are to go. */
bool trial_options_read(struct invocation *invocation, struct trial_texts *texts,
                        struct trial_options *options, GError **error);

struct trial_console {
    struct run_console console;
    struct stop_signals signals;
};

/* Between these two, progress is shown, and a signal asks the tries to stop. */
void trial_console_start(struct trial_console *console, struct invocation *invocation,
                         struct trial_options *options);

/* After a signal, it prints any error and then `note`, and ends the program. */
void trial_console_end(struct trial_console *console, const struct trial_options *options,
                       const char *note, const GError *error);

#endif
