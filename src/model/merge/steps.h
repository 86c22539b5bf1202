/* The steps of merge_executions(). */
#ifndef CTSDIFF_MODEL_MERGE_STEPS_H
#define CTSDIFF_MODEL_MERGE_STEPS_H

#include "model/identify/processes.h"

/* Joins the tests of one variant's processes, which are in order of running, into the first. */
void attempts_fold(struct run *run, struct processes variant);

/* Says of each merged execution how it stands among its suite's. They are sorted by key. */
void labels_assign(struct run *run);

#endif
