/* Holds the results of one row of a run against what the journal says was to run. */
#ifndef CTSDIFF_PARSE_JOURNAL_ROW_H
#define CTSDIFF_PARSE_JOURNAL_ROW_H

#include "parse/journal/log.h"

/*
 * The context's run holds the results of all the row's processes. A row that is unfinished, or
 * short of tests that no result of the suite accounts for, gets a crash of the suite.
 */
void journal_row_settle(const struct journal_row *row, struct parse_context *context);

#endif
