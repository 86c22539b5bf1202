/* Reads a plain file as lines, without what CI systems, logcat and ctest put before each. */
#ifndef CTSDIFF_INPUT_LOG_READER_H
#define CTSDIFF_INPUT_LOG_READER_H

#include "input/lines.h"
#include "input/prefix.h"

struct log_line {
    struct span raw; /* valid until the next line is read */
    uint64_t number;
    uint32_t channel; /* tells apart processes whose output is interleaved; 0 if none is */
    bool is_bare;     /* nothing stands before it, as nothing stood before the log's header */
};

struct log_reader {
    struct lines lines;
    struct prefixes prefixes;
    GString *joined;   /* a line that GitLab split */
    struct span ahead; /* the line after that one, which was read to see that it is no part of it */
    bool has_ahead;
};

void log_reader_init(struct log_reader *reader, const struct stream *file,
                     const struct limits *limits);
void log_reader_release(struct log_reader *reader);

/* Finishes a line that may have a prefix. */
bool log_reader_unwrap(struct log_reader *reader, struct log_line *line, GError **error);

/* Returns false at the end, and on an error. */
static inline bool log_reader_next(struct log_reader *reader, struct log_line *line, GError **error)
{
    if (reader->has_ahead) {
        reader->has_ahead = false;
        line->raw = reader->ahead;
    } else if (!lines_next(&reader->lines, &line->raw, error)) {
        return false;
    }
    line->number = reader->lines.number;
    line->channel = 0;
    line->is_bare = prefixes_leave_alone(&reader->prefixes, line->raw);
    return line->is_bare || log_reader_unwrap(reader, line, error);
}

#endif
