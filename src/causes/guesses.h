/* For the kinds in kinds.c: what a mask or an amount would have to be, given one wrong number. */
#ifndef CTSDIFF_CAUSES_GUESSES_H
#define CTSDIFF_CAUSES_GUESSES_H

#include "causes/fault.h"

typedef void fault_guesser(const struct fault_kind *kind, const struct typed_pair *pair,
                           struct guesses *guesses);

fault_guesser guess_changed_bits;  /* as `mask` */
fault_guesser guess_low_bits;      /* how many */
fault_guesser guess_integer_width; /* 8, 16 or 24 */
fault_guesser guess_sign_width;    /* the same, or 32 */
fault_guesser guess_fraction_width;
fault_guesser guess_shift;
fault_guesser guess_offset; /* in the direction of the kind's `detail` */
fault_guesser guess_factor;
fault_guesser guess_constant;
fault_guesser guess_same_pair;

#endif
