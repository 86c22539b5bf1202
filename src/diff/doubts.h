/* Finds the pairs of runs in which nothing may fail, and yet nothing was shown. */
#ifndef CTSDIFF_DIFF_DOUBTS_H
#define CTSDIFF_DIFF_DOUBTS_H

#include "diff/diff.h"

/* A sentence that says why the joined runs cannot be judged, or NULL. The caller frees it. */
char *doubts_find(const struct diff *diff, bool any_device);

#endif
