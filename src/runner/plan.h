/* Which tests of which rows a run is to run. The same list, CTS and options give the same plan. */
#ifndef CTSDIFF_RUNNER_PLAN_H
#define CTSDIFF_RUNNER_PLAN_H

#include "model/codec.h"
#include "runner/inventory.h"
#include "runner/selection.h"

struct plan_row {
    const struct list_row *source;
    char *suite;
    char *executable; /* absolute */
    const struct inventory *inventory;
    struct selection selection;
    size_t selected;  /* how many tests the row's own command runs */
    GPtrArray *tests; /* those of them that are this run's */
    bool whole;       /* it is this run's, but cannot be split */
};

struct plan {
    struct list list;
    const char *device_type;
    GHashTable *inventories; /* by executable */
    ARRAY(struct plan_row) rows;
};

/* Fills the session's plan from its list, asking each executable for its tests. */
bool plan_make(struct session *session, GError **error);
void plan_release(struct plan *plan);

/* The arguments that run just those tests of the row. They borrow the strings. */
GPtrArray *plan_row_args(const struct plan_row *row, const GPtrArray *tests);

#endif
