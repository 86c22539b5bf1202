/* Takes out of a message whatever varies between two runs of one build. */
#ifndef CTSDIFF_MODEL_MASK_H
#define CTSDIFF_MODEL_MASK_H

#include "base/span.h"

/*
 * Appends `message` with numbers, addresses and lists of them as "#", paths as "<path>", one kind
 * of quote and single spaces. Identifiers stay. A leading "ERROR:" and the like is left out.
 */
void mask_append(GString *out, struct span message);

/* The length of the path or file name that the text starts with, or 0. It may hold blanks. */
size_t mask_path_length(struct span text);

#endif
