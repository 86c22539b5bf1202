/* Finds the revisions in which a test broke or was fixed. */
#ifndef CTSDIFF_DIFF_HISTORY_FLIPS_H
#define CTSDIFF_DIFF_HISTORY_FLIPS_H

#include "diff/history.h"

/*
 * Sets the timeline's `flips`, `failing`, `last_good` and `first_bad`. All of the history's
 * timelines must reach its last revision, and know whether they are flaky.
 */
void flips_find(const struct history *history, struct timeline *timeline);

/* Lists each flip under its revision, once the timelines are in their final places. */
void flips_list_by_revision(struct history *history);

#endif
