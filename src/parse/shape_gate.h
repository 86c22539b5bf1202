/*
 * Tells from a few bytes at each edge of a line which rules may match it. Nearly every line matches
 * none, and this has no branch that the line decides.
 */
#ifndef CTSDIFF_PARSE_SHAPE_GATE_H
#define CTSDIFF_PARSE_SHAPE_GATE_H

#include "base/span.h"

enum {
    GATE_WORDS = 2,
    GATE_BITS = GATE_WORDS * 64, /* further rules share them */
    GATE_END_BITS = 64,          /* further rules go by their start, whatever it is */
    GATE_START_PROBES = 4,
    GATE_END_PROBES = 2,
    GATE_REACH = 15, /* the bytes at a line's start that the probes may read */
};

/* How far each probe is from its edge. Many common lines begin with "Testing " or "Test ". */
static const size_t gate_start_offsets[GATE_START_PROBES] = {0, 5, 8, GATE_REACH - 1};
static const size_t gate_end_offsets[GATE_END_PROBES] = {0, 2};

typedef uint64_t gate_bits __attribute__((vector_size(GATE_WORDS * sizeof(uint64_t))));

/* For each probe and byte, the rules that allow it. All zeros lets nothing through. */
struct shape_gate {
    gate_bits starts[GATE_START_PROBES][256];
    uint64_t ends[GATE_END_PROBES][256];
};

/*
 * The rules that may match by their start. `reach` bytes can be read there, and at least one. A
 * probe past the line's end reads some other byte, which misses nothing: no rule that cares is that
 * short.
 */
static inline gate_bits gate_match_start(const struct shape_gate *gate, const char *start,
                                         size_t reach)
{
    gate_bits bits = gate->starts[0][(unsigned char)*start];
#pragma GCC unroll 4
    for (size_t probe = 1; probe < GATE_START_PROBES; probe++) {
        bits &=
            gate->starts[probe][(unsigned char)start[MIN(gate_start_offsets[probe], reach - 1)]];
    }
    return bits;
}

/* The same by their end. The text must not be empty. */
static inline uint64_t gate_match_end(const struct shape_gate *gate, struct span text)
{
    size_t last = text.length - 1;
    return gate->ends[0][(unsigned char)text.data[last]] &
           gate->ends[1][(unsigned char)text.data[last - MIN(gate_end_offsets[1], last)]];
}

static inline bool gate_is_shut(gate_bits bits)
{
    return (bits[0] | bits[1]) == 0;
}

#endif
