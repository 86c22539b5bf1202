/* Compares the cases and mismatches of one test, in time linear in their number. */
#ifndef CTSDIFF_DIFF_RECORDS_H
#define CTSDIFF_DIFF_RECORDS_H

#include "diff/diff.h"

/* Fills the comparison's `cases` and `mismatches`. Either of its tests may be absent. */
void records_compare(const struct diff *diff, struct comparison *comparison);

#endif
