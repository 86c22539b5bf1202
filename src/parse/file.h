/* Reads one plain file, whichever kind it turns out to be. */
#ifndef CTSDIFF_PARSE_FILE_H
#define CTSDIFF_PARSE_FILE_H

#include "input/event.h"
#include "input/stream.h"
#include "parse/context.h"

struct file_facts {
    uint64_t lines; /* 0 if it is blank */
    bool is_report; /* ctsdiff wrote it; a run's JSON report gives its results all the same */
};

/* Adds the file's results, if it has any, to the context's run. */
bool file_parse(struct parse_context *context, const struct stream *file, struct file_facts *facts,
                GError **error);

/*
 * The same for the plain output of exactly one process. Each line is dealt with before the stream
 * is read again, and `*end` is looked at only after the stream has ended.
 */
bool file_parse_process(struct parse_context *context, const struct stream *file,
                        const struct process_start *start, const struct process_end *end,
                        GError **error);

#endif
