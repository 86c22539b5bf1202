/*
 * Tells which marker a line is, going by data/rules/harness.txt. It keeps no state: what a marker
 * means where it stands is for its reader to decide.
 */
#ifndef CTSDIFF_PARSE_HARNESS_MARKERS_H
#define CTSDIFF_PARSE_HARNESS_MARKERS_H

#include "parse/harness/marker.h"
#include "rules/rule_set.h"

enum {
    MARKER_WORDS = 2,  /* of 64 bits, one bit for each rule */
    MARKER_PROBES = 3, /* at each end of a line */
};

typedef uint64_t marker_bits __attribute__((vector_size(MARKER_WORDS * sizeof(uint64_t))));

struct marker_rule {
    const struct rule *rule;
    struct span head;      /* the fixed text that the line must begin with, byte for byte */
    struct span tail;      /* and end with */
    bool is_name_and_tail; /* as a start line or a plain verdict is */
    enum marker_kind kind;
    enum status status;
    size_t captures[PART_REST]; /* for each part, the index of its capture or SIZE_MAX */
};

struct markers {
    struct rule_set set;
    ARRAY(struct marker_rule) rules; /* in the order in which they are tried */
    /* For each probe and byte, the rules whose line can have that byte there. */
    marker_bits by_start[MARKER_PROBES][256];
    marker_bits by_end[MARKER_PROBES][256];
};

/* It is only read after this, so threads may share it. */
struct markers *markers_new(void);
void markers_free(struct markers *markers);

/* Takes a trimmed line. */
void markers_find(const struct markers *markers, struct span text, struct marker *marker);

#endif
