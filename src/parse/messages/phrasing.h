/* Finds the expected and the actual value in a sentence, from the words that name them. */
#ifndef CTSDIFF_PARSE_MESSAGES_PHRASING_H
#define CTSDIFF_PARSE_MESSAGES_PHRASING_H

#include "parse/messages/groups.h"

struct value_pair {
    struct span expected; /* both point into the text */
    struct span actual;
    uint32_t rule; /* the newest of the rules that found them */
};

/*
 * False if the line has no pair, or does not say which value is which. `label_offset` is that of
 * any word that names an expected value.
 */
bool phrasing_find(const struct message_rules *rules, struct span text, size_t label_offset,
                   struct value_pair *pair);

#endif
