/* The faults that are worth trying on every test. There are few, which keeps the work linear. */
#ifndef CTSDIFF_CAUSES_CANDIDATES_H
#define CTSDIFF_CAUSES_CANDIDATES_H

#include "causes/choice.h"

enum {
    MOST_CANDIDATES = 48
};

/* Those that the tests' unexplained values suggest most strongly. Returns how many. */
size_t candidates_find(const struct test_values *tests, size_t count,
                       struct fault candidates[MOST_CANDIDATES]);

#endif
