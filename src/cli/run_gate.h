/* The gate of `ctsdiff run`, apart from the diff that it ends with. */
#ifndef CTSDIFF_CLI_RUN_GATE_H
#define CTSDIFF_CLI_RUN_GATE_H

#include "cli/cli.h"
#include "runner/runner.h"

struct run_gate {
    const struct invocation *invocation;
    const struct runner_options *options;
};

/* The function of `struct runner_gate`, for a `struct run_gate`. Trouble waits for the report. */
bool run_gate_fails(void *state, const struct journal_row *row, const char *test);

/* The command that reports a finished folder as this invocation would. `against` may be NULL. */
char *run_gate_command(const struct invocation *invocation, const char *against, const char *logs);

#endif
