/* Gathers the running test's lines that no rule read; see model/unread.h. */
#ifndef CTSDIFF_PARSE_MESSAGES_UNREAD_LINES_H
#define CTSDIFF_PARSE_MESSAGES_UNREAD_LINES_H

#include "model/unread.h"

struct unread_lines {
    GString *texts;      /* of the first line of each shape */
    GHashTable *numbers; /* from a shape to 1 + its index in `shapes`; 0 if it is not kept */
    ARRAY(struct unread_sample {
        size_t start; /* in `texts` */
        size_t length;
        uint64_t line;
        uint64_t count;
    }) shapes;
    uint32_t sum;
};

void unread_lines_init(struct unread_lines *unread_lines);
void unread_lines_release(struct unread_lines *unread_lines);
void unread_lines_add(struct unread_lines *unread_lines, struct span text, uint64_t line);
void unread_lines_clear(struct unread_lines *unread_lines);

/* Sets the test's `unread` and `unread_lines`. */
void unread_lines_give(const struct unread_lines *unread_lines, struct test *test,
                       struct pool *pool);

#endif
