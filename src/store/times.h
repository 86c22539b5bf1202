/*
 * A test's time as a baseline keeps it. No two runs take equally long, so an exact time would
 * change every line of a baseline that is saved again.
 */
#ifndef CTSDIFF_STORE_TIMES_H
#define CTSDIFF_STORE_TIMES_H

#include "model/run.h"

/* Indexes the tests of the finished run that is being replaced. The caller unrefs the table. */
GHashTable *times_index(const struct run *replaced);

/*
 * Whole seconds in steps of about a fifth, or the time in `earlier` (which may be NULL) while that
 * is still close. Negative if the test has no time.
 */
int64_t times_to_store(const struct test *test, GHashTable *earlier);

#endif
