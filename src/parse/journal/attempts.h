/* Which of a test's results in the folder of a run count as attempts at it. */
#ifndef CTSDIFF_PARSE_JOURNAL_ATTEMPTS_H
#define CTSDIFF_PARSE_JOURNAL_ATTEMPTS_H

#include "model/run.h"

/*
 * A test that fails after other tests and passes alone is no flake: it may fail there every time.
 * So this drops each pass of a failing test that did not have the conditions of its first failure.
 * A test that never fails keeps one pass; it ran again only to give a later test its conditions.
 * `run` has an execution for each process of one folder.
 */
void journal_attempts_prune(struct run *run);

#endif
