/* Asks a CTS executable which tests it has. */
#ifndef CTSDIFF_RUNNER_INVENTORY_H
#define CTSDIFF_RUNNER_INVENTORY_H

#include "base/array.h"

#include <stdbool.h>

struct session;

struct inventory {
    GPtrArray *tests; /* in the order given; none if it would not say */
    GHashTable *set;  /* the same */
    bool is_recent;   /* it knows --list, and so reads a final `all` as a device type */
};

/* False for suites that take no test names, or not in the harness's way. They are not asked. */
bool inventory_can_be_asked(const char *suite);

struct inventory *inventory_ask(struct session *session, const char *executable, const char *suite);
void inventory_free(struct inventory *inventory);

#endif
