/* Text from a log, made safe to show on one line of a terminal. */
#ifndef CTSDIFF_BASE_PRINTABLE_H
#define CTSDIFF_BASE_PRINTABLE_H

#include "base/span.h"

#define UNLIMITED SIZE_MAX

/*
 * Appends `text` with control and direction characters as escapes (\n, \x1b, \u202e) and invalid
 * bytes as U+FFFD. Past `most` characters it ends in "...".
 */
void printable_append(GString *out, struct span text, size_t most);

#endif
