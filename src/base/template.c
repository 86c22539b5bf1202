#include "base/template.h"

#include "base/literal.h"

enum {
    STEPS_PER_BYTE = 16,
    STEPS_AT_LEAST = 256,
};

struct matcher {
    struct span text;
    struct match *match;
    size_t steps_left;
};

static char fold(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool inside_word(struct span text, size_t at)
{
    return is_word_char(span_at(text, at - 1)) && is_word_char(span_at(text, at));
}

static bool spend(struct matcher *matcher, size_t steps)
{
    matcher->steps_left -= MIN(steps, matcher->steps_left);
    return matcher->steps_left > 0;
}

static bool match_char(struct span text, size_t *at, char wanted)
{
    if (wanted != ' ') {
        return fold(span_at(text, (*at)++)) == fold(wanted);
    }
    while (is_blank(span_at(text, *at))) {
        ++*at;
    }
    return !inside_word(text, *at);
}

static size_t conversion_length(struct span text, char conversion)
{
    switch (conversion) {
    case 'd': {
        size_t sign = span_starts(text, "-");
        size_t digits = span_digits(span_drop(text, sign)).length;
        return digits ? sign + digits : 0;
    }
    case 'w':
        return span_word(text).length;
    case 't':
        return literal_type(text);
    case 'n':
        return literal_number(text);
    case 'v':
        return literal_value(text);
    default:
        return span_at(text, 0) == conversion;
    }
}

/* NOLINTBEGIN(misc-no-recursion): the depth is the number of choices in one template. */
static bool match_from(struct matcher *matcher, size_t at, const char *form, size_t capture);

static bool match_choice(struct matcher *matcher, size_t at, const char *choices, size_t capture)
{
    for (const char *cursor = choices;; cursor++) {
        size_t end = at;
        bool same = true;
        for (; *cursor != '|' && *cursor != '>'; cursor++) {
            same = same && match_char(matcher->text, &end, *cursor);
        }
        if (same && match_from(matcher, end, cursor + strcspn(cursor, ">") + 1, capture)) {
            return true;
        }
        if (*cursor == '>') {
            return false;
        }
    }
}

static bool match_any_text(struct matcher *matcher, size_t at, const char *form, size_t capture,
                           bool keep)
{
    for (size_t end = at; end <= matcher->text.length && spend(matcher, 1); end++) {
        if (!inside_word(matcher->text, end) && match_from(matcher, end, form, capture + keep)) {
            if (keep) {
                matcher->match->captures[capture] =
                    (struct span){matcher->text.data + at, end - at};
            }
            return true;
        }
    }
    return false;
}

static bool match_from(struct matcher *matcher, size_t at, const char *form, size_t capture)
{
    struct span text = matcher->text;
    while (*form) {
        char symbol = *form++;
        if (symbol == '<') {
            return match_choice(matcher, at, form, capture);
        }
        if (symbol != '%') {
            size_t start = at;
            bool same = match_char(text, &at, symbol);
            if (!spend(matcher, at - start) || !same) {
                return false;
            }
            continue;
        }
        bool keep = *form != '*';
        form += !keep;
        char conversion = *form++;
        if (conversion == 's') {
            return match_any_text(matcher, at, form, capture, keep);
        }
        size_t length = conversion == '$' ? 0 : conversion_length(span_drop(text, at), conversion);
        if (conversion == '$' ? at != text.length : length == 0 || !spend(matcher, length)) {
            return false;
        }
        if (keep && g_ascii_isalpha(conversion)) {
            matcher->match->captures[capture++] = (struct span){text.data + at, length};
        }
        at += length;
    }
    matcher->match->rest = span_drop(text, at);
    return true;
}
/* NOLINTEND(misc-no-recursion) */

/* Most attempts end here, on the first byte. */
static bool may_start_with(const char *form, char c)
{
    char first = *form;
    return fold(first) == fold(c) || first == '%' || first == '<' || first == ' ';
}

static bool match_within(struct span text, const char *form, size_t last_start, struct match *match)
{
    struct match unused;
    struct matcher matcher = {text, match ? match : &unused,
                              text.length * STEPS_PER_BYTE + STEPS_AT_LEAST};
    for (size_t at = 0; at <= last_start && matcher.steps_left > 0; at++) {
        if (may_start_with(form, span_at(text, at)) && !inside_word(text, at) &&
            match_from(&matcher, at, form, 0)) {
            matcher.match->whole = span_between(text.data + at, matcher.match->rest.data);
            return true;
        }
    }
    return false;
}

bool template_match(struct span text, const char *form, struct match *match)
{
    return may_start_with(form, span_at(text, 0)) && match_within(text, form, 0, match);
}

bool template_search(struct span text, const char *form, struct match *match)
{
    return match_within(text, form, text.length, match);
}
