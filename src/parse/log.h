/* Reads a log: takes off its tags, and gives each line to a runner's reader or to its process. */
#ifndef CTSDIFF_PARSE_LOG_H
#define CTSDIFF_PARSE_LOG_H

#include "input/log_reader.h"
#include "parse/context.h"

struct log;

struct log *log_new(struct parse_context *context);
void log_free(struct log *log);

void log_read_line(struct log *log, const struct log_line *line);

/* Reads the rest of the reader's lines. */
bool log_read_all(struct log *log, struct log_reader *reader, GError **error);

/* Whether all that was read is a text report of ctsdiff's own. */
bool log_is_report(const struct log *log);

/* Adds what is still open to the context's run. */
void log_finish(struct log *log);

#endif
