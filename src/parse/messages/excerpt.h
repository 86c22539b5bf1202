/* Keeps the running test's latest lines, and those around its first mismatch. */
#ifndef CTSDIFF_PARSE_MESSAGES_EXCERPT_H
#define CTSDIFF_PARSE_MESSAGES_EXCERPT_H

#include "input/event.h"
#include "model/test.h"

enum {
    EXCERPT_LINES = 16, /* a power of two, for a quick remainder */
    EXCERPT_WIDTH = 240,
};

struct kept_line {
    uint64_t number;
    size_t length;
    char text[EXCERPT_WIDTH];
};

/* All zeros is one with no lines. */
struct excerpt {
    struct kept_line latest[EXCERPT_LINES];
    size_t count;
    uint64_t mismatch_line; /* 0 until there is one */
    struct kept_line around[EXCERPT_LINES];
    size_t around_count; /* 0 until the lines after the mismatch have passed */
};

static inline void kept_line_set(struct kept_line *kept, struct span text, uint64_t number)
{
    kept->number = number;
    kept->length = MIN(text.length, EXCERPT_WIDTH);
    memmove(kept->text, text.data, kept->length);
}

void excerpt_note_line(struct excerpt *excerpt, const struct line *line);
void excerpt_note_mismatch(struct excerpt *excerpt, uint64_t line);
void excerpt_clear(struct excerpt *excerpt);

/* Gives a test the lines around its first mismatch, or its last if it has none or crashed. */
void excerpt_give(struct excerpt *excerpt, struct test *test, struct pool *pool);

#endif
