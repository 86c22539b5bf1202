/* Runs the rows of a session's journal, each process after process, and some side by side. */
#ifndef CTSDIFF_RUNNER_ROWS_H
#define CTSDIFF_RUNNER_ROWS_H

#include "runner/session.h"

/* False only with an error. The journal says which rows are done. */
bool rows_run(struct session *session, GError **error);

#endif
