/* The lines outside tests that describe the device and the run. */
#ifndef CTSDIFF_PARSE_PREAMBLE_H
#define CTSDIFF_PARSE_PREAMBLE_H

#include "base/prefix_filter.h"

enum preamble_kind {
    PREAMBLE_NONE,
    /* The three lines of the header, in order. */
    PREAMBLE_SEED,
    PREAMBLE_DEVICE_TYPE,
    PREAMBLE_DEVICE,
    PREAMBLE_DRIVER_VERSION,
    PREAMBLE_WIMPY,
    PREAMBLE_WORKER,
    PREAMBLE_SUITE_SKIPPED,
    PREAMBLE_SUITE_FAILED, /* at start-up: no device, bad arguments, failed set-up */
    PREAMBLE_NO_CONTEXT,   /* the open test failed and gets no verdict */
    PREAMBLE_FINISH_FAILED /* the test that just had its verdict failed after all */
};

/* Lets the filter pass every line that preamble_read() knows. */
void preamble_add_prefixes(struct prefix_filter *filter);

/* Takes a trimmed line that passed the filter as `classes`; `value` gets the device or the like. */
enum preamble_kind preamble_read(struct span text, uint32_t classes, struct span *value);

#endif
