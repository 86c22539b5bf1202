/* Runs one process of a row: logs its output, times its tests and journals its end. */
#ifndef CTSDIFF_RUNNER_WATCH_H
#define CTSDIFF_RUNNER_WATCH_H

#include "runner/retries.h"
#include "runner/session.h"

/*
 * True once the process has its end in the journal and the row can go on. After a stop it is false,
 * with no error. `*has_libraries` says whether the row's libraries have been noted.
 */
bool watch_process(struct session *session, size_t row, const struct process_request *request,
                   bool *has_libraries, GError **error);

#endif
