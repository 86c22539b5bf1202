/* Makes a comparison of each test of two paired runs. It gathers facts, and judges nothing. */
#ifndef CTSDIFF_DIFF_JOIN_H
#define CTSDIFF_DIFF_JOIN_H

#include "diff/diff.h"
#include "diff/pairing.h"

void join_tests(struct diff *diff, const struct pairing *pairing);

#endif
