/*
 * Turns the processes that were read into one execution per suite, variant and device, with one
 * result per test. Two results merge only when they are known to be attempts at the same thing.
 */
#ifndef CTSDIFF_MODEL_MERGE_H
#define CTSDIFF_MODEL_MERGE_H

#include "model/run.h"

void merge_executions(struct run *run);

#endif
