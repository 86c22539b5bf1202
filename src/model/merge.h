#ifndef CTSDIFF_MODEL_MERGE_H
#define CTSDIFF_MODEL_MERGE_H

#include "model/run.h"

/*
 * Leaves one execution per variant of each suite, labelled and sorted, and one result per test.
 * Shards, retries, and a log and its JSON merge; other device types or arguments do not.
 */
void merge_executions(struct run *run);

#endif
