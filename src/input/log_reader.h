/* Reads a plain file as events. This is the only place where wrappers are dealt with. */
#ifndef CTSDIFF_INPUT_LOG_READER_H
#define CTSDIFF_INPUT_LOG_READER_H

#include "input/lines.h"
#include "input/prefix.h"
#include "input/runner.h"

struct log_reader {
    struct lines lines;
    struct prefixes prefixes;
    struct conformance_script script;
};

void log_reader_init(struct log_reader *reader, const struct stream *file,
                     const struct limits *limits);
void log_reader_release(struct log_reader *reader);

/* Returns false at the end, and on an error. It never yields EVENT_NONE. */
bool log_reader_next(struct log_reader *reader, struct event *event, GError **error);

/* The next line, if no wrapper but perhaps run_conformance.py has touched it; see lines_peek(). */
static inline bool log_reader_peek_plain(const struct log_reader *reader, struct span *line)
{
    return lines_peek(&reader->lines, line) && prefixes_leave_alone(&reader->prefixes, *line);
}

/* As much of what follows as is at hand, if it is free of wrappers; else nothing. */
static inline struct span log_reader_plain_text(const struct log_reader *reader)
{
    bool plain = reader->lines.block_is_simple && reader->prefixes.is_bare;
    return span_take(reader->lines.block, plain ? SIZE_MAX : 0);
}

#endif
