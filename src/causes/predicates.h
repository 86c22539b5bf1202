/* The predicates of the kinds in kinds.c. Each gives a weight, as fault.h describes. */
#ifndef CTSDIFF_CAUSES_PREDICATES_H
#define CTSDIFF_CAUSES_PREDICATES_H

#include "causes/fault.h"

typedef int fault_predicate(const struct fault *fault, const struct wrong_element *element,
                            const struct typed_pair *pair);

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

#endif
