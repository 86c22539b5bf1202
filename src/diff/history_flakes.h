/*
 * Tells flakes from regressions that were fixed. A test is a flake if its attempts disagree within
 * a revision. It is also one if it has twice flipped and flipped back within two revisions, and it
 * broke alone at least twice, or the only time that it broke. A test that broke only twice, and
 * once for three revisions or more, is a change that landed again.
 *
 * A test did not break alone if another broke in that revision by the same cause; if at least 10
 * broke, and four times as many as is usual for the driver; or if it shows no evidence and another
 * test flips in exactly the same revisions. A flake that has failed in the last 5 revisions or
 * more, where its rate gives that under a 1% chance, counts as broken.
 */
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
