/*
 * Finds the smallest command that shows a target's fault: one case, else the test alone, else the
 * test after the fewest of those that ran before it.
 */
#ifndef CTSDIFF_REPRODUCE_SMALLEST_H
#define CTSDIFF_REPRODUCE_SMALLEST_H

#include "reproduce/trials.h"

enum outcome {
    OUTCOME_ALONE,
    OUTCOME_AFTER,
    OUTCOME_SOMETIMES,
    OUTCOME_DIFFERENTLY,
    OUTCOME_NEVER,
    OUTCOME_UNKNOWN, /* the test got no verdict */
    OUTCOME_COUNT,
};

struct smallest {
    enum outcome outcome;
    /* Of the command that showed the fault, else another fault, else of the last one tried. */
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

static inline bool outcome_shows_fault(enum outcome outcome)
{
    return outcome <= OUTCOME_SOMETIMES;
}

#endif
