/*
 * The ways in which a number goes wrong. A fault is a guess at what turned the expected value into
 * the actual one. Since some fault fits any two numbers, it is weighed in bits: what it gains by
 * predicting actual values, against what it costs to state.
 */
#ifndef CTSDIFF_CAUSES_FAULT_H
#define CTSDIFF_CAUSES_FAULT_H

#include "causes/sample.h"

/* Of two faults that weigh the same, the earlier is preferred. */
enum fault_kind {
    FAULT_UNWRITTEN,
    FAULT_FLUSHED,
    FAULT_UNFLUSHED,
    FAULT_ZERO,
    FAULT_ONES,
    FAULT_NAN,
    FAULT_NOT_NAN,
    FAULT_INFINITE,
    FAULT_NEGATED,
    FAULT_TOP_BIT,
    FAULT_INVERTED,
    FAULT_BYTES_REVERSED, /* in each `amount` bits; 0 is the whole value */
    FAULT_HALVES_SWAPPED,
    FAULT_BITS_REVERSED,
    FAULT_LANES, /* `amount` is an enum lane_move */
    FAULT_INPUT,
    FAULT_SIGN_EXTENDED, /* from `amount` bits */
    FAULT_SATURATED,
    FAULT_UNSATURATED,
    FAULT_NARROWED, /* to `amount` bits of fraction */
    FAULT_WHOLE,
    FAULT_ROUNDED,     /* by one step: up if `amount` is 1, down if -1, toward zero if 0 */
    FAULT_FLIPPED,     /* the bits of `mask` */
    FAULT_FORCED,      /* the bits of `mask` to those of `bits` */
    FAULT_CONSTANT,    /* `bits`, repeated if they are 32 or fewer */
    FAULT_SHIFTED,     /* left by `amount`, or a float scaled as much */
    FAULT_ROTATED,     /* left by `amount` */
    FAULT_BYTES_MOVED, /* each byte of `mask` says which of a word's bytes ends up there */
    FAULT_ADDED,       /* `amount`, to the bits or to the value */
    FAULT_SCALED,      /* by `amount` */
    FAULT_SAME_PAIR,   /* `mask` became `bits`, and nothing more can be said */
};

struct fault {
    enum fault_kind kind;
    uint64_t mask;
    uint64_t bits;
    double amount;
};

enum {
    MOST_PROPOSALS = 96,
    FAULT_CONTRADICTED = -1,
    /* A smaller gain is so often chance that it may join a cause, but not make one. */
    TELLING_GAIN = 5,
};

struct proposals {
    struct fault items[MOST_PROPOSALS];
    size_t count;
};

/* Adds the faults that are worth trying on a sample. They need not fit it. */
void faults_propose(const struct sample *sample, struct proposals *proposals);

/*
 * For the faults that give one exact result; bits past the view's width are left undefined. Some
 * can act on a number's bits or on its value, and `by_value` chooses.
 */
uint64_t fault_apply(const struct fault *fault, const struct view *view, uint64_t bits,
                     bool by_value);

/* FAULT_CONTRADICTED, 0 if the sample can neither show nor refute the fault, or the bits gained. */
int fault_gain(const struct fault *fault, const struct sample *sample);

int fault_cost(const struct fault *fault);
int fault_compare(const struct fault *a, const struct fault *b);

/* A fault's title is its key, so a change to one gives its cause another id. */
char *fault_title(const struct fault *fault);

static inline unsigned bit_length(uint64_t bits)
{
    return bits ? 64 - (unsigned)__builtin_clzll(bits) : 0;
}

static inline uint64_t magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* The low or high half of a 64-bit view, since a driver may move it as two words. */
static inline struct view view_half(const struct view *view, bool high)
{
    unsigned shift = high ? 32 : 0;
    return (struct view){.expected = (uint32_t)(view->expected >> shift),
                         .actual = (uint32_t)(view->actual >> shift),
                         .width = 32,
                         .is_reference = view->is_reference && !high};
}

#endif
