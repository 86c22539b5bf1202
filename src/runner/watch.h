/* Runs one process of a row: logs its output, times its tests and journals its end. */
#ifndef CTSDIFF_RUNNER_WATCH_H
#define CTSDIFF_RUNNER_WATCH_H

#include "runner/retries.h"
#include "runner/session.h"

/* How far the libraries of a row are known, since the run began or went on. */
enum library_search {
    LIBRARIES_UNSOUGHT,
    LIBRARIES_MISSED,
    LIBRARIES_NOTED,
};

/*
 * True once the process has its end in the journal and the row can go on. After a stop it is false,
 * with no error.
 */
bool watch_process(struct session *session, size_t row, const struct process_request *request,
                   enum library_search *search, GError **error);

#endif
