/* Whether a fault gives a sample's actual value, and how unlikely that is to be chance. */
#include "causes/fault.h"

#include <math.h>

enum {
    /* A near miss is likelier than any one far value, and likelier still from an approximation. */
    NEAR_MISS_BONUS = 4,
    INTEGER_MISS_BONUS = 6, /* nothing rounds an integer */
    APPROXIMATION_BONUS = 2,
    LONG_NUMBER = 16, /* bits that are right */
    LONG_OFF_BY_ONE_GAIN = 8,
    REFERENCE_STEPS = 4,
    /* What an error must be to its uncertainty, in bits, for a loose fit to mean anything. */
    CLEAR_MARGIN = 3,
    CLASS_GAIN = TELLING_GAIN, /* zero, NaN: many faults end in them */
    STRONG_GAIN = 12,
    GUESSED_WIDTH_LOSS = 2, /* a small number is more often an int than a short or char */
};

static uint64_t distance(uint64_t a, uint64_t b, unsigned width)
{
    return magnitude(sign_extend(a - b, width));
}

/* Zero, all ones, infinity and the plain NaN come about in many ways, so they tell little of one.
 */
static bool is_common_result(const struct view *view)
{
    if (!view->is_float) {
        return view->actual == 0 || view->actual == low_bits(view->width);
    }
    double actual = float_decode(view->actual, view->width);
    return (actual == 0 && float_decode(view->expected, view->width) != 0) ||
           (!isfinite(actual) &&
            (view->actual & low_bits(float_fraction_bits(view->width) - 1)) == 0);
}

/* Rounding and miscounting both miss by one, but neither is usual in a long whole number. */
static unsigned near_miss_surprise(const struct view *view, uint64_t error, unsigned size)
{
    if (error == 1) {
        bool is_long = size >= bit_length(view->expected ^ view->actual) + LONG_NUMBER;
        return is_long && !view->is_float ? LONG_OFF_BY_ONE_GAIN : TELLING_GAIN;
    }
    if (view->is_reference) {
        return bit_length(error) + APPROXIMATION_BONUS;
    }
    return bit_length(error) + (view->is_float ? NEAR_MISS_BONUS : INTEGER_MISS_BONUS);
}

/* What it gains to predict exactly this actual value. */
static int surprise(const struct view *view)
{
    uint64_t error = distance(view->expected, view->actual, view->width);
    unsigned size = bit_length(magnitude(sign_extend(view->expected, view->width)) |
                               magnitude(sign_extend(view->actual, view->width)));
    if (is_common_result(view)) {
        return (int)MIN(size, TELLING_GAIN - 1);
    }
    if (view->is_float) { /* round numbers agree in their low bits by themselves */
        size -= MIN(size, (unsigned)__builtin_ctzll(view->expected | view->actual));
    }
    return (int)MIN(near_miss_surprise(view, error, size),
                    view->is_padded && view->width == 8 ? 8 : size);
}

static bool predicts(const struct fault *fault, const struct view *view, uint64_t from,
                     uint64_t tolerance)
{
    uint64_t all = low_bits(view->width);
    bool has_two_ways = fault->kind == FAULT_NEGATED || fault->kind == FAULT_SHIFTED ||
                        fault->kind == FAULT_ADDED || fault->kind == FAULT_CONSTANT;
    for (int way = 0; way <= has_two_ways; way++) {
        uint64_t predicted = fault_apply(fault, view, from & all, way == 1) & all;
        if (distance(predicted, view->actual, view->width) <= tolerance) {
            return true;
        }
    }
    return false;
}

/* For a fault that says exactly what the actual value is. */
static int exact_gain(const struct fault *fault, const struct view *view)
{
    uint64_t tolerance = view->blur + (view->is_float && fault->kind == FAULT_SCALED);
    if (tolerance == 0 && !view->is_reference && !view->hidden_nan) {
        return predicts(fault, view, view->expected, 0) ? MAX(surprise(view), 1)
                                                        : FAULT_CONTRADICTED;
    }
    int error_bits = (int)bit_length(distance(view->expected, view->actual, view->width));
    if (view->hidden_nan) {
        uint64_t predicted = fault_apply(fault, view, view->expected, false);
        return isnan(float_decode(predicted & low_bits(view->width), view->width))
                   ? 0
                   : FAULT_CONTRADICTED;
    }
    if (tolerance > 0 && error_bits < (int)bit_length(tolerance) + CLEAR_MARGIN) {
        return predicts(fault, view, view->expected, 2 * tolerance) ? 0 : FAULT_CONTRADICTED;
    }
    int gain = surprise(view) - (int)bit_length(tolerance);
    if (predicts(fault, view, view->expected, tolerance)) {
        return MAX(gain, 1);
    }
    /* What was there before the fault is known only to a few steps. */
    uint64_t doubt = MAX(view->blur / 2, view->is_reference ? REFERENCE_STEPS : 0);
    if (doubt == 0 || error_bits < (int)bit_length(doubt) + CLEAR_MARGIN ||
        fault->kind == FAULT_SAME_PAIR) {
        return FAULT_CONTRADICTED;
    }
    for (uint64_t step = 1; step <= REFERENCE_STEPS; step++) {
        uint64_t away = (doubt * step + REFERENCE_STEPS - 1) / REFERENCE_STEPS;
        if (predicts(fault, view, view->expected + away, tolerance) ||
            predicts(fault, view, view->expected - away, tolerance)) {
            return MAX(gain - CLEAR_MARGIN, 1);
        }
    }
    return FAULT_CONTRADICTED;
}

static bool is_subnormal(uint64_t bits, unsigned width)
{
    uint64_t size = bits & low_bits(width - 1);
    return size != 0 && size <= low_bits(float_fraction_bits(width));
}

static bool is_narrowed(const struct view *view, unsigned kept)
{
    if (kept >= float_fraction_bits(view->width) || view->blur > 0) {
        return false;
    }
    uint64_t lost = low_bits(float_fraction_bits(view->width) - kept);
    return (view->actual & lost) == 0 && (view->expected & lost) != 0 &&
           distance(view->expected, view->actual, view->width) <= 2 * lost;
}

static int gain_if(bool fits, int gain)
{
    return fits ? MAX(gain, 1) : FAULT_CONTRADICTED;
}

/* For the faults that only floating point has. */
static int float_gain(const struct fault *fault, const struct view *view)
{
    double expected = float_decode(view->expected, view->width);
    double actual = float_decode(view->actual, view->width);
    switch (fault->kind) {
    case FAULT_FLUSHED:
        return gain_if(actual == 0 && is_subnormal(view->expected, view->width), STRONG_GAIN);
    case FAULT_UNFLUSHED:
        return gain_if(expected == 0 && is_subnormal(view->actual, view->width), surprise(view));
    case FAULT_NAN:
        return gain_if(isnan(actual) && !isnan(expected), CLASS_GAIN);
    case FAULT_NOT_NAN:
        return gain_if(isnan(expected) && !isnan(actual), CLASS_GAIN);
    case FAULT_INFINITE:
        return gain_if(isinf(actual) && isfinite(expected), CLASS_GAIN);
    case FAULT_NARROWED:
        return gain_if(actual != 0 && isfinite(actual) &&
                           is_narrowed(view, (unsigned)fault->amount),
                       surprise(view) - 1);
    case FAULT_WHOLE:
        return gain_if(actual == trunc(actual) && expected != trunc(expected) &&
                           fabs(actual - expected) < 1,
                       MIN(surprise(view) - 1, STRONG_GAIN));
    default: {
        double direction = fault->amount != 0 ? fault->amount : -expected;
        return gain_if(distance(view->expected, view->actual, view->width) == 1 &&
                           (actual > expected) == (direction > 0),
                       CLASS_GAIN);
    }
    }
}

/* Whether the actual value is an end of a narrower type's range, and the expected one beyond it. */
static bool is_saturated(const struct view *view)
{
    int64_t expected = sign_extend(view->expected, view->width);
    int64_t actual = sign_extend(view->actual, view->width);
    for (unsigned width = 8; width < view->width; width *= 2) {
        int64_t most = (int64_t)low_bits(width - 1);
        if ((actual == most && expected > most) || (actual == -most - 1 && expected < actual) ||
            (view->actual == low_bits(width) && view->expected > view->actual)) {
            return true;
        }
    }
    return false;
}

/* The math suite's fill and all ones both print as -nan, but so does the NaN that an x86 makes. */
static int negative_nan_gain(const struct view *view)
{
    return gain_if(view->actual >> (view->width - 1) != 0, TELLING_GAIN - 1);
}

static int unwritten_gain(const struct view *view)
{
    if (view->hidden_nan) {
        return negative_nan_gain(view);
    }
    return gain_if(bits_are_fill(view->actual, view->width), MAX(view->width - 2, surprise(view)));
}

/* Whatever loses bits makes zero of a small number, and so does much else. */
static int lost_bits_gain(const struct fault *fault, const struct view *view)
{
    int gain = exact_gain(fault, view);
    return view->actual == 0 && view->expected <= UINT8_MAX ? MIN(gain, 0) : gain;
}

static int view_gain(const struct fault *fault, const struct view *view)
{
    uint64_t top = UINT64_C(1) << (view->width - 1);
    int class_gain =
        (int)MIN(bit_length(magnitude(sign_extend(view->expected, view->width))), CLASS_GAIN);
    switch (fault->kind) {
    case FAULT_UNWRITTEN:
        return unwritten_gain(view);
    case FAULT_ZERO:
        return gain_if(view->actual == 0, class_gain);
    case FAULT_ONES:
        return view->hidden_nan ? negative_nan_gain(view)
                                : gain_if(view->actual == low_bits(view->width), class_gain);
    case FAULT_FORCED:
    case FAULT_SHIFTED:
    case FAULT_BYTES_MOVED:
        return lost_bits_gain(fault, view);
    case FAULT_SATURATED:
        return gain_if(!view->is_float && is_saturated(view),
                       (int)bit_length(view->actual & low_bits(16)) - 1);
    case FAULT_UNSATURATED:
        return gain_if(!view->is_float && (view->expected == top || view->expected == top - 1),
                       CLASS_GAIN);
    case FAULT_FLUSHED:
    case FAULT_UNFLUSHED:
    case FAULT_NAN:
    case FAULT_NOT_NAN:
    case FAULT_INFINITE:
    case FAULT_NARROWED:
    case FAULT_WHOLE:
    case FAULT_ROUNDED:
        return view->is_float ? float_gain(fault, view) : FAULT_CONTRADICTED;
    default:
        return exact_gain(fault, view);
    }
}

/* A fault in a 32-bit word may hit either half of a 64-bit value, or both. */
static int gain_by_halves(const struct fault *fault, const struct view *view)
{
    if (view->width != 64 || view->blur > 0 || view->hidden_nan || fault->kind == FAULT_ZERO ||
        fault->kind == FAULT_ONES || fault->kind == FAULT_UNSATURATED ||
        fault->kind == FAULT_SAME_PAIR) {
        return FAULT_CONTRADICTED;
    }
    int best = FAULT_CONTRADICTED;
    for (int high = 0; high <= 1; high++) {
        struct view half = view_half(view, high);
        int gain = half.expected != half.actual ? view_gain(fault, &half) : 0;
        if (gain == FAULT_CONTRADICTED) {
            return FAULT_CONTRADICTED;
        }
        best = MAX(best, gain);
    }
    return MIN(best, surprise(view));
}

/* A char or short shows only its own part of a word's flipped bits, too little to go by. */
static bool shows_a_piece(const struct fault *fault, const struct view *view)
{
    for (unsigned at = 0; fault->kind == FAULT_FLIPPED && view->width < 32 && at < 32;
         at += view->width) {
        if ((fault->mask >> at & low_bits(view->width)) == (view->expected ^ view->actual)) {
            return true;
        }
    }
    return false;
}

int fault_gain(const struct fault *fault, const struct sample *sample)
{
    if (fault->kind == FAULT_LANES) {
        return gain_if(sample->lane_moves >> (unsigned)fault->amount & 1,
                       MAX(surprise(sample->views), TELLING_GAIN));
    }
    if (fault->kind == FAULT_INPUT) {
        return gain_if(sample->is_input, MIN(surprise(sample->views), STRONG_GAIN));
    }
    int best = FAULT_CONTRADICTED;
    for (const struct view *view = sample->views; view < sample->views + sample->view_count;
         view++) {
        int gain = view_gain(fault, view);
        if (gain == FAULT_CONTRADICTED) {
            gain = shows_a_piece(fault, view) ? 0 : gain_by_halves(fault, view);
        }
        if (gain > 0 && view > sample->views && view->width < 32 && !view->is_padded) {
            gain = MAX(gain - GUESSED_WIDTH_LOSS, 1);
        }
        best = MAX(best, gain);
    }
    return best;
}
