/* A row that runs by ranges of numbered cases is one test, in many processes. */
#ifndef CTSDIFF_PARSE_JOURNAL_RANGES_H
#define CTSDIFF_PARSE_JOURNAL_RANGES_H

#include "parse/journal/journal.h"

/*
 * Takes the test out of all of `processes`, the runs of the row's processes, and puts it back into
 * one of them: as one attempt with all the cases, and a second if cases were retried. The second
 * passes if every failing case passed under its first conditions, and nothing failed between the
 * cases. `pool` must outlive the runs.
 */
void journal_ranges_join(const struct journal_row *row, const GPtrArray *processes,
                         struct pool *pool);

#endif
