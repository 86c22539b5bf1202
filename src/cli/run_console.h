/* What `ctsdiff run` shows on standard error: a line per row, and on a terminal its progress. */
#ifndef CTSDIFF_CLI_RUN_CONSOLE_H
#define CTSDIFF_CLI_RUN_CONSOLE_H

#include "runner/runner.h"

struct run_console {
    bool is_terminal;
    bool shows_progress;
};

struct runner_observer run_console_start(struct run_console *console);

/* Erases the progress. */
void run_console_clear(struct run_console *console);

#endif
