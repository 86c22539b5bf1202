/*
 * Gives each process its key, once. The CTS prints neither its suite nor its arguments, and its
 * JSON names no device, so this is where what a run's files say of each other is put together.
 * Later steps only compare keys. docs/keys.md describes the outcome.
 */
#ifndef CTSDIFF_MODEL_IDENTIFY_IDENTIFY_H
#define CTSDIFF_MODEL_IDENTIFY_IDENTIFY_H

#include "model/identify/processes.h"

/*
 * Returns the run's processes that have results, sorted by key and then in order of running. They
 * point into the run's executions. The caller frees `items`.
 */
struct processes identify_processes(struct run *run);

#endif
