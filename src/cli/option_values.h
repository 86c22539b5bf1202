/* Reads and checks the values of options that the commands which start suites have in common. */
#ifndef CTSDIFF_CLI_OPTION_VALUES_H
#define CTSDIFF_CLI_OPTION_VALUES_H

#include "cli/cli.h"

bool text_to_number(const char *text, unsigned least, unsigned most, unsigned *number);

/* Both leave the value as it is if `text` is NULL. */
bool option_read_count(const char *text, const char *option, unsigned least, unsigned most,
                       unsigned *count, GError **error);
bool option_read_timeout(const char *text, double *seconds, GError **error);

/* The path need not exist yet. */
bool path_is_within(const char *path, const char *folder);

/*
 * Hours of tests must not end in a report that has nowhere to go. `logs`, which may be NULL, is a
 * folder that is yet to be made.
 */
bool option_check_outputs(const struct invocation *invocation, const char *logs, GError **error);

#endif
