/* Runs one process of a row: logs its output, times its tests and journals its end. */
#ifndef CTSDIFF_RUNNER_WATCH_H
#define CTSDIFF_RUNNER_WATCH_H

#include "parse/journal/log.h"
#include "runner/session.h"

/*
 * A stop leaves the process without an end in the journal, as a kill of the run would, and returns
 * false with no error. `is_retry` says that the tests have been counted as done.
 */
bool watch_process(struct session *session, size_t row, const GPtrArray *tests, bool is_retry,
                   GError **error);

/* The results in the log of one of the row's processes, as every command will read them. */
struct run *watch_read_log(struct session *session, size_t row,
                           const struct journal_process *process, GPtrArray *cut_off,
                           GError **error);

#endif
