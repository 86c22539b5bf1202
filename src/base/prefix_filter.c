#include "base/prefix_filter.h"

static void allow(uint16_t *classes, uint16_t bit, unsigned char first, unsigned char last)
{
    for (unsigned byte = first; byte <= last; byte++) {
        classes[byte] |= bit;
    }
}

void prefix_filter_add(struct prefix_filter *filter, unsigned class_index, const char *prefixes)
{
    uint16_t bit = (uint16_t)(1U << class_index);
    size_t shortest = PREFIX_FILTER_WIDTH;
    for (const char *prefix = prefixes; *prefix;) {
        size_t length = strcspn(prefix, "|");
        for (size_t position = 0; position < MIN(length, PREFIX_FILTER_WIDTH); position++) {
            unsigned char byte = (unsigned char)prefix[position];
            allow(filter->classes[position], bit, byte == '#' ? '0' : byte,
                  byte == '#' ? '9' : byte);
        }
        shortest = MIN(shortest, length);
        prefix += length + (prefix[length] == '|');
    }
    for (size_t position = shortest; position < PREFIX_FILTER_WIDTH; position++) {
        allow(filter->classes[position], bit, 0, UINT8_MAX);
    }
}
