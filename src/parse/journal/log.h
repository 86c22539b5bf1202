/* Reads the log of one process together with what the journal knows of that process. */
#ifndef CTSDIFF_PARSE_JOURNAL_LOG_H
#define CTSDIFF_PARSE_JOURNAL_LOG_H

#include "parse/context.h"
#include "parse/journal/journal.h"

struct journal_log {
    const struct journal *journal;
    const struct journal_row *row;
    const struct journal_process *process;
};

/*
 * Adds the results to the context's run, which must be empty. A test that the run itself cut off
 * is no result; its name goes to `cut_off`, if given, and lives as long as the context's run. A cut
 * before the first test goes there as SUITE_TEST. In a row that has ranges, the same goes for
 * cases.
 *
 * `stream` is NULL for a log that is missing, which is an error unless the process wrote nothing.
 */
bool journal_log_read(const struct journal_log *log, struct parse_context *context,
                      const struct stream *stream, GPtrArray *cut_off, GError **error);

/* Gives the execution the row's suite and arguments. */
void journal_name_execution(const struct journal_row *row, const struct parse_context *context,
                            struct execution *execution);

#endif
