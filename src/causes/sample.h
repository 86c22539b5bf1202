/* A wrong number, as the bits of each type that it may have had. A log seldom names the type. */
#ifndef CTSDIFF_CAUSES_SAMPLE_H
#define CTSDIFF_CAUSES_SAMPLE_H

#include "model/number.h"

enum {
    MOST_VIEWS = 5,
    MOST_SAMPLES_PER_RECORD = 4,
};

struct view {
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
    LANES_SWAPPED_IN_HALVES,
    LANES_REVERSED_IN_FOURS,
    LANES_FIRST_AND_THIRD,
    LANES_FROM_NEXT,
    LANES_FROM_PREVIOUS,
    LANES_FROM_FIRST,
    LANES_SHUFFLED,
    LANE_MOVE_COUNT,
};

/* One wrong scalar, or one wrong element of a vector. */
struct sample {
    const struct mismatch *record;
    struct view views[MOST_VIEWS];
    uint8_t view_count;
    bool is_input;       /* the actual value is the function's input */
    uint16_t lane_moves; /* a bit for each move that gives the whole actual vector */
};

/* Fills `samples` and returns their number: 0 if the record holds no two numbers that differ. */
size_t samples_read(const struct mismatch *record, struct sample samples[MOST_SAMPLES_PER_RECORD]);

const char *lane_move_title(enum lane_move move);

#endif
