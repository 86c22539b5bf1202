/* Reads a mismatch's two values as numbers, element by element, however a suite prints them. */
#ifndef CTSDIFF_MODEL_NUMBER_H
#define CTSDIFF_MODEL_NUMBER_H

#include "model/test.h"

struct number {
    struct span text;
    bool is_integer;
    bool is_hex;
    uint64_t bits; /* of an integer; a negative one has all 64 */
    double real;
};

struct number_reader {
    struct span expected; /* what is left of each */
    struct span actual;
    bool bare_hex; /* integers are hex without 0x */
};

struct number_reader number_reader_make(const struct mismatch *mismatch);

/* False at the end of either value, or at something that is no number. */
bool number_reader_next(struct number_reader *reader, struct number *expected,
                        struct number *actual);

/* The first number in a text such as "{0.5, 1}" or "0x1p+0 (0x3c00)", moved out of `rest`. */
bool number_next(struct span *rest, struct number *number);

/* User-space pointers, which differ in every run. */
bool number_is_address(const struct number *number);

/* The bits that the line gives after the actual value: "vs. -nan (0xffffdead)". 0 if none. */
uint64_t number_stated_bits(const struct mismatch *mismatch);

/* Floating point of 16, 32 or 64 bits. Encoding rounds to nearest. */
uint64_t float_encode(double value, unsigned width);
double float_decode(uint64_t bits, unsigned width);
unsigned float_fraction_bits(unsigned width);

static inline uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline int64_t sign_extend(uint64_t bits, unsigned width)
{
    uint64_t sign = UINT64_C(1) << (width - 1);
    return (int64_t)(((bits & low_bits(width)) ^ sign) - sign);
}

#endif
