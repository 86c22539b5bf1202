/* Names the change of each test in one pair of executions. */
#ifndef CTSDIFF_DIFF_CLASSIFY_H
#define CTSDIFF_DIFF_CLASSIFY_H

#include "diff/diff.h"
#include "diff/pairing.h"

/* Appends the pair's comparisons to the diff; false if its sides have nothing in common. */
bool classify_pair(struct diff *diff, struct pair pair, bool partial);

#endif
