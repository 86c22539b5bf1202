/*
 * Matches text against a template that reads like the printf format behind it.
 *
 *   %d  digits, perhaps after a minus      %w  a word         %t  an OpenCL type
 *   %n  a number    %v  a value (see literal.h)               %s  as little text as possible
 *   %$  the end of the text                %%, %<  a literal % or <
 *   <a|b|>  one of these texts, tried in order
 *
 * A space matches any run of blanks, or none unless that would join two words. Letter case is
 * ignored. Each conversion but %$ fills the next capture; %*d and so on fill none. The work is
 * bounded by a multiple of the text's length, so no line can make a match slow.
 */
#ifndef CTSDIFF_BASE_TEMPLATE_H
#define CTSDIFF_BASE_TEMPLATE_H

#include "base/span.h"

enum {
    TEMPLATE_MAX_CAPTURES = 6
};

struct match {
    struct span captures[TEMPLATE_MAX_CAPTURES];
    struct span whole;
    struct span rest; /* what follows `whole` */
};

/* Matches at the start of `text`. `match` may be NULL. */
bool template_match(struct span text, const char *form, struct match *match);

/* Matches at the first possible place that is not inside a word. `match` may be NULL. */
bool template_search(struct span text, const char *form, struct match *match);

#endif
