/* Makes the results of one row of a run from those of its processes. */
#ifndef CTSDIFF_PARSE_JOURNAL_ROW_H
#define CTSDIFF_PARSE_JOURNAL_ROW_H

#include "parse/journal/log.h"

/*
 * Moves `processes`, a run for each of the row's, into the context's run, which must be empty. An
 * excluded test becomes a skip. A row that is unfinished, or short of tests that no result of the
 * suite accounts for, gets a crash of the suite.
 */
void journal_row_settle(const struct journal_row *row, const GPtrArray *processes,
                        struct parse_context *context);

#endif
