/* Tells flakes from regressions that were fixed. docs/triage.md gives the rules. */
#ifndef CTSDIFF_DIFF_HISTORY_FLAKES_H
#define CTSDIFF_DIFF_HISTORY_FLAKES_H

#include "diff/history.h"

/*
 * Takes a test's result in the revision that is being added; NULL is a pass that a list of failures
 * implies. `position` is its place in the run.
 */
void flakes_note(struct history *history, struct timeline *timeline, const struct test *test,
                 size_t position);

/* Sets each timeline's `flaky`, once all revisions and causes are in. */
void flakes_judge(struct history *history);

#endif
