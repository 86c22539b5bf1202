/*
 * Where other rules read a test's two results, a record that only one has may be no change in the
 * log at all. This tells such records from faults that came or went.
 */
#ifndef CTSDIFF_DIFF_REREAD_H
#define CTSDIFF_DIFF_REREAD_H

#include "model/test.h"

struct reread {
    const struct test *old_test; /* NULL if the same rules read both results */
    GHashTable *old_lines;       /* masked, of the old records that have no like among the new */
    GHashTable *cases_with_news; /* the names of those with a record that is really new */
    bool found;                  /* some new record is only read otherwise */
};

/* `new_identities` holds the new test's mismatches, and is looked up by identity. */
struct reread reread_make(const struct test *old_test, const struct test *new_test,
                          GHashTable *new_identities);
void reread_release(struct reread *reread);

/* For a new record whose identity the old result lacks. */
bool reread_explains_new(struct reread *reread, const struct mismatch *after);

/* For an old record whose identity the new result lacks. Ask about all new records first. */
bool reread_explains_gone(const struct reread *reread, const struct mismatch *before);

/* For a case whose result differs; either side may be NULL. Ask about all new records first. */
bool reread_explains_case(const struct reread *reread, const struct test_case *before,
                          const struct test_case *after);

/* For two records of one identity whose values differ. */
bool reread_explains_values(const struct reread *reread, const struct mismatch *before,
                            const struct mismatch *after);

#endif
