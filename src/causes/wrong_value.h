/* A mismatch's numbers as the bits of each type that they may have had; a log seldom names it. */
#ifndef CTSDIFF_CAUSES_WRONG_VALUE_H
#define CTSDIFF_CAUSES_WRONG_VALUE_H

#include "model/wrong_class.h"

enum {
    MOST_TYPES = 5,
    MOST_WRONG_ELEMENTS = 4, /* of a vector; the further ones are not weighed */
};

/* An expected and an actual number, read as one type. */
struct typed_pair {
    uint64_t expected;
    uint64_t actual;
    uint64_t blur; /* how many steps the printing of the two may have lost */
    uint8_t width;
    bool is_float;
    bool is_padded;    /* it was printed in hex at just this width */
    bool is_reference; /* a right result may be a few steps from `expected` */
    bool hidden_nan;   /* `actual` is a NaN whose bits were not printed */
};

/* Ways to put a vector's elements in the wrong lanes. */
enum lane_move {
    LANES_REVERSED,
    LANES_SWAPPED_IN_PAIRS,
    LANES_FIRST_AND_THIRD,
    LANES_FROM_NEXT,
    LANES_FROM_PREVIOUS,
    LANES_FROM_FIRST,
    LANES_SHUFFLED,
    LANE_MOVE_COUNT,
};

/* One wrong scalar, or one wrong element of a vector. */
struct wrong_element {
    struct typed_pair pairs[MOST_TYPES]; /* the likeliest type first */
    uint8_t pair_count;
    enum wrong_class wrong_class;
    bool is_input;       /* the actual number is the function's input */
    bool is_saturating;  /* its case is a saturated conversion */
    uint16_t lane_moves; /* a bit for each move that gives the whole actual vector */
};

struct wrong_value {
    struct wrong_element elements[MOST_WRONG_ELEMENTS];
    size_t count;
};

/* False if the record holds no two numbers that differ, or holds addresses or a set of numbers. */
bool wrong_value_read(struct wrong_value *value, const struct mismatch *record);

static inline unsigned bit_length(uint64_t bits)
{
    return bits ? 64 - (unsigned)__builtin_clzll(bits) : 0;
}

static inline uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* The low or high half of a 64-bit pair, since a driver may move it as two words. */
static inline struct typed_pair typed_pair_half(const struct typed_pair *pair, bool high)
{
    unsigned shift = high ? 32 : 0;
    return (struct typed_pair){.expected = (uint32_t)(pair->expected >> shift),
                               .actual = (uint32_t)(pair->actual >> shift),
                               .width = 32,
                               .is_reference = pair->is_reference && !high};
}

#endif
