/* What the parts of one invocation of the runner share. */
#ifndef CTSDIFF_RUNNER_SESSION_H
#define CTSDIFF_RUNNER_SESSION_H

#include "parse/parser.h"
#include "runner/launcher.h"
#include "runner/logbook.h"
#include "runner/plan.h"
#include "runner/tally.h"

struct session {
    const struct runner_options *options;
    struct parser parser;
    struct guard guard; /* a slot for each row */
    struct launcher launcher;
    struct plan plan;
    struct logbook logbook;
    struct tally tally;
    atomic_bool failed; /* one row met an error, so the others stop */
};

static inline bool session_is_stopping(const struct session *session)
{
    return *session->options->stop || session->failed;
}

#endif
