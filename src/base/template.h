/*
 * Matches text against a template that reads like the printf format behind it.
 *
 *   %d  digits, perhaps after a minus      %w  a word         %t  an OpenCL type
 *   %n  a number    %v  a value (see literal.h)
 *   %s  as little text as possible         %S  the same, but not empty
 *   %r  a value and any numbers after it if one stands there, else the rest of the text
 *   <a|b|>  one of these texts, tried in order; %c<a|b> also captures it
 *   %_  at least one blank      %$  the end of the text      %=  from here on, letter case counts
 *   %%, %<, %#  a literal %, < or #
 *
 * A space matches any run of blanks, or none unless that would join two words. Each conversion that
 * is a letter fills the next capture; %*d and so on fill none. The work is bounded by a multiple of
 * the text's length, so no line can make a match slow.
 *
 * These functions trust their template. rules/rule.h checks one, and gives its captures names.
 */
#ifndef CTSDIFF_BASE_TEMPLATE_H
#define CTSDIFF_BASE_TEMPLATE_H

#include "base/span.h"

enum {
    TEMPLATE_MAX_CAPTURES = 16
};

struct match {
    struct span captures[TEMPLATE_MAX_CAPTURES + 1]; /* the last takes what is not kept */
    struct span whole;
    struct span rest; /* what follows `whole` */
};

/* Matches a short form at the start of `text`, compiling it each time. `match` may be NULL. */
bool template_match(struct span text, const char *form, struct match *match);

/* The same at the first possible place that is not inside a word. `match` may be NULL. */
bool template_search(struct span text, const char *form, struct match *match);

/* What a match can start with. */
struct openings {
    /* By the first byte: one bit for each second byte, modulo 32, where the end counts as 0. */
    uint32_t seconds[256];
};

static inline bool openings_allow(const struct openings *openings, struct span text, size_t at)
{
    return openings->seconds[(unsigned char)span_at(text, at)] >> (span_at(text, at + 1) & 31) & 1;
}

/* For a template that is used often. The caller frees the steps. */
struct template_step *template_compile(const char *form);

bool template_match_steps(struct span text, const struct template_step *steps, struct match *match);

/* It tries only the places that `openings` allow. */
bool template_search_steps(struct span text, const struct template_step *steps,
                           const struct openings *openings, struct match *match);

#endif
