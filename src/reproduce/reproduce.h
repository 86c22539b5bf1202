/* `ctsdiff reproduce`: for the failures of a run, the smallest commands that show them today. */
#ifndef CTSDIFF_REPRODUCE_REPRODUCE_H
#define CTSDIFF_REPRODUCE_REPRODUCE_H

#include "diff/triage.h"
#include "reproduce/smallest.h"
#include "view/writeup.h"

struct reproduced {
    struct target target;
    struct smallest smallest;
    const struct tries *one_thread; /* NULL unless it was tried without the CTS's thread pool */
};

struct reproduction {
    struct triage *triage;
    struct trials trials;
    ARRAY(struct reproduced) results;
    size_t by_recurrence[RECURRENCE_COUNT];
};

/*
 * Chooses each test that `filter` names by a glob, or else the quickest test of each cause. The run
 * must outlive the reproduction; release that in any case.
 */
bool reproduction_plan(struct reproduction *reproduction, const struct run *run,
                       const struct triage_options *filter, const struct trial_options *options,
                       GError **error);

/* `folder` gets the logs. False without an error after a stop. */
bool reproduction_run(struct reproduction *reproduction, const char *folder, GError **error);

struct writeup reproduction_write_up(const struct reproduction *reproduction);
void reproduction_release(struct reproduction *reproduction);

#endif
