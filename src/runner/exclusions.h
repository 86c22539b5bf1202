/* Keeps the tests that a known issue excludes from being started. */
#ifndef CTSDIFF_RUNNER_EXCLUSIONS_H
#define CTSDIFF_RUNNER_EXCLUSIONS_H

#include "runner/session.h"

/*
 * Puts them into the journal, also when a run goes on: the row may have been added because a test
 * took the board down. A row that cannot be split is excluded whole by a glob that names its suite.
 */
bool exclusions_record(struct session *session, GError **error);

#endif
