/* How a test of a folder of `ctsdiff run` was started, as its journal tells. */
#ifndef CTSDIFF_REPRODUCE_ORIGIN_H
#define CTSDIFF_REPRODUCE_ORIGIN_H

#include "runner/runner.h"

/* Its texts belong to the `struct origins` that it came from. */
struct origin {
    struct suite_setup setup;
    const char *title;
    char *executable;   /* relative to the CTS's folder; NULL if no process gave the result */
    GPtrArray *options; /* the row's arguments, less those that name tests */
    GPtrArray *earlier; /* the tests that its process ran before it */
    bool takes_names;   /* else the row can only run whole */
};

struct origins;

/* What `given` has replaces what the journals say; its variables are added to theirs. */
struct origins *origins_new(const struct suite_setup *given);
void origins_free(struct origins *origins);

/* Release the origin in any case. */
bool origin_find(struct origins *origins, const struct test *test, struct origin *origin,
                 GError **error);
void origin_release(struct origin *origin);

#endif
