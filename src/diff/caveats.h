/* What makes two runs unlike, apart from their results. */
#ifndef CTSDIFF_DIFF_CAVEATS_H
#define CTSDIFF_DIFF_CAVEATS_H

#include "diff/diff.h"
#include "diff/pairing.h"

/* Adds to the diff's notices and warnings. */
void caveats_add(struct diff *diff, const struct pairing *pairing, bool partial);

#endif
