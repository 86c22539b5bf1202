/* Names the change of each test. */
#ifndef CTSDIFF_DIFF_CLASSIFY_H
#define CTSDIFF_DIFF_CLASSIFY_H

#include "diff/diff.h"
#include "diff/pairing.h"

/* Fills the diff's comparisons, variant by variant. */
void classify_all(struct diff *diff, const struct pairing *pairing, bool partial);

/* Whether a change says no more than that the test is flaky. */
bool classify_is_flake(const struct comparison *comparison);

#endif
