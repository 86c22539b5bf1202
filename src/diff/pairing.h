/* Decides which execution of the old run is compared with which of the new. */
#ifndef CTSDIFF_DIFF_PAIRING_H
#define CTSDIFF_DIFF_PAIRING_H

#include "model/run.h"

struct pair {
    const struct execution *old_side; /* either may be NULL */
    const struct execution *new_side;
};

struct pairs {
    ARRAY(struct pair) list; /* every execution once, by suite */
};

struct pairs pairing_make(const struct run *old_run, const struct run *new_run);

#endif
