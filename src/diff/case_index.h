/* The cases of one result of a test, by name, and which of the other result's it never got to. */
#ifndef CTSDIFF_DIFF_CASE_INDEX_H
#define CTSDIFF_DIFF_CASE_INDEX_H

#include "model/test.h"

struct case_index {
    GHashTable *by_name;
    GHashTable *unreached; /* the names of the other result's cases that lie behind a crash */
};

/* Indexes both results of a test. Either may be NULL. */
void case_index_both(const struct test *old_test, const struct test *new_test,
                     struct case_index *old_index, struct case_index *new_index);
void case_index_release(struct case_index *index);

static inline const struct test_case *case_index_find(const struct case_index *index,
                                                      const struct atom *name)
{
    return g_hash_table_lookup(index->by_name, name);
}

/* Whether the process died in the case or before it. */
static inline bool case_index_died_before(const struct case_index *index, const struct atom *name)
{
    return g_hash_table_contains(index->unreached, name);
}

#endif
