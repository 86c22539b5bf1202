/* The log of one of a row's processes, read as every command will read it. */
#ifndef CTSDIFF_RUNNER_PROCESS_LOG_H
#define CTSDIFF_RUNNER_PROCESS_LOG_H

#include "parse/journal/log.h"

struct session;

struct process_log {
    struct run *results;
    GPtrArray *cut_off;       /* see journal_log_read() */
    GHashTable *case_numbers; /* by the case's name; empty unless the row has ranges */
};

/* Release it in any case. */
bool process_log_read(struct process_log *log, struct session *session, size_t row,
                      const struct journal_process *process, GError **error);
void process_log_release(struct process_log *log);

/* Reads the output of the row's running process, for the watcher alone. Fails past a limit. */
bool process_log_follow(struct session *session, size_t row, const struct stream *output,
                        const struct test_watcher *watcher, GError **error);

#endif
