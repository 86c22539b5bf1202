/*
 * Turns CR into LF in a file whose lines end in CR alone, as some serial consoles save them. That
 * is a file with a CR and no LF in its first 64 KiB. Elsewhere a CR only redraws a progress meter.
 */
#ifndef CTSDIFF_INPUT_LINE_ENDS_H
#define CTSDIFF_INPUT_LINE_ENDS_H

#include "input/decoder.h"

/* All zeros at the start of a file. */
struct line_ends {
    GString *copy; /* of the bytes given out last; NULL before the first read */
    bool are_returns;
};

void line_ends_release(struct line_ends *ends);

/* Yields the decoder's next block, as a stream does. */
bool line_ends_read(struct line_ends *ends, struct decoder *decoder, struct span *block,
                    GError **error);

#endif
