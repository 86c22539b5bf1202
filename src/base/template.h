/*
 * Matches text against a template that reads like the printf format behind it. docs/rules.md has
 * the syntax. The work is bounded by a multiple of the text's length, so no line can make a match
 * slow.
 */
#ifndef CTSDIFF_BASE_TEMPLATE_H
#define CTSDIFF_BASE_TEMPLATE_H

#include "base/array.h"
#include "base/error.h"
#include "base/span.h"

enum {
    TEMPLATE_MAX_CAPTURES = 16
};

struct match {
    struct span captures[TEMPLATE_MAX_CAPTURES + 1]; /* the last takes what is not kept */
    struct span whole;
    struct span rest; /* what follows `whole` */
};

/*
 * These two are for a `form` in the program's source, which they parse on each call. In a form, %d
 * and the like fill the next capture, and %*d fills none. `match` may be NULL.
 */

/* Matches at the start of `text`. */
bool template_match(struct span text, const char *form, struct match *match);

/* Matches at the first possible place that is not inside a word. */
bool template_search(struct span text, const char *form, struct match *match);

enum template_step_kind {
    TEMPLATE_TEXT,
    TEMPLATE_SPACE,
    TEMPLATE_OPTION,     /* the steps of one option of a choice follow */
    TEMPLATE_OPTION_END, /* the match goes on behind the choice */
    TEMPLATE_ANY_TEXT,
    TEMPLATE_CONVERSION,
    TEMPLATE_LINE_END,
    TEMPLATE_DONE,
};

struct template_step {
    struct span text; /* fixed text, which holds no space */
    /* A text is compared eight bytes at a time. An option has these of its first step. */
    uint64_t bits;
    uint64_t mask;
    uint16_t skip;   /* from an option to the next, or 0; from its end to what follows the choice */
    uint8_t kind;    /* enum template_step_kind */
    uint8_t capture; /* TEMPLATE_MAX_CAPTURES if it fills none */
    bool case_counts;
    /* The letter after the %. 'S' is text that is not empty, and 'r' a value or row of numbers. */
    char conversion;
};

/* A parsed template. It points into its source text. */
struct template
{
    ARRAY(struct template_step) steps; /* the last is TEMPLATE_DONE */
    struct span names[TEMPLATE_MAX_CAPTURES];
    size_t capture_count;
    bool anchored; /* it matches only at the start of a line */
};

enum template_captures {
    CAPTURES_NAMED, /* in a rule, %d captures nothing */
    CAPTURES_ALL,
};

/* On failure the message is only the reason. Release `steps` in either case. */
bool template_parse(struct template *template, struct span source, enum template_captures captures,
                    GError **error);

/* For a form that is matched often. Release its `steps`. */
struct template template_of_form(const char *form);

/* The pairs of bytes that a match can start with. */
struct openings {
    /* By the first byte: one bit for each second byte, modulo 32, where the end counts as 0. */
    uint32_t seconds[256];
};

static inline bool openings_allow(const struct openings *openings, struct span text, size_t at)
{
    return openings->seconds[(unsigned char)span_at(text, at)] >> (span_at(text, at + 1) & 31) & 1;
}

bool template_match_parsed(const struct template *template, struct span text, struct match *match);

/* It tries only the places that `openings` allow. */
bool template_search_parsed(const struct template *template, struct span text,
                            const struct openings *openings, struct match *match);

#endif
