/*
 * Keeps one run to one driver. The libraries that each row's suite has loaded go into the journal
 * with their checksums, and the run ends once one of them has changed. Shell scripts do the work,
 * so that a board is asked just as this machine is.
 */
#ifndef CTSDIFF_RUNNER_LIBRARIES_H
#define CTSDIFF_RUNNER_LIBRARIES_H

#include "base/error.h"

struct session;

/*
 * Notes what the process `leader` and its descendants have loaded. `*found` is false if they have
 * ended already. Fails if another file has taken the place of a library since the run went on.
 */
bool libraries_note(struct session *session, size_t row, long leader, bool *found, GError **error);

/* Fails, naming the file, if a noted library has changed. After a stop it sets no error. */
bool libraries_check(struct session *session, size_t row, GError **error);

#endif
