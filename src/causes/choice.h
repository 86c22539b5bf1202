/*
 * Chooses the faults that account for a run's wrong numbers. One value seldom decides: 0 became 4
 * by a flipped bit, a stuck one, or 4 added. So the fault that explains most for what it costs to
 * state takes its values first, in all tests alike, and the next is chosen for those that are left.
 * Equal values therefore get the same fault.
 */
#ifndef CTSDIFF_CAUSES_CHOICE_H
#define CTSDIFF_CAUSES_CHOICE_H

#include "causes/fault.h"

/* A value that was drawn from a test's records. */
struct drawn_value {
    struct wrong_value value;
    double records; /* how many it stands for */
    bool explained;
};

/* The wrong numbers of one test. */
struct test_values {
    const struct atom *suite;
    ARRAY(struct drawn_value) drawn;
    ARRAY(struct fault) faults; /* those that it shows, in the order in which they were chosen */
};

enum {
    MOST_CANDIDATES = 48 /* each is tried on every test, so a bound keeps the work linear */
};

/* draw.c: takes a few values of each pattern, the same ones whatever the order of the records. */
void test_values_draw(struct test_values *values, const struct mismatch *const *records,
                      size_t count);
void test_values_release(struct test_values *values);

/* candidates.c: the faults that the unexplained values suggest most strongly. Returns how many. */
size_t candidates_find(const struct test_values *tests, size_t count,
                       struct fault candidates[MOST_CANDIDATES]);

/* Fills in each test's `faults`. */
void faults_choose(struct test_values *tests, size_t count);

#endif
