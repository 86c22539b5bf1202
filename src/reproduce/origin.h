/* How a test of a folder of `ctsdiff run` was started, as its journal tells. */
#ifndef CTSDIFF_REPRODUCE_ORIGIN_H
#define CTSDIFF_REPRODUCE_ORIGIN_H

#include "runner/runner.h"

/* It borrows most of its texts from the journal. */
struct origin {
    struct suite_setup setup; /* owns `env` */
    const char *title;
    char *executable;   /* relative to the CTS's folder; NULL if no process gave the result */
    GPtrArray *options; /* the row's arguments, less those that name tests */
    GPtrArray *earlier; /* the tests that its process ran before it */
    bool takes_names;   /* else the row can only run whole */
};

/*
 * What `given` has replaces what the journal says; its variables are added to the journal's.
 * `journals` keeps each journal that was read, by folder. Release the origin in any case.
 */
bool origin_find(struct origin *origin, const struct test *test, const struct suite_setup *given,
                 GHashTable *journals, GError **error);
void origin_release(struct origin *origin);

#endif
