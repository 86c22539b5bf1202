/* Compares the cases and mismatches of one test, in time linear in their number. */
#ifndef CTSDIFF_DIFF_RECORDS_H
#define CTSDIFF_DIFF_RECORDS_H

#include "diff/diff.h"

struct findings {
    bool new_fault;  /* a failing case or an identity that the old side lacked */
    bool gone_fault; /* the reverse */
    bool other_values;
    bool lost_case;
    bool drift;
};

/* Fills the comparison's `cases` and `mismatches`. Its old test may be absent. */
struct findings records_compare(const struct diff *diff, struct comparison *comparison,
                                bool partial);

#endif
