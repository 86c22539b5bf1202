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

#endif
