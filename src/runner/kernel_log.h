/*
 * Runs the command of --kernel-log beside the suites. All that it prints is kept in the run's
 * folder. Only its fault lines go into the log of the running suite, where they are read as records
 * of the running test: any other line would change what a failing test seems to have said.
 */
#ifndef CTSDIFF_RUNNER_KERNEL_LOG_H
#define CTSDIFF_RUNNER_KERNEL_LOG_H

#include "base/error.h"
#include "base/span.h"

struct session;
struct kernel_log;

struct kernel_log *kernel_log_start(struct session *session, GError **error);
void kernel_log_stop(struct kernel_log *log);

/*
 * Takes in what has come; with `waits`, until nothing has come for a moment. Fails if the command
 * has ended, since a fault would then go unseen.
 */
bool kernel_log_read(struct kernel_log *log, bool waits, GError **error);

/* A suite starts, and the faults so far are not its own. */
void kernel_log_begin_suite(struct kernel_log *log);

/*
 * Returns the suite's next output, which may be empty, with the faults so far at its first line
 * start. With `is_last`, a line is ended for them. The result lasts until the next call.
 */
struct span kernel_log_merge(struct kernel_log *log, struct span output, bool is_last);

#endif
