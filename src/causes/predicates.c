#include "causes/kinds.h"

#include <math.h>

enum {
    /*
     * Most wrong numbers are near misses, so predicting one is worth only the bits of its error and
     * these few more.
     */
    REFERENCE_MISS_BITS = 1,
    FLOAT_MISS_BITS = 3,
    INTEGER_MISS_BITS = 6,
    LONG_NUMBER = 16,    /* a miss by one is striking in an integer with this many right bits */
    REFERENCE_STEPS = 4, /* how far a right result may be from a precise reference */
    CLEAR_MARGIN = 3,    /* bits by which an error must exceed the blur to show anything */
    WEIGHT_RARE = 12,    /* of a flushed subnormal or a returned input */
};

static uint64_t distance(uint64_t a, uint64_t b, unsigned width)
{
    return magnitude(sign_extend(a - b, width));
}

static int weight_if(bool fits, int weight)
{
    return fits ? MAX(weight, 1) : WEIGHT_REFUTED;
}

/* Zero, all ones, infinity and the plain NaN come about in many ways. */
static bool is_common_result(const struct typed_pair *pair)
{
    if (!pair->is_float) {
        return pair->actual == 0 || pair->actual == low_bits(pair->width);
    }
    double actual = float_decode(pair->actual, pair->width);
    return (actual == 0 && float_decode(pair->expected, pair->width) != 0) ||
           (!isfinite(actual) &&
            (pair->actual & low_bits(float_fraction_bits(pair->width) - 1)) == 0);
}

static unsigned weight_of_miss(const struct typed_pair *pair, unsigned size)
{
    uint64_t error = distance(pair->expected, pair->actual, pair->width);
    if (error == 1) {
        bool is_long = size >= bit_length(pair->expected ^ pair->actual) + LONG_NUMBER;
        return is_long && !pair->is_float ? WEIGHT_STRIKING : WEIGHT_ORDINARY;
    }
    if (pair->is_reference) {
        return bit_length(error) + REFERENCE_MISS_BITS;
    }
    return bit_length(error) + (pair->is_float ? FLOAT_MISS_BITS : INTEGER_MISS_BITS);
}

/* The weight of predicting exactly this actual number: at most the bits that it has. */
static int weight_of_result(const struct typed_pair *pair)
{
    unsigned size = bit_length(magnitude(sign_extend(pair->expected, pair->width)) |
                               magnitude(sign_extend(pair->actual, pair->width)));
    if (is_common_result(pair)) {
        return (int)MIN(size, WEIGHT_ORDINARY - 1);
    }
    if (pair->is_float) { /* round numbers agree in their low bits by themselves */
        unsigned zeros = (unsigned)__builtin_ctzll(pair->expected | pair->actual);
        unsigned fraction = float_fraction_bits(pair->width);
        size = MIN(size - MIN(size, zeros), fraction - MIN(fraction, zeros) + WEIGHT_ORDINARY);
    }
    return (int)MIN(weight_of_miss(pair, size), pair->is_padded && pair->width == 8 ? 8 : size);
}

static bool gives_actual(const struct fault *fault, const struct typed_pair *pair, uint64_t from,
                         uint64_t tolerance)
{
    uint64_t all = low_bits(pair->width);
    fault_effect *const effects[] = {fault->kind->on_bits, fault->kind->on_value};
    TABLE_EACH(fault_effect *const, effect, effects) {
        if (*effect && distance((*effect)(fault, pair, from & all) & all, pair->actual,
                                pair->width) <= tolerance) {
            return true;
        }
    }
    return false;
}

/* The right result, which the fault acted on, is known only to within `doubt` steps. */
static bool gives_actual_from_nearby(const struct fault *fault, const struct typed_pair *pair,
                                     uint64_t doubt, uint64_t tolerance)
{
    for (uint64_t step = 1; step <= REFERENCE_STEPS; step++) {
        uint64_t away = (doubt * step + REFERENCE_STEPS - 1) / REFERENCE_STEPS;
        if (gives_actual(fault, pair, pair->expected + away, tolerance) ||
            gives_actual(fault, pair, pair->expected - away, tolerance)) {
            return true;
        }
    }
    return false;
}

static int weigh_prediction(const struct fault *fault, const struct typed_pair *pair)
{
    const struct fault_kind *kind = fault->kind;
    if (pair->hidden_nan) {
        uint64_t predicted = kind->on_bits ? kind->on_bits(fault, pair, pair->expected) : 0;
        bool is_nan = isnan(float_decode(predicted & low_bits(pair->width), pair->width));
        return is_nan ? 0 : WEIGHT_REFUTED;
    }
    uint64_t tolerance = pair->blur + (pair->is_float && !kind->on_bits); /* arithmetic rounds */
    unsigned error_bits = bit_length(distance(pair->expected, pair->actual, pair->width));
    if (tolerance > 0 && error_bits < bit_length(tolerance) + CLEAR_MARGIN) {
        return gives_actual(fault, pair, pair->expected, 2 * tolerance) ? 0 : WEIGHT_REFUTED;
    }
    if (gives_actual(fault, pair, pair->expected, tolerance)) {
        return MAX(weight_of_result(pair) - (int)bit_length(tolerance), 1);
    }
    uint64_t doubt = MAX(pair->blur / 2, pair->is_reference ? REFERENCE_STEPS : 0);
    if (doubt == 0 || error_bits < bit_length(doubt) + CLEAR_MARGIN ||
        !gives_actual_from_nearby(fault, pair, doubt, tolerance)) {
        return WEIGHT_REFUTED;
    }
    return MAX(weight_of_result(pair) - (int)bit_length(tolerance) - CLEAR_MARGIN, 1);
}

/* A fault in a 32-bit word may hit either half of a 64-bit number, or both. */
static int weigh_halves(const struct fault *fault, const struct typed_pair *pair)
{
    int best = WEIGHT_REFUTED;
    for (int high = 0; high <= 1; high++) {
        struct typed_pair half = typed_pair_half(pair, high);
        int weight = half.expected != half.actual ? weigh_prediction(fault, &half) : 0;
        if (weight == WEIGHT_REFUTED) {
            return WEIGHT_REFUTED;
        }
        best = MAX(best, weight);
    }
    return MIN(best, weight_of_result(pair));
}

int predicts_result(const struct fault *fault, const struct wrong_element *element,
                    const struct typed_pair *pair)
{
    (void)element;
    int weight = weigh_prediction(fault, pair);
    bool has_halves = pair->width == 64 && pair->blur == 0 && !pair->hidden_nan;
    return weight == WEIGHT_REFUTED && has_halves ? weigh_halves(fault, pair) : weight;
}

int predicts_lost_bits(const struct fault *fault, const struct wrong_element *element,
                       const struct typed_pair *pair)
{
    int weight = predicts_result(fault, element, pair);
    return pair->actual == 0 && pair->expected <= UINT8_MAX ? MIN(weight, 0) : weight;
}

int predicts_flipped_bits(const struct fault *fault, const struct wrong_element *element,
                          const struct typed_pair *pair)
{
    int weight = predicts_result(fault, element, pair);
    for (unsigned at = 0; weight == WEIGHT_REFUTED && pair->width < 32 && at < 32;
         at += pair->width) {
        if ((fault->mask >> at & low_bits(pair->width)) == (pair->expected ^ pair->actual)) {
            return 0;
        }
    }
    return weight;
}

/* A 0 or a -1 in place of a small number is the commonest wrong answer of all. */
static int weight_of_plain_result(const struct typed_pair *pair)
{
    return (int)MIN(bit_length(magnitude(sign_extend(pair->expected, pair->width))),
                    WEIGHT_ORDINARY);
}

int has_class(const struct fault *fault, const struct wrong_element *element,
              const struct typed_pair *pair)
{
    if ((int)element->wrong_class != fault->kind->detail) {
        return WEIGHT_REFUTED;
    }
    switch (element->wrong_class) {
    case WRONG_FLUSHED:
        return WEIGHT_RARE;
    case WRONG_UNFLUSHED:
        return MAX(weight_of_result(pair), 1);
    case WRONG_ZERO:
        return MAX(weight_of_plain_result(pair), 1);
    default:
        return WEIGHT_ORDINARY;
    }
}

/* The math suite's fill and all ones both print as -nan, but so does the NaN that an x86 makes. */
static int weigh_hidden_nan(const struct typed_pair *pair)
{
    return weight_if(pair->hidden_nan && pair->actual >> (pair->width - 1) != 0,
                     WEIGHT_ORDINARY - 1);
}

int is_unwritten(const struct fault *fault, const struct wrong_element *element,
                 const struct typed_pair *pair)
{
    (void)fault;
    return element->wrong_class == WRONG_UNWRITTEN ? MAX(pair->width, 16) - 2
                                                   : weigh_hidden_nan(pair);
}

int is_all_ones(const struct fault *fault, const struct wrong_element *element,
                const struct typed_pair *pair)
{
    (void)fault;
    (void)element;
    return pair->hidden_nan
               ? weigh_hidden_nan(pair)
               : weight_if(pair->actual == low_bits(pair->width), weight_of_plain_result(pair));
}

int has_lane_move(const struct fault *fault, const struct wrong_element *element,
                  const struct typed_pair *pair)
{
    bool fits = element->lane_moves >> fault->kind->detail & 1;
    return fits ? MAX(weight_of_result(pair), WEIGHT_ORDINARY) : WEIGHT_REFUTED;
}

int is_the_input(const struct fault *fault, const struct wrong_element *element,
                 const struct typed_pair *pair)
{
    (void)fault;
    return element->is_input ? CLAMP(weight_of_result(pair), 1, WEIGHT_RARE) : WEIGHT_REFUTED;
}

int is_unsaturated(const struct fault *fault, const struct wrong_element *element,
                   const struct typed_pair *pair)
{
    (void)fault;
    uint64_t top = UINT64_C(1) << (pair->width - 1);
    return weight_if(element->is_saturating && !pair->is_float &&
                         (pair->expected == top || pair->expected == top - 1 ||
                          pair->expected == low_bits(pair->width)),
                     WEIGHT_ORDINARY);
}

int is_narrowed(const struct fault *fault, const struct wrong_element *element,
                const struct typed_pair *pair)
{
    unsigned kept = (unsigned)fault->amount;
    if (!pair->is_float || element->wrong_class != WRONG_AMOUNT || pair->blur > 0 ||
        kept >= float_fraction_bits(pair->width)) {
        return WEIGHT_REFUTED;
    }
    uint64_t lost = low_bits(float_fraction_bits(pair->width) - kept);
    return weight_if((pair->actual & lost) == 0 && (pair->expected & lost) != 0 &&
                         distance(pair->expected, pair->actual, pair->width) <= 2 * lost,
                     weight_of_result(pair) - 1);
}

int is_rounded(const struct fault *fault, const struct wrong_element *element,
               const struct typed_pair *pair)
{
    (void)element;
    if (!pair->is_float || distance(pair->expected, pair->actual, pair->width) != 1) {
        return WEIGHT_REFUTED;
    }
    double expected = float_decode(pair->expected, pair->width);
    bool upward = fault->kind->detail != 0 ? fault->kind->detail > 0 : expected < 0;
    return weight_if((float_decode(pair->actual, pair->width) > expected) == upward,
                     WEIGHT_ORDINARY);
}

int is_same_pair(const struct fault *fault, const struct wrong_element *element,
                 const struct typed_pair *pair)
{
    bool fits =
        pair == element->pairs && pair->expected == fault->mask && pair->actual == fault->bits;
    return fits ? MAX(weight_of_result(pair) - (int)bit_length(pair->blur), 1) : WEIGHT_REFUTED;
}
