/* `parse --unread`: the lines of failing tests that no rule read, as a start for writing rules. */
#ifndef CTSDIFF_CLI_UNREAD_H
#define CTSDIFF_CLI_UNREAD_H

#include "cli/cli.h"

/* For the `parse` command's own options. Free the result with g_free(). */
void *unread_add_option(GOptionContext *context);

bool unread_is_wanted(const struct invocation *invocation);

/* Refuses the options that make no sense beside --unread. */
bool unread_check(const struct invocation *invocation, GError **error);

bool unread_print(struct invocation *invocation, const struct run *run, GError **error);

#endif
