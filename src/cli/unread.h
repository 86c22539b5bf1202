/* `parse --unread`: the lines of failing tests that no rule read, as a start for writing rules. */
#ifndef CTSDIFF_CLI_UNREAD_H
#define CTSDIFF_CLI_UNREAD_H

#include "cli/cli.h"

bool unread_print(struct invocation *invocation, const struct run *run, GError **error);

#endif
