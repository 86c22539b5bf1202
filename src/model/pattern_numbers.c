/* Titles for wrong numbers, and for tuples by their first wrong element. */
#include "base/literal.h"
#include "model/details.h"
#include "model/pattern.h"
#include "model/wrong_class.h"

#include <math.h>

static const char *describe_integers(const struct number *expected, const struct number *actual)
{
    uint64_t flipped = expected->bits ^ actual->bits;
    if (actual->bits - expected->bits == 1 || expected->bits - actual->bits == 1) {
        return "off by one";
    }
    return flipped != 0 && (flipped & (flipped - 1)) == 0 ? "one bit flipped" : "wrong integer";
}

static const char *describe_sign(double expected)
{
    if (expected == 0) {
        return "wrong sign of zero";
    }
    if (isinf(expected)) {
        return "wrong sign of infinity";
    }
    return expected < 0 ? "sign lost" : "sign flipped";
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

static const char *describe_pair(const struct mismatch *mismatch, const struct number *expected,
                                 const struct number *actual, enum pattern_class *comparison)
{
    static const char *const titles[] = {[WRONG_UNWRITTEN] = "never written",
                                         [WRONG_FLUSHED] = "flushed to zero",
                                         [WRONG_UNFLUSHED] = "subnormal instead of zero",
                                         [WRONG_NOT_ZERO] = "a number instead of zero",
                                         [WRONG_OTHER_NAN] = "another NaN",
                                         [WRONG_INFINITE] = "infinity instead of a number",
                                         [WRONG_NOT_INFINITE] = "a number instead of infinity"};
    enum wrong_class wrong = wrong_class_of(mismatch, expected, actual);
    bool are_integers = expected->is_integer && actual->is_integer;
    *comparison = PATTERN_EXACT;
    switch (wrong) {
    case WRONG_POINTER:
        *comparison = PATTERN_ADDRESS;
        return "wrong pointer";
    case WRONG_AMOUNT:
        *comparison = PATTERN_MAGNITUDE;
        return are_integers ? describe_integers(expected, actual)
                            : describe_distance(mismatch, expected->real, actual->real);
    case WRONG_ZERO:
        *comparison = are_integers ? PATTERN_MAGNITUDE : PATTERN_EXACT;
        return are_integers ? "zero instead of a value" : "zero instead of a number";
    case WRONG_SIGN:
        *comparison = are_integers && expected->bits != 0 ? PATTERN_MAGNITUDE : PATTERN_EXACT;
        return describe_sign(expected->real);
    case WRONG_NAN:
        return isinf(expected->real) ? "NaN instead of infinity" : "NaN instead of a number";
    case WRONG_NOT_NAN:
        return isinf(actual->real) ? "infinity instead of NaN" : "a number instead of NaN";
    default:
        return titles[wrong];
    }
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
