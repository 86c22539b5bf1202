/* A journal's first record, which says what its run is a run of. */
#ifndef CTSDIFF_RUNNER_HEAD_H
#define CTSDIFF_RUNNER_HEAD_H

#include "runner/session.h"

json_t *head_make(const struct session *session);

/* Fails, saying why, unless a run with the head `now` can go on with the session's journal. */
bool head_check_same_run(const struct session *session, json_t *now, GError **error);

/* How that run started its suites. `env` is new, and the texts belong to the head. */
struct suite_setup head_read_setup(const json_t *head);

#endif
