/* What stands before each line of one process. */
#ifndef CTSDIFF_PARSE_SALVAGE_TAG_H
#define CTSDIFF_PARSE_SALVAGE_TAG_H

#include "base/span.h"

struct tag {
    char *text; /* trimmed; empty for a mere indent */
    size_t gap; /* blanks after it */
    uint32_t channel;
    bool has_clock; /* its digits may vary */
    bool is_running;
};

/* Takes the tag off, but not its gap. If the line lacks it, `*line` is of no further use. */
bool tag_strip_text(const struct tag *tag, struct span *line);

/* Whether the text holds something like "12.345" or "05:06". */
bool tag_has_clock(struct span text);

/* A tag that ends in a word may as well be the first words of a sentence. */
bool tag_is_set_apart(struct span prefix);

#endif
