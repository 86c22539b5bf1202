/* What a user is told of how two runs paired. */
#ifndef CTSDIFF_DIFF_PAIRING_NOTES_H
#define CTSDIFF_DIFF_PAIRING_NOTES_H

#include "diff/diff.h"
#include "diff/pairing.h"

/* Warns of logs that paired on weak evidence, and says how to name those that did not pair. */
void pairing_notes_add(struct diff *diff, const struct pairing *pairing);

#endif
