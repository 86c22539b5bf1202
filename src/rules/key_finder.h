/* Finds any number of keys in a text, in any letter case, wherever they do not start inside a word.
 */
#ifndef CTSDIFF_RULES_KEY_FINDER_H
#define CTSDIFF_RULES_KEY_FINDER_H

#include "base/span.h"

enum {
    SHORTEST_KEY = 2
};

struct key_finder;

struct key_finder *key_finder_new(void);
void key_finder_free(struct key_finder *finder);

/*
 * Returns the key's number; new keys are counted from 0. A key is in lower case, has no blank and
 * must outlive the finder.
 */
size_t key_finder_add(struct key_finder *finder, struct span key);

/* Returns true to end the search. */
typedef bool key_visitor(void *state, size_t key, size_t offset);

/* Visits the keys in the order of their offsets. Returns whether the visitor ended the search. */
bool key_finder_search(const struct key_finder *finder, struct span text, key_visitor *visit,
                       void *state);

#endif
