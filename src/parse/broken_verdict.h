/* Finds a verdict that a driver's text interrupted, or that a terminal wrapped. */
#ifndef CTSDIFF_PARSE_BROKEN_VERDICT_H
#define CTSDIFF_PARSE_BROKEN_VERDICT_H

#include "parse/shapes.h"

/*
 * Looks among the last lines of a test that the harness must have judged. If they can be put
 * together in several ways, the worst status counts.
 */
bool broken_verdict_find(const struct shapes *shapes, struct span lines, struct span test,
                         enum status *status);

#endif
