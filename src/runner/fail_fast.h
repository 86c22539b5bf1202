/*
 * When --fail-fast asks the gate. Asking reads the whole folder, so it is done at once only for a
 * result that --against does not have. Other output, such as that of a known failure, which may
 * have got worse, waits until asking has taken a small share of the time.
 */
#ifndef CTSDIFF_RUNNER_FAIL_FAST_H
#define CTSDIFF_RUNNER_FAIL_FAST_H

#include "runner/runner.h"

struct session;

enum fail_fast_answer {
    FAIL_FAST_GREEN, /* always, without --fail-fast */
    FAIL_FAST_RED,
    FAIL_FAST_LATER, /* it is too soon to ask again */
};

/* Whether the row's results so far fail the gate; see struct runner_gate. */
enum fail_fast_answer fail_fast_ask(struct session *session, const struct journal_row *row,
                                    const char *test, bool at_once);

#endif
