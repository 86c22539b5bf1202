/* The functions that the rows of kinds.c are made of. */
#ifndef CTSDIFF_CAUSES_KINDS_H
#define CTSDIFF_CAUSES_KINDS_H

#include "causes/fault.h"

/* predicates.c: the weight of a fault on one wrong number, as fault.h describes it. */

/* The kind's effect turns the expected number into the actual one, as far as the log shows them. */
fault_predicate predicts_result;

/* The same, for faults that make zero of any small number. Such a zero shows nothing. */
fault_predicate predicts_lost_bits;

/* The same, but a char or a short may show just its own part of a word's mask. */
fault_predicate predicts_flipped_bits;

fault_predicate has_class;     /* the wrong_class in the kind's `detail` */
fault_predicate has_lane_move; /* the lane_move there */
fault_predicate is_rounded;    /* by one step: up if `detail` is 1, down if -1, else toward zero */
fault_predicate is_unwritten;
fault_predicate is_all_ones;
fault_predicate is_the_input;
fault_predicate is_unsaturated;
fault_predicate is_narrowed; /* to `amount` bits of fraction */
fault_predicate is_same_pair;

/* guesses.c: what a fault's mask or amount would have to be, given one wrong number. */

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
