/* Titles for wrong numbers, and for tuples by their first wrong element. */
#include "base/literal.h"
#include "model/details.h"
#include "model/number.h"
#include "model/pattern.h"

#include <float.h>
#include <math.h>

static const char *describe_integers(const struct number *expected, const struct number *actual)
{
    uint64_t flipped = expected->bits ^ actual->bits;
    if (actual->bits == 0) {
        return "zero instead of a value";
    }
    if (!expected->is_hex && actual->bits == 0 - expected->bits) {
        return expected->real < 0 ? "sign lost" : "sign flipped";
    }
    if (actual->bits - expected->bits == 1 || expected->bits - actual->bits == 1) {
        return "off by one";
    }
    return flipped != 0 && (flipped & (flipped - 1)) == 0 ? "one bit flipped" : "wrong integer";
}

static const char *describe_non_finite(double expected, double actual)
{
    if (isnan(actual)) {
        if (isnan(expected)) {
            return "another NaN";
        }
        return isinf(expected) ? "NaN instead of infinity" : "NaN instead of a number";
    }
    if (isnan(expected)) {
        return isinf(actual) ? "infinity instead of NaN" : "a number instead of NaN";
    }
    if (isinf(expected)) {
        return isinf(actual) ? "wrong sign of infinity" : "a number instead of infinity";
    }
    return "infinity instead of a number";
}

static bool is_subnormal(const struct mismatch *mismatch, double value)
{
    const double smallest_half = 0x1p-14;
    return fabs(value) <
           (span_starts(atom_span(mismatch->case_name), "fp16") ? smallest_half : (double)FLT_MIN);
}

/* NULL if the two differ only in magnitude. */
static const char *describe_special(const struct mismatch *mismatch, double expected, double actual)
{
    if (!isfinite(expected) || !isfinite(actual)) {
        return describe_non_finite(expected, actual);
    }
    if (actual == 0) {
        if (expected == 0) {
            return "wrong sign of zero";
        }
        return is_subnormal(mismatch, expected) ? "flushed to zero" : "zero instead of a number";
    }
    if (expected == 0) {
        return is_subnormal(mismatch, actual) ? "subnormal instead of zero"
                                              : "a number instead of zero";
    }
    if (actual == -expected) {
        return expected < 0 ? "sign lost" : "sign flipped";
    }
    return NULL;
}

/* The largest figure in the "ulp" detail, or -1 if the log gave none. */
static double stated_ulp(const struct mismatch *mismatch)
{
    struct span rest = details_find(mismatch->details, "ulp");
    struct number ulp;
    double largest = -1;
    while (number_next(&rest, &ulp)) {
        largest = fmax(largest, fabs(ulp.real));
    }
    return largest;
}

static const char *describe_distance(const struct mismatch *mismatch, double expected,
                                     double actual)
{
    static const struct band {
        double below;
        const char *title;
    } ulp_bands[] = {{4, "off by under 4 ulp"},
                     {16, "off by 4 to 16 ulp"},
                     {1024, "off by 16 to 1024 ulp"},
                     {65536, "off by 1024 to 65536 ulp"}},
      relative_bands[] = {{1e-6, "off by under one part in a million"}, {1e-2, "off by under 1%"}};
    double ulp = stated_ulp(mismatch);
    if (ulp >= 0) {
        TABLE_EACH(const struct band, band, ulp_bands) {
            if (ulp < band->below) {
                return band->title;
            }
        }
        return "off by 65536 ulp or more";
    }
    TABLE_EACH(const struct band, band, relative_bands) {
        if (fabs(actual - expected) < band->below * fabs(expected)) {
            return band->title;
        }
    }
    return "off by 1% or more";
}

/* Whether the actual value is the pattern that the CTS put in the buffer before the kernel ran. */
static bool is_unwritten(const struct mismatch *mismatch, const struct number *actual)
{
    if (actual->is_integer) {
        int64_t value = (int64_t)actual->bits;
        return bits_are_fill(actual->bits, 64) ||
               (value >= INT32_MIN && value <= UINT32_MAX && bits_are_fill((uint32_t)value, 32)) ||
               (value >= INT16_MIN && value <= UINT16_MAX && bits_are_fill((uint16_t)value, 16));
    }
    unsigned width = span_starts(atom_span(mismatch->case_name), "fp16") ? 16 : 32;
    if (isnan(actual->real)) {
        uint64_t stated = number_stated_bits(mismatch);
        return bits_are_fill(stated, stated > UINT32_MAX ? 64 : width);
    }
    return bits_are_fill(float_encode(actual->real, width), width) ||
           bits_are_fill(float_encode(actual->real, 64), 64);
}

static const char *describe_pair(const struct mismatch *mismatch, const struct number *expected,
                                 const struct number *actual, enum pattern_class *comparison)
{
    *comparison = PATTERN_MAGNITUDE;
    if (number_is_address(expected) || number_is_address(actual)) {
        *comparison = PATTERN_ADDRESS;
        return "wrong pointer";
    }
    if (is_unwritten(mismatch, actual)) {
        *comparison = PATTERN_EXACT;
        return "never written";
    }
    bool signed_zeros = expected->real == 0 && actual->real == 0 &&
                        signbit(expected->real) != signbit(actual->real);
    if (expected->is_integer && actual->is_integer && !signed_zeros) {
        return describe_integers(expected, actual);
    }
    const char *special = describe_special(mismatch, expected->real, actual->real);
    if (special) {
        *comparison = PATTERN_EXACT;
        return special;
    }
    return describe_distance(mismatch, expected->real, actual->real);
}

bool pattern_describe_numbers(const struct mismatch *mismatch, GString *title,
                              enum pattern_class *comparison)
{
    struct number_reader reader = number_reader_make(mismatch);
    struct number expected;
    struct number actual;
    while (number_reader_next(&reader, &expected, &actual)) {
        if (!span_same(expected.text, actual.text)) {
            span_append(title, span_of(describe_pair(mismatch, &expected, &actual, comparison)));
            return true;
        }
    }
    /* Against a bound or a set ("non-zero", "0 or 4"), the title must not depend on the number. */
    struct span got = atom_span(mismatch->actual);
    if (got.length == 0 || literal_number(got) != got.length ||
        atom_is(mismatch->field, "output") || atom_same(mismatch->expected, mismatch->actual) ||
        span_starts(atom_span(mismatch->expected), "CL_") || is_blank(*mismatch->expected->text)) {
        return false;
    }
    *comparison = PATTERN_MAGNITUDE;
    g_string_append(title, "wrong value");
    return true;
}
