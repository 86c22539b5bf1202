/*
 * The ways in which a number goes wrong. kinds.c lists them.
 *
 * Some mask or offset fits any two numbers, so a fault is weighed in bits. Its weight on a value is
 * how unlikely it is to have predicted the actual number by chance, and its cost is what it takes
 * to state. "Bits 0x1004 flipped" outweighs its cost on one 32-bit value; a random mask never does.
 */
#ifndef CTSDIFF_CAUSES_FAULT_H
#define CTSDIFF_CAUSES_FAULT_H

#include "causes/cause_name.h"
#include "causes/wrong_value.h"

enum {
    WEIGHT_REFUTED = -1, /* and 0 where a value can neither show nor refute a fault */
    WEIGHT_ORDINARY = 5, /* that of a zero, a NaN or a miss by one, which many faults end in */
    WEIGHT_STRIKING = 8, /* enough for one value to show a fault */
    LEAST_PROFIT = 2,    /* bits by which a fault must outweigh its cost */
    MOST_GUESSES = 96,
};

struct fault_kind;

/* A kind, with what its key leaves open filled in. The other members are 0. */
struct fault {
    const struct fault_kind *kind;
    uint64_t mask;
    uint64_t bits;
    double amount;
};

struct guesses {
    const struct wrong_element *element; /* that is being guessed at */
    struct fault items[MOST_GUESSES];
    size_t count;
};

/* The result that a fault gives in place of `bits`. Bits past the type's width are undefined. */
typedef uint64_t fault_effect(const struct fault *fault, const struct typed_pair *type,
                              uint64_t bits);

/* The fault's weight on one element, read as one type. */
typedef int fault_predicate(const struct fault *fault, const struct wrong_element *element,
                            const struct typed_pair *pair);

/* Adds the faults of this kind that a pair suggests. */
typedef void fault_guesser(const struct fault_kind *kind, const struct typed_pair *pair,
                           struct guesses *guesses);

struct fault_kind {
    /*
     * The id is a hash of the key, and users' known issues hold ids: never change a key. {mask},
     * {bits} and {amount} stand for those members, and {s} is an s if the mask has several bits.
     */
    const char *key;
    const char *title; /* likewise, and may be reworded; NULL if it is the key */
    fault_predicate *predicate;
    /* For predicts_result(): what it does to the bits, to a float's or signed value, or either. */
    fault_effect *on_bits;
    fault_effect *on_value;
    fault_guesser *guess;                   /* NULL if the key leaves nothing open */
    int (*cost)(const struct fault *fault); /* NULL for the least */
    int detail;                             /* what its functions need to know: a class, a sign */
    bool mask_adds_up;                      /* each value shows only a part of the mask */
    const char *sample; /* lines of a log; two tests that print them get this kind */
};

/* From the simplest account to the least simple, which decides between equals. */
extern const struct fault_kind fault_kinds[];
extern const size_t fault_kind_count;

static inline struct fault fault_unwritten(void)
{
    return (struct fault){.kind = fault_kinds};
}

int fault_weigh(const struct fault *fault, const struct wrong_value *value);
int fault_cost(const struct fault *fault);
int fault_compare(const struct fault *a, const struct fault *b);
struct cause_name fault_name(const struct fault *fault);

/* Whether one value of this weight is enough to believe in the fault. */
static inline bool fault_is_shown_by(const struct fault *fault, int weight)
{
    return weight >= WEIGHT_STRIKING && weight - fault_cost(fault) >= LEAST_PROFIT;
}

/* Adds the faults that fit the value's first wrong element, unless `guesses` has them. */
void faults_guess(const struct wrong_value *value, struct guesses *guesses);

/* For a kind's `guess`. It drops a fault that does not fit the element. */
void guesses_add(struct guesses *guesses, struct fault fault);

#endif
