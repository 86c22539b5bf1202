/*
 * A test's own lines on their way to parse/messages. Most tests pass, and keep nothing of what they
 * print, so the lines are held until the verdict and then dropped after a single scan.
 */
#ifndef CTSDIFF_PARSE_HARNESS_HELD_LINES_H
#define CTSDIFF_PARSE_HARNESS_HELD_LINES_H

#include "input/transcript.h"
#include "parse/messages/messages.h"

enum {
    HELD_LINES_MOST_BYTES = 128 << 10
};

struct held_lines {
    struct messages messages;
    struct transcript copies;
    bool may_hold; /* set by the owner; otherwise each line is read at once */
    bool has_read; /* some lines of this test were read, so the rest must be */
    uint64_t line; /* the number of the line that was read last */
};

void held_lines_init(struct held_lines *held, struct parse_context *context);
void held_lines_release(struct held_lines *held);

/* Reads what is held. */
void held_lines_read(struct held_lines *held);

static inline void held_lines_add(struct held_lines *held, const struct line *line)
{
    transcript_add(&held->copies, line->raw, line->number, 0);
    if (!held->may_hold || held->copies.text->len > HELD_LINES_MOST_BYTES) {
        held_lines_read(held);
    }
}

/* Drops what is held, unless a test that does not fail would keep some of it. */
void held_lines_skip(struct held_lines *held);

/* Reads what is held, and ends the excerpt with a line that is no message, such as the verdict. */
void held_lines_quote(struct held_lines *held, const struct line *line);

/* A verdict ends any message of several lines. */
void held_lines_mark_verdict(struct held_lines *held);

/* Reads what is held, and readies the messages for the next test. */
void held_lines_end_test(struct held_lines *held);

#endif
