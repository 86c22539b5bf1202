/* How many of some tests of a run or a diff have each status, and each kind of change. */
#ifndef CTSDIFF_VIEW_COUNTS_H
#define CTSDIFF_VIEW_COUNTS_H

#include "view/view.h"

/* Start from all zeros. */
struct entry_counts {
    size_t tests;
    size_t old_statuses[STATUS_COUNT];
    size_t statuses[STATUS_COUNT];
    size_t mismatches;
    /* In a diff, each test is one of these. */
    size_t regressions; /* it fails the gate */
    size_t excused;
    size_t fixed;
    size_t other_changes;
    size_t unchanged;
};

void entry_counts_add(struct entry_counts *counts, const struct entry *entry);

#endif
