/* Joins the processes that have equal keys into one execution, with one result per test. */
#ifndef CTSDIFF_MODEL_MERGE_MERGE_H
#define CTSDIFF_MODEL_MERGE_MERGE_H

#include "model/run.h"

void merge_executions(struct run *run);

#endif
