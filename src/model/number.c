#include "model/number.h"

#include "base/literal.h"

#include <float.h>
#include <math.h>

enum {
    LONGEST_NUMBER = 63,
    /* User-space pointers print with this many hex digits; data is padded to 2, 4, 8 or 16. */
    SHORTEST_ADDRESS = 9,
    LONGEST_ADDRESS = 12,
    HALF_FRACTION_BITS = 10,
    HALF_BIAS = 15,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_SIGN = 0x8000,
};

static inline bool is_punctuation(char c)
{
    return c == ',' || is_blank(c) || c == '(' || c == ')' || c == '{' || c == '}' || c == '[' ||
           c == ']';
}

static struct span next_element(struct span *rest)
{
    while (is_punctuation(span_at(*rest, 0)) && !span_starts(*rest, "(nil)")) {
        *rest = span_drop(*rest, 1);
    }
    size_t length = span_at(*rest, 0) == '(' ? strlen("(nil)") : 0;
    while (length < rest->length && !is_punctuation(rest->data[length])) {
        length++;
    }
    if (span_starts(span_drop(*rest, length), "(ind)")) { /* MSVC's default NaN */
        length += strlen("(ind)");
    }
    struct span element = span_take(*rest, length);
    *rest = span_drop(*rest, length);
    return element;
}

static bool read_integer(struct span digits, unsigned base, uint64_t *bits)
{
    *bits = 0;
    for (size_t index = 0; index < digits.length; index++) {
        char c = digits.data[index];
        if (base == 10 ? !is_digit(c) : !is_hexadecimal(c)) {
            return false;
        }
        *bits = *bits * base + (unsigned)(is_digit(c) ? c - '0' : (c | ' ') - 'a' + 10);
    }
    return digits.length > 0 && digits.length <= (base == 10 ? 20U : 16U);
}

/* `text` is part of an atom, so strtod() finds an end to it. */
static bool read_number(struct span text, bool bare_hex, struct number *number)
{
    *number = (struct number){.text = text, .is_integer = true};
    struct span digits = text;
    bool negative = span_strip_prefix(&digits, "-");
    (void)span_strip_prefix(&digits, "+");
    number->is_hex =
        span_strip_prefix(&digits, "0x") || span_strip_prefix(&digits, "0X") || bare_hex;
    if (read_integer(digits, number->is_hex ? 16 : 10, &number->bits)) {
        number->real = negative ? -(double)number->bits : (double)number->bits;
        number->bits = negative ? 0 - number->bits : number->bits;
        return true;
    }
    number->bits = 0;
    if (span_is(text, "(nil)")) {
        return true;
    }
    if (text.length == 0 || text.length > LONGEST_NUMBER || literal_number(text) != text.length) {
        return false;
    }
    number->is_integer = false;
    number->real = g_ascii_strtod(text.data, NULL);
    if (memchr(text.data, '#', text.length)) { /* old MSVC: 1.#INF00, -1.#IND00 */
        number->real =
            copysign(span_contains(text, "#INF") ? (double)INFINITY : (double)NAN, number->real);
    }
    return true;
}

bool number_next(struct span *rest, struct number *number)
{
    return read_number(next_element(rest), false, number);
}

/* One element with a letter or a leading zero shows that all of them are hex. */
static bool shows_bare_hex(struct span rest)
{
    if (span_at(rest, 0) != '0' && span_digits(rest).length == rest.length) {
        return false; /* the usual value: one decimal number */
    }
    bool in_tuple = false;
    bool has_short_word = false;
    while (rest.length > 0) {
        struct span element = next_element(&rest);
        size_t decimal = span_digits(element).length;
        uint64_t bits = 0;
        in_tuple = in_tuple || rest.length > 0;
        if (decimal == element.length) {
            if (decimal > 1 && element.data[0] == '0') {
                return true;
            }
        } else if (read_integer(element, 16, &bits)) {
            if (literal_number(element) == element.length) {
                return true;
            }
            has_short_word = true;
        }
    }
    return in_tuple && has_short_word;
}

/* A dump of one byte has no neighbours to show that it is hex, but its heading says so. */
static bool is_dumped_byte(const struct mismatch *mismatch)
{
    return mismatch->expected->length == 2 && span_contains(atom_span(mismatch->text), "hex dump");
}

struct number_reader number_reader_make(const struct mismatch *mismatch)
{
    struct number_reader reader = {atom_span(mismatch->expected), atom_span(mismatch->actual),
                                   false};
    /* Image reads print integer pixels in hex, even those that have no letter in them. */
    reader.bare_hex = shows_bare_hex(reader.expected) || shows_bare_hex(reader.actual) ||
                      is_dumped_byte(mismatch) ||
                      (span_starts(reader.expected, "(") &&
                       span_contains(atom_span(mismatch->case_name), "int results"));
    return reader;
}

bool number_reader_next(struct number_reader *reader, struct number *expected,
                        struct number *actual)
{
    return read_number(next_element(&reader->expected), reader->bare_hex, expected) &&
           read_number(next_element(&reader->actual), reader->bare_hex, actual);
}

bool number_is_address(const struct number *number)
{
    size_t digits = number->text.length - strlen("0x");
    return span_is(number->text, "(nil)") ||
           (number->is_integer && span_starts(number->text, "0x") && digits >= SHORTEST_ADDRESS &&
            digits <= LONGEST_ADDRESS);
}

uint64_t number_stated_bits(const struct mismatch *mismatch)
{
    struct span text = atom_span(mismatch->text);
    size_t at = span_find_last(text, mismatch->actual->text);
    if (at == SPAN_NOT_FOUND) {
        return 0;
    }
    struct span rest = span_trim_start(span_drop(text, at + mismatch->actual->length));
    struct number bits;
    if (!span_strip_prefix(&rest, "(half") && !span_starts(rest, "(0x")) {
        return 0;
    }
    return number_next(&rest, &bits) && bits.is_integer ? bits.bits : 0;
}

unsigned float_fraction_bits(unsigned width)
{
    if (width == 16) {
        return HALF_FRACTION_BITS;
    }
    return width == 32 ? FLT_MANT_DIG - 1 : DBL_MANT_DIG - 1;
}

static uint64_t half_encode(double value)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value)) {
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    }
    int exponent = fabs(value) < ldexp(1, 1 - HALF_BIAS) ? 1 - HALF_BIAS : ilogb(value);
    /* The leading 1 of a normal number carries into the exponent. */
    uint64_t bits = ((uint64_t)(exponent + HALF_BIAS - 1) << HALF_FRACTION_BITS) +
                    (uint64_t)nearbyint(ldexp(fabs(value), HALF_FRACTION_BITS - exponent));
    return sign | MIN(bits, HALF_INFINITY);
}

static double half_decode(uint64_t bits)
{
    int exponent = (int)((bits & HALF_INFINITY) >> HALF_FRACTION_BITS);
    uint64_t fraction = bits & low_bits(HALF_FRACTION_BITS);
    double size = fraction ? (double)NAN : (double)INFINITY;
    if ((bits & HALF_INFINITY) != HALF_INFINITY) {
        fraction |= exponent > 0 ? 1U << HALF_FRACTION_BITS : 0;
        size = ldexp((double)fraction, MAX(exponent, 1) - HALF_BIAS - HALF_FRACTION_BITS);
    }
    return copysign(size, bits & HALF_SIGN ? -1 : 1);
}

union single_bits {
    float value;
    uint32_t bits;
};

union double_bits {
    double value;
    uint64_t bits;
};

uint64_t float_encode(double value, unsigned width)
{
    if (width == 16) {
        return half_encode(value);
    }
    return width == 32 ? (union single_bits){.value = (float)value}.bits
                       : (union double_bits){.value = value}.bits;
}

double float_decode(uint64_t bits, unsigned width)
{
    if (width == 16) {
        return half_decode(bits);
    }
    return width == 32 ? (double)(union single_bits){.bits = (uint32_t)bits}.value
                       : (union double_bits){.bits = bits}.value;
}
