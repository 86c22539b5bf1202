/* Matches the rows of expectations.csv to failures and changes. */
#ifndef CTSDIFF_DIFF_EXCUSES_H
#define CTSDIFF_DIFF_EXCUSES_H

#include "diff/diff.h"
#include "diff/triage.h"

/*
 * Gives each failure the row that covers it, and warns of stale rows. If there is a diff, its
 * comparisons learn which breaches the rows cover. Rows count as unused only if the run is `whole`.
 */
void excuses_apply(struct triage *triage, struct diff *diff, bool whole);

#endif
