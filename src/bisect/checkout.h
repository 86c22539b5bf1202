/*
 * The user's checkout, borrowed for a bisection. Where it stood is written down before it first
 * moves, so that the next call can bring it back after a kill. Nothing is ever checked out by
 * force: a file that stands in the way is either kept with the logs, or makes git refuse.
 */
#ifndef CTSDIFF_BISECT_CHECKOUT_H
#define CTSDIFF_BISECT_CHECKOUT_H

#include "base/error.h"

struct checkout {
    char *top;    /* of the work tree */
    char *folder; /* ctsdiff's own, inside git's: no `git clean` and no checkout touches it */
    int lock;
    GKeyFile *home; /* where it stood, and where it was sent since; NULL while it is at home */
    GPtrArray *warnings;
};

/*
 * Locks the checkout that the current folder is in, brings it back if a killed bisection left it
 * elsewhere, and refuses uncommitted changes. Close it in any case.
 */
bool checkout_open(struct checkout *checkout, GError **error);
void checkout_close(struct checkout *checkout);

/* Checks a commit out, with the submodules that are initialised. */
bool checkout_visit(struct checkout *checkout, const char *commit, GError **error);

/* Goes back to the branch or commit that was checked out at first. */
bool checkout_return(struct checkout *checkout, GError **error);

/* Keeps what has changed in tracked files as a patch, and undoes it. For use after a build. */
bool checkout_set_changes_aside(struct checkout *checkout, GError **error);

#endif
