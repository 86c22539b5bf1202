/* Gathers the running test's lines that no rule read; see model/unread.h. */
#ifndef CTSDIFF_PARSE_MESSAGES_LEFTOVERS_H
#define CTSDIFF_PARSE_MESSAGES_LEFTOVERS_H

#include "model/unread.h"

struct leftovers {
    GString *texts;      /* of the first line of each shape */
    GHashTable *numbers; /* from a shape to 1 + its index in `shapes`; 0 if it is not kept */
    ARRAY(struct leftover {
        size_t start; /* in `texts` */
        size_t length;
        uint64_t line;
        uint64_t count;
    }) shapes;
    uint32_t sum;
};

void leftovers_init(struct leftovers *leftovers);
void leftovers_release(struct leftovers *leftovers);
void leftovers_add(struct leftovers *leftovers, struct span text, uint64_t line);
void leftovers_clear(struct leftovers *leftovers);

/* Sets the test's `unread` and `unread_lines`. */
void leftovers_give(const struct leftovers *leftovers, struct test *test, struct pool *pool);

#endif
