/* Titles for wrong numbers, and for tuples by their first wrong element. */
#include "base/literal.h"
#include "model/details.h"
#include "model/pattern.h"

#include <float.h>
#include <math.h>

enum {
    LONGEST_NUMBER = 63,
    /* User-space pointers print with this many hex digits; data is padded to 2, 4, 8 or 16. */
    SHORTEST_ADDRESS = 9,
    LONGEST_ADDRESS = 12,
};

struct number {
    char text[LONGEST_NUMBER + 1];
    bool is_integer;
    bool is_hex;
    double real;
    uint64_t bits;
};

static bool is_punctuation(char c)
{
    return c != '\0' && strchr("(){}[], \t", c);
}

/* Takes the next element of a number or tuple. Images print hex elements without 0x. */
static bool next_element(struct span *rest, bool in_tuple, struct span *element)
{
    while (is_punctuation(span_at(*rest, 0)) && !span_starts(*rest, "(nil)")) {
        *rest = span_drop(*rest, 1);
    }
    size_t length = literal_number(*rest);
    if (length == 0 && in_tuple) {
        while (g_ascii_isxdigit(span_at(*rest, length))) {
            length++;
        }
    }
    *element = span_take(*rest, length);
    *rest = span_drop(*rest, length);
    return length > 0 && length <= LONGEST_NUMBER &&
           (rest->length == 0 || is_punctuation(rest->data[0]));
}

static struct number parse_number(struct span element)
{
    struct number number = {0};
    memcpy(number.text, element.data, element.length);
    const char *digits = number.text + (*number.text == '-' || *number.text == '+');
    bool prefixed = g_ascii_strncasecmp(digits, "0x", 2) == 0;
    digits += prefixed ? 2 : 0;
    number.is_integer =
        strspn(digits, "0123456789abcdefABCDEF") == strlen(digits) || span_is(element, "(nil)");
    number.is_hex = prefixed || strspn(digits, "0123456789") != strlen(digits) ||
                    (digits[0] == '0' && digits[1] != '\0');
    number.real = g_ascii_strtod(number.text, NULL);
    if (strchr(number.text, '#')) { /* old MSVC: 1.#INF00, -1.#IND00 */
        number.real *= strstr(number.text, "#INF") ? (double)INFINITY : (double)NAN;
    }
    number.bits = g_ascii_strtoull(number.text, NULL, number.is_hex ? 16 : 10);
    return number;
}

static bool is_address(const struct number *number)
{
    size_t digits = strlen(number->text) - 2;
    return strcmp(number->text, "(nil)") == 0 ||
           (number->is_integer && g_str_has_prefix(number->text, "0x") &&
            digits >= SHORTEST_ADDRESS && digits <= LONGEST_ADDRESS);
}

static const char *describe_integers(const struct number *expected, const struct number *actual)
{
    uint64_t flipped = expected->bits ^ actual->bits;
    if (actual->bits == 0) {
        return "zero instead of a value";
    }
    if (!expected->is_hex && actual->bits == 0 - expected->bits) {
        return *expected->text == '-' ? "sign lost" : "sign flipped";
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
    struct span element;
    double largest = -1;
    while (next_element(&rest, false, &element)) {
        largest = fmax(largest, fabs(parse_number(element).real));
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
    *comparison = PATTERN_MAGNITUDE;
    if (is_address(expected) || is_address(actual)) {
        *comparison = PATTERN_ADDRESS;
        return "wrong pointer";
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
    struct span expected_rest = atom_span(mismatch->expected);
    struct span actual_rest = atom_span(mismatch->actual);
    bool in_tuple = strpbrk(mismatch->expected->text, ", ") != NULL;
    struct span expected;
    struct span actual;
    while (next_element(&expected_rest, in_tuple, &expected) &&
           next_element(&actual_rest, in_tuple, &actual)) {
        if (!span_same(expected, actual)) {
            struct number wanted = parse_number(expected);
            struct number got = parse_number(actual);
            g_string_append(title, describe_pair(mismatch, &wanted, &got, comparison));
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
