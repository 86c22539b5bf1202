/* Splits a stream into lines, free of line ends, NULs and terminal escape sequences. */
#ifndef CTSDIFF_INPUT_LINES_H
#define CTSDIFF_INPUT_LINES_H

#include "base/limits.h"
#include "input/decoder.h"

struct lines {
    uint64_t number; /* of the last line given out; a bare CR splits a line but is not counted */
    const char *name;
    const struct limits *limits;
    struct decoder *decoder;
    struct span block;
    bool block_is_clean; /* it has no byte that must be removed, as nearly every block */
    bool ended;
    bool is_program;  /* an executable or a core dump, which gives no lines */
    GString *joined;  /* a line that lies across blocks */
    GString *cleaned; /* a line after removing bytes */
    struct span after_return;
};

void lines_init(struct lines *lines, const struct stream *stream, const struct limits *limits);
void lines_release(struct lines *lines);

/* The line is valid until the next call. Returns false at the end, and on an error. */
bool lines_next(struct lines *lines, struct span *line, GError **error);

#endif
