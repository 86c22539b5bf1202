/* A journal's first record, which says what its run is a run of. */
#ifndef CTSDIFF_RUNNER_HEAD_H
#define CTSDIFF_RUNNER_HEAD_H

#include "runner/session.h"

json_t *head_make(const struct session *session);

/* What keeps a run with the head `now` from going on with an earlier one, or NULL. Free it. */
char *head_difference(const json_t *earlier, const json_t *now);

/* A suite that is unchanged, but has stopped listing its tests, or NULL. It belongs to `now`. */
const char *head_silent_suite(const json_t *earlier, const json_t *now);

#endif
