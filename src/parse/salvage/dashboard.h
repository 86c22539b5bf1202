/* A result page of the LLVM SPIR-V backend's CTS dashboard, saved as text. */
#ifndef CTSDIFF_PARSE_SALVAGE_DASHBOARD_H
#define CTSDIFF_PARSE_SALVAGE_DASHBOARD_H

#include "parse/harness/process.h"

/*
 * Takes each line before a suite's output, and notes the metadata in the run and the execution.
 * `*in_metadata` carries the state from line to line and starts false.
 */
void dashboard_read(struct process *process, bool *in_metadata, struct span text);

#endif
