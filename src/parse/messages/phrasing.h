/* Finds the expected and the actual value in a sentence, from the way it is phrased. */
#ifndef CTSDIFF_PARSE_MESSAGES_PHRASING_H
#define CTSDIFF_PARSE_MESSAGES_PHRASING_H

#include "base/span.h"

struct value_pair {
    struct span expected; /* both point into the text */
    struct span actual;
};

/* False if the line has no pair, or does not say which value is which. `cues` are from cues.h. */
bool phrasing_find(struct span text, uint32_t cues, struct value_pair *pair);

/* The half of phrasing_find() that goes by marker words such as "expected" and "got". */
bool phrasing_find_by_markers(struct span text, struct value_pair *pair);

#endif
