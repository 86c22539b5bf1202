/*
 * Finds the smallest command that shows a target's fault: one case, else the test alone, else the
 * test after the fewest of those that ran before it.
 */
#ifndef CTSDIFF_REPRODUCE_SMALLEST_H
#define CTSDIFF_REPRODUCE_SMALLEST_H

#include "reproduce/trials.h"

/* How a fault came back. The JSON report calls it the outcome. */
enum recurrence {
    RECURS_ALONE,
    RECURS_AFTER,
    RECURS_SOMETIMES,
    RECURS_DIFFERENTLY,
    RECURS_NEVER,
    RECURS_UNKNOWN, /* the test got no verdict */
    RECURRENCE_COUNT,
};

struct smallest {
    enum recurrence recurs;
    /* The next three describe the command that showed the fault, or another fault, or came last. */
    GPtrArray *needs;
    bool one_case;
    const struct tries *tries;
    bool may_need_fewer; /* the search for `needs` ran out of tries */
};

/* Tries each command up to `times` times. Release the result in any case. */
bool smallest_find(struct trials *trials, const struct target *target, unsigned times,
                   struct smallest *smallest, GError **error);
void smallest_release(struct smallest *smallest);

static inline struct variation smallest_variation(const struct smallest *smallest)
{
    return (struct variation){.needs = smallest->needs, .one_case = smallest->one_case};
}

static inline bool recurrence_shows_fault(enum recurrence recurs)
{
    return recurs <= RECURS_SOMETIMES;
}

#endif
