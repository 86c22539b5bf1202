#ifndef CTSDIFF_DIFF_EXCUSES_H
#define CTSDIFF_DIFF_EXCUSES_H

#include "diff/diff.h"

/* Takes the changes that expectations cover out of the gate, and warns of rows that are stale. */
void excuses_apply(struct diff *diff, const struct diff_options *options);

#endif
