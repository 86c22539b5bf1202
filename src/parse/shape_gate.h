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
    GATE_END_PROBES = 3,
    GATE_REACH = 15, /* the bytes at a line's start that the probes may read */
};

/* How far each probe is from its edge. Many common lines begin with "Testing " or "Test ". */
static const size_t gate_start_offsets[GATE_START_PROBES] = {0, 5, 8, GATE_REACH - 1};
static const size_t gate_end_offsets[GATE_END_PROBES] = {0, 1, 3};

typedef uint64_t gate_bits __attribute__((vector_size(GATE_WORDS * sizeof(uint64_t))));

/* For each probe and byte, the rules that allow it. All zeros lets nothing through. */
struct shape_gate {
    gate_bits starts[GATE_START_PROBES][256];
    gate_bits lasts[256]; /* the same rules, by the last byte */
    uint64_t ends[GATE_END_PROBES][256];
};

/*
 * The rules that may match by their start. The text is not empty, and `reach` bytes can be read
 * there. A probe past the line's end reads some other byte, which misses nothing: no rule that
 * cares is that short.
 */
static inline gate_bits gate_match_start(const struct shape_gate *gate, struct span text,
                                         size_t reach)
{
    const char *start = text.data;
    gate_bits bits =
        gate->starts[0][(unsigned char)*start] & gate->lasts[(unsigned char)start[text.length - 1]];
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
    uint64_t bits = UINT64_MAX;
#pragma GCC unroll 4
    for (size_t probe = 0; probe < GATE_END_PROBES; probe++) {
        bits &=
            gate->ends[probe][(unsigned char)text.data[last - MIN(gate_end_offsets[probe], last)]];
    }
    return bits;
}

static inline bool gate_is_shut(gate_bits bits)
{
    return (bits[0] | bits[1]) == 0;
}

#endif
