/*
 * The terminal while suites run. Standard error gets a line per row, and on a terminal the
 * progress. Ctrl-C, SIGTERM and SIGHUP ask the runner to stop.
 */
#ifndef CTSDIFF_CLI_RUN_CONSOLE_H
#define CTSDIFF_CLI_RUN_CONSOLE_H

#include "cli/cli.h"
#include "cli/run_signals.h"
#include "runner/runner.h"

struct run_console {
    bool is_terminal;
    bool shows_progress;
    struct stop_signals signals;
};

struct runner_observer run_console_start(struct run_console *console,
                                         struct invocation *invocation);

/* Erases the progress. */
void run_console_clear(struct run_console *console);

/* After a signal, this prints any error and then `note`, and ends the program. */
void run_console_end(struct run_console *console, const GError *error, const char *note);

#endif
