/* The bytes and pairs of bytes that a line holds. A few look-ups in it rule out most templates. */
#ifndef CTSDIFF_RULES_SIGNATURE_H
#define CTSDIFF_RULES_SIGNATURE_H

#include "base/span.h"

enum {
    SIGNATURE_PAIR_SLOTS = 32 * 32,
    SIGNATURE_SLOTS = SIGNATURE_PAIR_SLOTS + 256,
};

struct signature {
    bool holds[SIGNATURE_SLOTS];
};

/* A byte modulo 32 is the same in either letter case. */
static inline uint16_t signature_pair_slot(char first, char second)
{
    return (uint16_t)((first & 31) << 5 | (second & 31));
}

/* For bytes that are not letters. */
static inline uint16_t signature_byte_slot(char byte)
{
    return (uint16_t)(SIGNATURE_PAIR_SLOTS + (unsigned char)byte);
}

static inline void signature_take(struct signature *signature, struct span line)
{
    memset(signature, 0, sizeof *signature);
    const unsigned char *bytes = (const unsigned char *)line.data;
    size_t row = 0;
#pragma GCC unroll 4
    for (size_t at = 0; at < line.length; at++) {
        size_t byte = bytes[at];
        signature->holds[SIGNATURE_PAIR_SLOTS + byte] = true;
        signature->holds[row + byte % 32] = true;
        row = byte % 32 * 32;
    }
}

#endif
