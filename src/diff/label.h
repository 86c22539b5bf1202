/* Names what became of a test. The label follows the gate's rules, and never decides them. */
#ifndef CTSDIFF_DIFF_LABEL_H
#define CTSDIFF_DIFF_LABEL_H

#include "diff/comparison.h"

/* What became of one case. */
enum case_label {
    CASE_NOW_FAILS,
    CASE_NOW_CRASHES,
    CASE_LOST, /* it passed, and did not run now */
    CASE_REVEALED,
    CASE_FIXED,
    CASE_ADDED,
    CASE_REMOVED, /* it failed, and did not run now */
    CASE_DRIFTED,
    CASE_LABEL_COUNT,
};

enum case_label label_case(const struct comparison *comparison, const struct case_change *change);

/* Sets `change` from the breaches, and drops the cases and mismatches that are no news. */
void label_comparison(struct comparison *comparison, bool partial);

#endif
