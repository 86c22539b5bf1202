/* Finds a verdict that a driver's text interrupted, or that a terminal wrapped. */
#ifndef CTSDIFF_PARSE_SALVAGE_BROKEN_VERDICT_H
#define CTSDIFF_PARSE_SALVAGE_BROKEN_VERDICT_H

#include "parse/harness/process.h"

/*
 * Looks among the last lines of the awaited test. If they can be put together in several ways, the
 * worst status counts.
 */
bool broken_verdict_find(const struct process *process, enum status *status);

#endif
