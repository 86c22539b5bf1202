/*
 * Keeps one run to one driver. The libraries that each row's suite has loaded go into the journal
 * with their checksums, and the run ends once one of them has changed. Shell scripts do the work,
 * so that a board is asked just as this machine is.
 */
#ifndef CTSDIFF_RUNNER_LIBRARIES_H
#define CTSDIFF_RUNNER_LIBRARIES_H

#include "base/error.h"

struct session;

struct libraries {
    GMutex mutex;
    GHashTable *checksums; /* by path: what cksum says */
    GHashTable *inherited; /* the paths that were noted before the run went on */
};

void libraries_init(struct libraries *libraries);
void libraries_release(struct libraries *libraries);

/* Takes over the libraries that the journal has, and fails if one has changed. */
bool libraries_resume(struct session *session, GError **error);

/*
 * Notes what the processes of a session (as in setsid) have loaded. `*found` is false if they have
 * ended already. Fails if another file has taken the place of a library since the run went on.
 */
bool libraries_note(struct session *session, size_t row, long process_session, bool *found,
                    GError **error);

/* Fails, naming the file, if a noted library has changed. After a stop it sets no error. */
bool libraries_check(struct session *session, size_t row, GError **error);

#endif
