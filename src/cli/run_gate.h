/* The gate as --fail-fast asks it, on the results so far. */
#ifndef CTSDIFF_CLI_RUN_GATE_H
#define CTSDIFF_CLI_RUN_GATE_H

#include "cli/cli.h"
#include "runner/runner.h"

struct run_gate {
    const struct invocation *invocation;
    const struct runner_options *options;
};

/*
 * The function of `struct runner_gate`; `state` is a `struct run_gate`. After an error it is false:
 * the final report meets the same error, and prints it.
 */
bool run_gate_fails(void *state, const struct journal_row *row, const char *test);

#endif
