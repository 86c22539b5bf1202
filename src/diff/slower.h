/* The tests that take much longer than they did. That is advice, and never fails the gate. */
#ifndef CTSDIFF_DIFF_SLOWER_H
#define CTSDIFF_DIFF_SLOWER_H

#include "diff/diff.h"

struct slower_test {
    const struct test *test; /* that names it */
    double old_seconds;      /* of one attempt, if it was retried */
    double new_seconds;
};

struct slower_tests {
    struct slower_test *items;
    size_t count;
    size_t capacity;
};

/* Those that took twice as long and ten seconds more, worst first. Release the array. */
struct slower_tests slower_find(const struct diff *diff);

#endif
