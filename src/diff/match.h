/* Pairs the results that share a test's name but are not plainly of the same thing. */
#ifndef CTSDIFF_DIFF_MATCH_H
#define CTSDIFF_DIFF_MATCH_H

#include "diff/lane.h"

#define SAME_DEVICE (BY(DEVICE) | BY(TYPE) | BY(INDEX))
#define SAME_VARIANT (BY(ARGS) | BY(WIMPY) | BY(PLACE) | BY(TURN))

/* A row's latest result, or a result of the run that is being added. */
struct candidate {
    const struct atom *name; /* of the alignment's pool */
    const struct lane *lane;
    enum status status;
    size_t row;                     /* of an earlier result */
    struct placement *placement;    /* of a new one; else NULL */
    const struct lane *paired_with; /* of a new one, once it has its row */
    bool taken;
};

struct matching {
    ARRAY(struct candidate) candidates;
    size_t first_variant; /* the number of the new run's first execution */
    size_t *kin;          /* for each of the new run's executions, an earlier one, or NO_ROW */
    GHashTable *earlier_devices; /* see matching_note_device() */
    GHashTable *new_devices;
};

/* Adds to a set of strings that the lane's suite ran on its device. */
void matching_note_device(GHashTable *devices, const struct lane *lane);

/* Notes that a test of the lane `after` continues a row whose latest result was in `before`. */
void matching_note_kin(struct matching *matching, const struct lane *before,
                       const struct lane *after);

/* Fills the placements of the new candidates for which it finds a row. */
void matching_solve(struct matching *matching);

#endif
