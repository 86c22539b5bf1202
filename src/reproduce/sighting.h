/* What one try showed of a target. This is the only code here that asks the causes and the gate. */
#ifndef CTSDIFF_REPRODUCE_SIGHTING_H
#define CTSDIFF_REPRODUCE_SIGHTING_H

#include "reproduce/target.h"

enum seen {
    SEEN_PASS, /* or, where there is a baseline, nothing worse than in it */
    SEEN_FAULT,
    SEEN_OTHER_FAULT,
    SEEN_NOTHING, /* the test got no verdict, or one from another device */
    SEEN_COUNT,
};

/* Any text may be NULL. */
struct sighting {
    enum seen seen;
    char *remark; /* the other fault, or why nothing was seen */
    char *log;
    char *device;
    char *versions; /* of OpenCL and its C, where drivers put their own too */
    char *excerpt;
    char *case_name; /* this and the rest are from the record that shows the fault best */
    char *expected;
    char *actual;
    char *details;
};

/* The runs that a try is held against. */
struct references {
    const struct run *run;
    const struct run *baseline; /* may be NULL */
    bool partial;               /* the run has only some of the baseline's cases, on purpose */
    bool any_device;
};

struct sighting sighting_make(const struct references *references, const struct target *target,
                              bool one_case, const struct run *tried);
void sighting_release(struct sighting *sighting);

#endif
