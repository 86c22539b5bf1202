/* The options of all commands, and the readers of their values. */
#ifndef CTSDIFF_CLI_OPTIONS_H
#define CTSDIFF_CLI_OPTIONS_H

#include "cli/cli.h"
#include "reproduce/trials.h"

/* Makes `context` store the options of the invocation's command in its members. */
void options_add(GOptionContext *context, struct invocation *invocation, const char *format_help);
void options_release(struct invocation *invocation);

/* These two leave the number as it is if `text` is NULL. A size may end in K, M, G or T. */
bool options_read_size(const char *text, const char *option, uint64_t *size, GError **error);
bool options_read_count(const char *text, const char *option, unsigned least, unsigned most,
                        unsigned *count, GError **error);

/* The options that say where and how suites start. */
bool options_read_setup(struct invocation *invocation, struct suite_setup *setup, GError **error);

/* What `reproduce` and `bisect` share. It leaves `times` as it is unless --times is given. */
bool options_read_trials(struct invocation *invocation, struct trial_options *options,
                         GError **error);

struct diff_options options_for_diff(const struct invocation *invocation);

#endif
