/* Splits a stream into lines, free of line ends, NULs and terminal escape sequences. */
#ifndef CTSDIFF_INPUT_LINES_H
#define CTSDIFF_INPUT_LINES_H

#include "base/limits.h"
#include "input/line_ends.h"

struct lines {
    uint64_t number; /* of the last line given out; a progress meter's CR is not counted */
    const char *name;
    const struct limits *limits;
    struct decoder *decoder;
    struct line_ends ends;
    struct span block;
    bool block_is_clean;  /* it has no byte that must be removed, as nearly every block */
    bool block_is_simple; /* it is clean, within the line limit, and `after_return` is empty */
    bool ended;
    bool is_program;          /* an executable or a core dump, which gives no lines */
    GString *joined;          /* a line that lies across blocks */
    GString *cleaned;         /* a line after removing bytes */
    struct span after_return; /* the rest of a line that a progress meter redrew */
};

void lines_init(struct lines *lines, const struct stream *stream, const struct limits *limits);
void lines_release(struct lines *lines);

/* For a line that lies across blocks, or needs cleaning. */
bool lines_next_slowly(struct lines *lines, struct span *line, GError **error);

/* The line is valid until the next call. Returns false at the end, and on an error. */
static inline bool lines_next(struct lines *lines, struct span *line, GError **error)
{
    const char *start = lines->block.data;
    const char *end = lines->block_is_simple ? memchr(start, '\n', lines->block.length) : NULL;
    if (!end) {
        return lines_next_slowly(lines, line, error);
    }
    *line = span_between(start, end);
    lines->block = (struct span){end + 1, lines->block.length - line->length - 1};
    lines->number++;
    return true;
}

#endif
