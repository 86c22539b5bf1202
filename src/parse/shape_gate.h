/*
 * Tells from a few bytes at one edge of a line which rules may match it. Nearly every line matches
 * none, and this has no branch that the line decides.
 */
#ifndef CTSDIFF_PARSE_SHAPE_GATE_H
#define CTSDIFF_PARSE_SHAPE_GATE_H

#include "base/span.h"

enum {
    GATE_BITS = 64,
    GATE_PROBES = 5,
};

/* How far each probe is from the edge. Many common lines begin with "Testing " or "Test ". */
static const size_t gate_offsets[GATE_PROBES] = {0, 1, 5, 8, 14};

enum gate_edge {
    GATE_START,
    GATE_END,
};

/* All zeros lets nothing through. Several rules may share a bit. */
struct shape_gate {
    uint64_t bits[GATE_PROBES][256];
};

/* Lets through, as `bit`, the lines that have `fixed` at that edge. */
static inline void gate_add(struct shape_gate *gate, enum gate_edge edge, struct span fixed,
                            size_t bit)
{
    for (size_t probe = 0; probe < GATE_PROBES; probe++) {
        size_t offset = gate_offsets[probe];
        char wanted = span_at(fixed, edge == GATE_START ? offset : fixed.length - 1 - offset);
        for (size_t byte = 0; byte < G_N_ELEMENTS(gate->bits[probe]); byte++) {
            bool fits = offset >= fixed.length || byte == (unsigned char)wanted;
            gate->bits[probe][byte] |= (uint64_t)fits << bit;
        }
    }
}

/* The text must not be empty. A probe past its other edge reads that edge, which misses nothing. */
static inline uint64_t gate_match(const struct shape_gate *gate, enum gate_edge edge,
                                  struct span text)
{
    uint64_t bits = UINT64_MAX;
    size_t last = text.length - 1;
#pragma GCC unroll 8
    for (size_t probe = 0; probe < GATE_PROBES; probe++) {
        size_t offset = MIN(gate_offsets[probe], last);
        bits &= gate->bits[probe]
                          [(unsigned char)text.data[edge == GATE_START ? offset : last - offset]];
    }
    return bits;
}

#endif
