/*
 * Tells in a few table look-ups which of up to 16 classes a line may belong to, going by how it
 * starts. It never misses a class, but may name one too many, so the caller must still check.
 */
#ifndef CTSDIFF_BASE_PREFIX_FILTER_H
#define CTSDIFF_BASE_PREFIX_FILTER_H

#include "base/span.h"

enum {
    PREFIX_FILTER_WIDTH = 7
};

/* All zeros is a filter with no classes. */
struct prefix_filter {
    uint16_t classes[PREFIX_FILTER_WIDTH][256]; /* by position and byte */
};

/* `prefixes` are separated by "|". In them, "#" stands for any digit. */
void prefix_filter_add(struct prefix_filter *filter, unsigned class_index, const char *prefixes);

/* One bit per class. */
static inline uint32_t prefix_filter_match(const struct prefix_filter *filter, struct span text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    uint32_t classes = UINT16_MAX;
    if (text.length >= PREFIX_FILTER_WIDTH) {
#pragma GCC unroll 8
        for (size_t position = 0; position < PREFIX_FILTER_WIDTH; position++) {
            classes &= filter->classes[position][bytes[position]];
        }
        return classes;
    }
    for (size_t position = 0; position <= text.length; position++) {
        classes &= filter->classes[position][(unsigned char)span_at(text, position)];
    }
    return classes;
}

#endif
