/* Asks a CTS executable which tests it has. */
#ifndef CTSDIFF_RUNNER_SUITE_LISTING_H
#define CTSDIFF_RUNNER_SUITE_LISTING_H

#include "base/span.h"

#include <stdbool.h>

struct session;

struct suite_listing {
    GPtrArray *tests; /* in the order given; none if it would not say */
    GHashTable *set;  /* the same */
    bool is_recent;   /* it knows --list, and so reads a final `all` as a device type */
};

/* The caller frees it. It sets an error only if a board cannot be reached. */
struct suite_listing *suite_listing_ask(struct session *session, const char *executable,
                                        struct span options, GError **error);
void suite_listing_free(struct suite_listing *listing);

#endif
