#include "causes/wrong_value.h"

#include "model/details.h"

#include <math.h>

enum {
    MOST_LANES = 128,      /* a long16 as bytes */
    DEFAULT_PRECISION = 6, /* of %g and %f */
};

#define LOSS_OF_A_LOW_WORD 0x1p-20 /* relative, in a double */
#define CHANNEL_TOLERANCE 0x1p-10  /* relative */

struct vectors {
    struct number expected[MOST_LANES];
    struct number actual[MOST_LANES];
    size_t count;
    bool is_float;
};

static void add_pair(struct wrong_element *element, struct typed_pair pair)
{
    pair.expected &= low_bits(pair.width);
    pair.actual &= low_bits(pair.width);
    if (pair.expected != pair.actual && element->pair_count < MOST_TYPES) {
        element->pairs[element->pair_count++] = pair;
    }
}

static bool case_has(const struct mismatch *record, const char *word, const char *other_word)
{
    return strstr(record->case_name->text, word) || strstr(record->case_name->text, other_word);
}

static size_t hex_digit_count(const struct number *number)
{
    return number->text.length - (span_starts(number->text, "0x") ? strlen("0x") : 0);
}

static bool fits_width(const struct number *number, unsigned width)
{
    if (number->is_hex) {
        return hex_digit_count(number) * 4 <= width;
    }
    if (number->real < 0) {
        return sign_extend(number->bits, width) == (int64_t)number->bits;
    }
    return number->bits <= low_bits(width);
}

/* The widest comes first, since ints are the commonest type and small values the commonest ints. */
static void add_integer_pairs(struct wrong_element *element, const struct number *expected,
                              const struct number *actual)
{
    bool is_long = !fits_width(expected, 32) || !fits_width(actual, 32) ||
                   (uint32_t)expected->bits == (uint32_t)actual->bits;
    for (unsigned width = is_long ? 64 : 32; width >= (is_long ? 64 : 8); width /= 2) {
        if (is_long || (fits_width(expected, width) && fits_width(actual, width))) {
            add_pair(element,
                     (struct typed_pair){expected->bits, actual->bits, .width = (uint8_t)width,
                                         .is_padded = actual->is_hex &&
                                                      hex_digit_count(actual) * 4 == width});
        }
    }
}

/* Some suites print a float as its bits, and name its type nearby. */
static void add_pair_of_float_bits(struct wrong_element *element, const struct mismatch *record)
{
    if (element->pair_count == 0) {
        return;
    }
    struct typed_pair pair = element->pairs[0];
    const char *type = pair.width == 64 ? "double" : "float";
    if (pair.is_padded && pair.width >= 32 &&
        (strstr(record->text->text, type) || strstr(record->case_name->text, type))) {
        pair.is_float = true;
        add_pair(element, pair);
    }
}

/* Half of the last place of a decimal; %g leaves out the zeros at the end of its six digits. */
static double printing_error(const struct number *number)
{
    struct span digits;
    struct span exponent;
    struct span whole;
    struct span fraction;
    if (number->is_hex || !isfinite(number->real)) {
        return 0;
    }
    bool has_exponent = span_split(number->text, "e", &digits, &exponent);
    (void)span_strip_prefix(&exponent, "+");
    size_t places = span_split(digits, ".", &whole, &fraction) ? fraction.length : 0;
    double last_place =
        pow(10, (has_exponent ? (double)span_to_integer(exponent) : 0) - (double)places);
    if (number->real == 0) {
        return places > 0 ? last_place / 2 : 0;
    }
    double sixth_digit = pow(10, floor(log10(fabs(number->real))) - (DEFAULT_PRECISION - 1));
    return (places == DEFAULT_PRECISION ? last_place : fmin(last_place, sixth_digit)) / 2;
}

static uint64_t blur_of(const struct number *number, unsigned width)
{
    double error = printing_error(number);
    double size = fabs(number->real);
    return error > 0 ? float_encode(size + error, width) - float_encode(size, width) : 0;
}

static bool is_representable(const struct number *number, unsigned width)
{
    double nearest = float_decode(float_encode(number->real, width), width);
    return !isfinite(number->real) || fabs(nearest - number->real) <= printing_error(number);
}

static void add_float_pair(struct wrong_element *element, const struct mismatch *record,
                           const struct number *expected, const struct number *actual,
                           unsigned width)
{
    struct typed_pair pair = {.expected = float_encode(expected->real, width),
                              .actual = float_encode(actual->real, width),
                              .blur = blur_of(expected, width) + blur_of(actual, width),
                              .width = (uint8_t)width,
                              .is_float = true,
                              .is_reference = details_find(record->details, "ulp").length > 0 ||
                                              !is_representable(expected, width)};
    if (isnan(actual->real)) {
        uint64_t stated = number_stated_bits(record);
        if (stated != 0 && (stated > low_bits(width) || !isnan(float_decode(stated, width)))) {
            return;
        }
        pair.hidden_nan = stated == 0;
        pair.actual = stated ? stated : pair.actual;
    }
    add_pair(element, pair);
}

static void add_float_pairs(struct wrong_element *element, const struct mismatch *record,
                            const struct number *expected, const struct number *actual)
{
    if (case_has(record, "fp16", "half") && is_representable(actual, 16)) {
        add_float_pair(element, record, expected, actual, 16);
    }
    if (!case_has(record, "fp16", "fp64") && is_representable(actual, 32) &&
        !span_starts(atom_span(record->case_name), "double")) {
        add_float_pair(element, record, expected, actual, 32);
    }
    /*
     * A result that fits a float, beside a reference that does not, is mostly a float. If the two
     * are very near, it may be a double that lost its low word.
     */
    if (element->pair_count == 0 ||
        (!case_has(record, "fp16", "fp32") && actual->is_hex && !is_representable(expected, 32) &&
         fabs(actual->real - expected->real) <= fabs(expected->real) * LOSS_OF_A_LOW_WORD)) {
        add_float_pair(element, record, expected, actual, 64);
    }
}

/* A dump of bytes does not say how they group, so the word around a wrong one is tried too. */
static void add_word_pair(struct wrong_element *element, const struct vectors *vectors, size_t lane)
{
    const size_t word = sizeof(uint32_t);
    size_t first = lane - lane % word;
    struct typed_pair pair = {.width = 32};
    for (size_t index = first; index < first + word; index++) {
        if (index >= vectors->count || !vectors->expected[index].is_hex ||
            hex_digit_count(&vectors->expected[index]) != 2 ||
            vectors->actual[index].bits > UINT8_MAX) {
            return;
        }
        pair.expected |= vectors->expected[index].bits << (index - first) * 8;
        pair.actual |= vectors->actual[index].bits << (index - first) * 8;
    }
    add_pair(element, pair);
}

/* The lane that a move takes this one's value from; past the end where any value will do. */
static size_t source_lane(enum lane_move move, size_t lane, size_t count)
{
    switch (move) {
    case LANES_REVERSED:
        return count - 1 - lane;
    case LANES_SWAPPED_IN_PAIRS:
        return lane ^ 1;
    case LANES_FIRST_AND_THIRD:
        return lane % 2 == 0 ? lane ^ 2 : lane;
    case LANES_FROM_NEXT:
        return lane + 1;
    case LANES_FROM_PREVIOUS:
        return lane - 1;
    default:
        return 0;
    }
}

static bool move_fits(const struct vectors *vectors, enum lane_move move)
{
    bool moved = false;
    for (size_t lane = 0; lane < vectors->count; lane++) {
        size_t source = source_lane(move, lane, vectors->count);
        struct span actual = vectors->actual[lane].text;
        if (source < vectors->count && !span_same(actual, vectors->expected[source].text)) {
            return false;
        }
        /* Zeros turn up in a lane by themselves. */
        moved = moved || (source < vectors->count && vectors->actual[lane].real != 0 &&
                          !span_same(actual, vectors->expected[lane].text));
    }
    return moved;
}

/* Whether both vectors have the same elements: a sum of hashes does not depend on their order. */
static bool is_shuffled(const struct vectors *vectors)
{
    uint64_t balance = 0;
    for (size_t lane = 0; lane < vectors->count; lane++) {
        uint64_t expected = span_hash(vectors->expected[lane].text);
        uint64_t actual = span_hash(vectors->actual[lane].text);
        balance += expected * expected - actual * actual;
    }
    return balance == 0;
}

static uint16_t find_lane_moves(const struct vectors *vectors)
{
    unsigned moves = 0;
    for (enum lane_move move = 0; vectors->count > 1 && move < LANE_MOVE_COUNT; move++) {
        /* "Another order" is tried last, as it fits most of the other moves too. */
        if (move == LANES_SHUFFLED ? moves == 0 && is_shuffled(vectors)
                                   : move_fits(vectors, move)) {
            moves |= 1U << move;
        }
    }
    return (uint16_t)moves;
}

static bool read_vectors(const struct mismatch *record, struct vectors *vectors)
{
    struct number_reader reader = number_reader_make(record);
    vectors->count = 0;
    vectors->is_float = false;
    while (vectors->count < MOST_LANES &&
           number_reader_next(&reader, &vectors->expected[vectors->count],
                              &vectors->actual[vectors->count])) {
        const struct number *expected = &vectors->expected[vectors->count];
        const struct number *actual = &vectors->actual[vectors->count++];
        if (span_is(expected->text, "(nil)") || span_is(actual->text, "(nil)") ||
            (number_is_address(expected) && number_is_address(actual))) {
            return false;
        }
        /* %g prints a whole number as an integer, but its neighbours give it away. */
        vectors->is_float = vectors->is_float || (!expected->is_integer && !expected->is_hex) ||
                            (!actual->is_integer && !actual->is_hex);
    }
    /* Only one value of a set such as "0 or 4" is read, and it may be the wrong one. */
    return !span_contains(atom_span(record->expected), " or ");
}

static bool is_input(const struct mismatch *record, const struct number *actual)
{
    struct span rest = details_find(record->details, "input");
    struct number input;
    return number_next(&rest, &input) && input.real == actual->real && fabs(input.real) != 1 &&
           input.real != 0;
}

static double relative_error(const struct vectors *vectors, size_t lane)
{
    double expected = vectors->expected[lane].real;
    return fabs(vectors->actual[lane].real - expected) / fabs(expected);
}

/*
 * The right lanes of a float vector seldom equal the reference. So where one lane is far off, those
 * that are near count as right.
 */
static double tolerance_of(const struct vectors *vectors)
{
    for (size_t lane = 0; vectors->is_float && vectors->count > 1 && lane < vectors->count;
         lane++) {
        if (!span_same(vectors->expected[lane].text, vectors->actual[lane].text) &&
            !(relative_error(vectors, lane) <= 16 * CHANNEL_TOLERANCE)) {
            return CHANNEL_TOLERANCE;
        }
    }
    return 0;
}

static void read_element(struct wrong_element *element, const struct mismatch *record,
                         const struct vectors *vectors, size_t lane)
{
    const struct number *expected = &vectors->expected[lane];
    const struct number *actual = &vectors->actual[lane];
    element->pair_count = 0;
    element->wrong_class = wrong_class_of(record, expected, actual);
    element->is_input = is_input(record, actual);
    element->is_saturating = span_contains(atom_span(record->case_name), "_sat");
    bool is_negative_zero = span_is(expected->text, "-0") || span_is(actual->text, "-0");
    if (vectors->is_float || is_negative_zero || !expected->is_integer || !actual->is_integer) {
        add_float_pairs(element, record, expected, actual);
    } else {
        add_word_pair(element, vectors, lane);
        add_integer_pairs(element, expected, actual);
        add_pair_of_float_bits(element, record);
    }
}

bool wrong_value_read(struct wrong_value *value, const struct mismatch *record)
{
    struct vectors vectors;
    value->count = 0;
    if (record->kind != MISMATCH_VALUE || !read_vectors(record, &vectors)) {
        return false;
    }
    uint16_t lane_moves = find_lane_moves(&vectors);
    double tolerance = tolerance_of(&vectors);
    for (size_t lane = 0; lane < vectors.count && value->count < MOST_WRONG_ELEMENTS; lane++) {
        if (span_same(vectors.expected[lane].text, vectors.actual[lane].text) ||
            relative_error(&vectors, lane) < tolerance) {
            continue;
        }
        struct wrong_element *element = &value->elements[value->count];
        read_element(element, record, &vectors, lane);
        element->lane_moves = lane_moves;
        value->count += element->pair_count > 0;
    }
    return value->count > 0;
}
