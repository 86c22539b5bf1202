/* Turns what fails the gate into searches. */
#ifndef CTSDIFF_BISECT_REGRESSIONS_H
#define CTSDIFF_BISECT_REGRESSIONS_H

#include "bisect/search.h"
#include "diff/diff.h"

/*
 * Adds a search for each cause of each test that gates. One for a test that a crash kept from
 * running is ended already.
 */
bool regressions_collect(struct searches *searches, const struct diff *diff,
                         const char *const *causes, GError **error);

#endif
