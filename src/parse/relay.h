/*
 * Passes a test's own lines on to the message families. Most tests pass, and keep nothing of what
 * they print; so the lines can be held until the verdict, and then dropped after a single scan.
 */
#ifndef CTSDIFF_PARSE_RELAY_H
#define CTSDIFF_PARSE_RELAY_H

#include "parse/messages/messages.h"
#include "parse/transcript.h"

enum {
    MOST_HELD_BYTES = 128 << 10
};

struct relay {
    struct messages messages;
    struct transcript held;
    bool holds;    /* set by the owner; otherwise each line is read at once */
    bool has_read; /* some lines of this test were read, so the rest must be */
    uint64_t line; /* the number of the line that was read last */
};

void relay_init(struct relay *relay, struct parse_context *context);
void relay_release(struct relay *relay);

/* Reads what is held. */
void relay_catch_up(struct relay *relay);

/* Reads what is held only if a test that does not fail would keep some of it. */
void relay_pass_over(struct relay *relay);

/* A verdict ends any message of several lines. */
void relay_mark_verdict(struct relay *relay);

/* Reads what is held, and readies the families for the next test. */
void relay_end_test(struct relay *relay);

/* Takes lines that follow one another, without the last line break. */
static inline void relay_take_lines(struct relay *relay, struct span lines, uint64_t number)
{
    transcript_add(&relay->held, lines, number, 0);
    if (!relay->holds || relay->held.text->len > MOST_HELD_BYTES) {
        relay_catch_up(relay);
    }
}

static inline void relay_take(struct relay *relay, const struct line *line)
{
    relay_take_lines(relay, line->raw, line->number);
}

#endif
