/* The literals that the CTS prints. Each function gives the length of one at the start, or 0. */
#ifndef CTSDIFF_BASE_LITERAL_H
#define CTSDIFF_BASE_LITERAL_H

#include "base/span.h"

/* Decimal, hex with or without 0x, a hex float, nan, inf or (nil), with an optional sign. */
size_t literal_number(struct span text);

/* A word of hex digits alone, however short. Only its place can tell that it is a number. */
size_t literal_hex_word(struct span text);

/* An OpenCL C scalar or vector type: int, uchar4, double16. */
size_t literal_type(struct span text);

/* A number, a CL_ name, a quoted string, or a tuple, list or choice of those. */
size_t literal_value(struct span text);

/* `value` without the round brackets or quotes around a single item. */
struct span literal_unwrap(struct span value);

/* True for most words, whose first two bytes show that no number or value starts there. */
static inline bool literal_ruled_out(struct span text)
{
    char first = fold_case(span_at(text, 0));
    char second = span_at(text, 1);
    bool may_be_name = first == 'n' || first == 'i' || second == 'L'; /* NaN, inf, CL_ */
    return first >= 'a' && first <= 'z' && !may_be_name &&
           !(is_hexadecimal(first) && is_hexadecimal(second));
}

#endif
