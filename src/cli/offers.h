/* The commands that a report or an error offers to the user. Each is a new string. */
#ifndef CTSDIFF_CLI_OFFERS_H
#define CTSDIFF_CLI_OFFERS_H

#include "cli/cli.h"

/* Takes the diff's improvements into its baseline. NULL if there are none, or no baseline. */
char *offer_accept(const struct invocation *invocation, const struct diff *diff);

/* Leads from a red `ctsdiff run` to `reproduce` and `bisect`. NULL after any other diff. */
char *offer_next_step(const struct invocation *invocation, const struct diff *diff);

/* Reports the finished folder of --logs as this `ctsdiff run` would. */
char *offer_report(const struct invocation *invocation);

#endif
