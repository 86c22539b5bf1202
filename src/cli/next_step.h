/* The line with which a red report of `ctsdiff run` leads on to `reproduce` and `bisect`. */
#ifndef CTSDIFF_CLI_NEXT_STEP_H
#define CTSDIFF_CLI_NEXT_STEP_H

#include "cli/cli.h"

/* A new string; NULL for another command, or if nothing has regressed. */
char *next_step_after(const struct invocation *invocation, const struct diff *diff);

#endif
