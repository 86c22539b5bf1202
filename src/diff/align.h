/*
 * Lines up the tests of any number of runs: results that are of the same thing share a row. Runs
 * are added one at a time and need not be kept. A test is joined to its row's latest result, by the
 * first rule of diff/pairing_rules.c that fits.
 */
#ifndef CTSDIFF_DIFF_ALIGN_H
#define CTSDIFF_DIFF_ALIGN_H

#include "diff/pairing_rules.h"

#define NO_ROW SIZE_MAX

enum align_devices {
    ALIGN_BY_DEVICE,
    ALIGN_ACROSS_DEVICES, /* each set of tests that is added is from one device */
};

struct placement {
    size_t row;                /* rows are numbered from 0, in the order that they first appear */
    enum pairing_rule_id rule; /* that found the row, unless the test starts it */
};

struct alignment *alignment_new(enum align_devices devices);
void alignment_free(struct alignment *alignment);

/* Takes tests of one finished run. Returns a placement for each, which the caller frees. */
struct placement *alignment_add(struct alignment *alignment, const GPtrArray *tests);

size_t alignment_row_count(const struct alignment *alignment);

#endif
