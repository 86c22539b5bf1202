/* Applies the pairing rules to the results that share a test's name. */
#ifndef CTSDIFF_DIFF_KEY_JOIN_H
#define CTSDIFF_DIFF_KEY_JOIN_H

#include "diff/align.h"

/* A row's latest result, or a result of the run that is being added. */
struct join_entry {
    size_t name; /* a number that the results of one test's name share */
    struct pairing_end end;
    size_t row;                  /* of an earlier result */
    struct placement *placement; /* of a new one; else NULL */
    bool paired;
};

struct key_join {
    ARRAY(struct join_entry) candidates;
    size_t first_variant; /* the number of the new run's first execution */
    size_t *neighbours;   /* for each of the new run's executions, an earlier one, or NO_ROW */
    GHashTable *earlier_devices; /* see key_join_note_device() */
    GHashTable *new_devices;
};

/* Adds to a set of strings that the key's suite ran on its device. */
void key_join_note_device(GHashTable *devices, const struct result_key *key);

/* Notes that a test with the key `after` continues a row whose latest result had `before`. */
void key_join_note_pair(struct key_join *join, const struct result_key *before,
                        const struct result_key *after);

/* Fills the placements of the new candidates for which a rule finds a row. */
void key_join_solve(struct key_join *join);

#endif
