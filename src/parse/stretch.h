/*
 * Most lines of a plain log have no shape, or only look like some other test's verdict, and their
 * process merely holds them. This finds how far such lines go, so that they can be held in one
 * piece.
 */
#ifndef CTSDIFF_PARSE_STRETCH_H
#define CTSDIFF_PARSE_STRETCH_H

#include "input/prefix.h"
#include "parse/shapes.h"

struct stretch {
    size_t length; /* with its last line break */
    size_t lines;
    struct span next;        /* the line that ended it by its shape */
    struct shape next_shape; /* SHAPE_NONE if it ended for another reason */
};

/* It ends before the first line that has a prefix, or that may start a test or be a verdict on
 * `test`, or has any other shape. */
void stretch_find(struct stretch *stretch, const struct shapes *shapes,
                  const struct prefixes *prefixes, struct span block, struct span test);

#endif
