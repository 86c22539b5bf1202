#include "model/wrong_class.h"

#include <float.h>
#include <math.h>

enum {
    CHANNELS = 4,
    LEAST_PIXEL_DIGITS = 8, /* a smaller pixel is all ones too often to tell anything */
};

/* 16, 32 or 64 if the mismatch's case names one precision, and else 0. */
static unsigned mismatch_precision(const struct mismatch *mismatch)
{
    struct span name = atom_span(mismatch->case_name);
    if (span_starts(name, "fp16") || span_starts(name, "half")) {
        return 16;
    }
    if (span_starts(name, "fp64") || span_starts(name, "double")) {
        return 64;
    }
    return span_starts(name, "fp32") ? 32 : 0;
}

static bool is_subnormal(const struct mismatch *mismatch, double value)
{
    double size = fabs(value);
    switch (mismatch_precision(mismatch)) {
    case 16:
        return size < 0x1p-14;
    case 32:
        return size < (double)FLT_MIN;
    case 64:
        return size < DBL_MIN;
    default:
        return size < DBL_MIN || (size < (double)FLT_MIN && size >= (double)FLT_TRUE_MIN);
    }
}

/* Whether these are `width` bits of a pattern that the CTS fills its output buffers with. */
static bool bits_are_fill(uint64_t bits, unsigned width)
{
    static const uint32_t fills[] = {
        0xffffdead, /* math, conversions */
        0xacdcacdc, /* math in fp16 */
        0xdeaddead, /* half, workgroups, commonfns, buffers */
        0x7fffdead, /* half loads */
        0xdeadbeef, /* integer_ops, buffers, basic, device_execution */
        0xbaadfeed, /* compiler */
    };
    uint64_t mask = low_bits(width);
    /* A short may hold the upper half of a fill, but 0x7fff and 0xffff are common results. */
    bool may_be_upper_half = width == 16 && (bits & 0x7fff) != 0x7fff;
#pragma GCC unroll 8
    TABLE_EACH(const uint32_t, fill, fills) {
        uint64_t twice = (uint64_t)*fill << 32 | *fill;
        if (bits == (twice & mask) || (may_be_upper_half && bits == *fill >> 16)) {
            return true;
        }
    }
    return false;
}

static bool is_fill_pattern(const struct mismatch *mismatch, const struct number *actual)
{
    if (actual->is_integer) {
        int64_t value = (int64_t)actual->bits;
        return bits_are_fill(actual->bits, 64) ||
               (value >= INT32_MIN && value <= UINT32_MAX && bits_are_fill((uint32_t)value, 32)) ||
               (value >= INT16_MIN && value <= UINT16_MAX && bits_are_fill((uint16_t)value, 16));
    }
    unsigned width = mismatch_precision(mismatch) == 16 ? 16 : 32;
    if (isnan(actual->real)) {
        uint64_t stated = number_stated_bits(mismatch);
        return bits_are_fill(stated, stated > UINT32_MAX ? 64 : width);
    }
    return bits_are_fill(float_encode(actual->real, width), width) ||
           bits_are_fill(float_encode(actual->real, 64), 64);
}

/* How many hex digits of ones a channel shows; 0 if it is anything else. */
static size_t digits_of_ones(const struct number *channel)
{
    if (isnan(channel->real)) {
        return signbit(channel->real) ? LEAST_PIXEL_DIGITS / CHANNELS : 0;
    }
    struct span digits = channel->text;
    (void)span_strip_prefix(&digits, "0x");
    bool is_ones = channel->is_hex && channel->bits == low_bits(4 * (unsigned)digits.length);
    return is_ones && digits.length % 2 == 0 ? digits.length : 0;
}

/*
 * The image suites fill their results with 0xff bytes, which a float prints as -nan. Only a whole
 * pixel counts, and not one that write_image may have saturated.
 */
static bool is_image_fill(const struct mismatch *mismatch, const struct number *actual)
{
    struct span name = atom_span(mismatch->case_name);
    if (digits_of_ones(actual) == 0 || !span_contains(name, "[CL_") ||
        span_contains(name, "write_image")) {
        return false;
    }
    struct number_reader reader = number_reader_make(mismatch);
    struct number wanted;
    struct number channel;
    size_t digits = 0;
    while (number_reader_next(&reader, &wanted, &channel)) {
        if (digits_of_ones(&channel) == 0) {
            return false;
        }
        digits += digits_of_ones(&channel);
    }
    return digits >= LEAST_PIXEL_DIGITS;
}

static enum wrong_class class_of_non_finite(double expected, double actual)
{
    if (isnan(actual)) {
        return isnan(expected) ? WRONG_OTHER_NAN : WRONG_NAN;
    }
    if (isnan(expected)) {
        return WRONG_NOT_NAN;
    }
    if (isinf(expected)) {
        return isinf(actual) ? WRONG_SIGN : WRONG_NOT_INFINITE;
    }
    return WRONG_INFINITE;
}

static enum wrong_class class_of_floats(const struct mismatch *mismatch, double expected,
                                        double actual)
{
    if (!isfinite(expected) || !isfinite(actual)) {
        return class_of_non_finite(expected, actual);
    }
    if (fabs(actual) == fabs(expected)) {
        return !signbit(actual) != !signbit(expected) ? WRONG_SIGN : WRONG_AMOUNT;
    }
    if (actual == 0) {
        return is_subnormal(mismatch, expected) ? WRONG_FLUSHED : WRONG_ZERO;
    }
    if (expected == 0) {
        return is_subnormal(mismatch, actual) ? WRONG_UNFLUSHED : WRONG_NOT_ZERO;
    }
    return WRONG_AMOUNT;
}

enum wrong_class wrong_class_of(const struct mismatch *mismatch, const struct number *expected,
                                const struct number *actual)
{
    if (number_is_address(expected) || number_is_address(actual)) {
        return WRONG_POINTER;
    }
    if (is_fill_pattern(mismatch, actual) || is_image_fill(mismatch, actual)) {
        return WRONG_UNWRITTEN;
    }
    bool are_zeros = expected->real == 0 && actual->real == 0; /* %g prints -0 as an integer */
    if (!expected->is_integer || !actual->is_integer || are_zeros) {
        return class_of_floats(mismatch, expected->real, actual->real);
    }
    if (actual->bits == 0) {
        return WRONG_ZERO;
    }
    return !expected->is_hex && actual->bits == 0 - expected->bits ? WRONG_SIGN : WRONG_AMOUNT;
}
