/* What the parts of one invocation of the runner share. */
#ifndef CTSDIFF_RUNNER_SESSION_H
#define CTSDIFF_RUNNER_SESSION_H

#include "parse/parser.h"
#include "runner/earlier_run.h"
#include "runner/fail_fast.h"
#include "runner/kernel_log.h"
#include "runner/launch.h"
#include "runner/libraries.h"
#include "runner/plan.h"
#include "runner/progress_table.h"
#include "runner/run_folder.h"

struct session {
    const struct runner_options *options;
    struct parser parser;
    struct guard guard; /* see session_slot() */
    struct launcher launcher;
    struct plan plan;
    struct run_folder folder;
    struct progress_table progress;
    struct earlier_run against;
    struct earlier_run timings;
    struct kernel_log *kernel_log; /* NULL if there is none */
    GMutex libraries_mutex;        /* for the journal's `libraries` */
    json_t *inherited_libraries;   /* those that it had before the run went on; or NULL */
    GMutex gate_mutex;
    gint64 gate_rests_until; /* see fail_fast.h */
    char *boot;              /* the board's boot id; NULL if there is no board, or it has none */
    bool board_rebooted;     /* since the run last went on */
    atomic_bool failed;      /* one row met an error, so the others stop */
    atomic_bool failed_fast;
};

enum {
    SESSION_SLOTS_PER_ROW = 2
};

/* The guard's slot for a row's suite. The guard's first slot is the kernel log's. */
static inline volatile pid_t *session_slot(const struct session *session, size_t row)
{
    return &session->guard.groups[1 + row * SESSION_SLOTS_PER_ROW];
}

/* Runs a short script where the row's suite runs, beside it. See launch_script(). */
static inline char *session_ask(const struct session *session, size_t row, const char *script,
                                GError **error)
{
    return launch_script(&session->launcher, script, session_slot(session, row) + 1,
                         session->options->observer.stop, error);
}

static inline bool session_is_stopping(const struct session *session)
{
    return *session->options->observer.stop || session->failed || session->failed_fast;
}

#endif
