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

static inline bool inside_word(struct span text, size_t at)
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

/* Most attempts fail on the form's first word, which needs no matcher. */
static bool may_match(struct span text, const char *form)
{
    size_t at = 0;
    while (form[at] != '\0' && form[at] != '%' && form[at] != '<' && form[at] != ' ') {
        if (fold(span_at(text, at)) != fold(form[at])) {
            return false;
        }
        at++;
    }
    return true;
}

/* The bytes that a match can start with, or NULL if there is no telling. */
static const bool *find_first_bytes(const char *form, bool bytes[256])
{
    if (*form == '%' || *form == ' ' ||
        (*form == '<' && strstr(form, "|>") == strchr(form, '>') - 1)) {
        return NULL;
    }
    memset(bytes, 0, 256);
    for (const char *first = form + (*form == '<');; first++) {
        bytes[(unsigned char)fold(*first)] = bytes[(unsigned char)g_ascii_toupper(*first)] = true;
        first += strcspn(first, "|>");
        if (*form != '<' || *first != '|') {
            return bytes;
        }
    }
}

static struct matcher matcher_make(struct span text, struct match *match)
{
    return (struct matcher){text, match, text.length * STEPS_PER_BYTE + STEPS_AT_LEAST};
}

static bool match_at(struct matcher *matcher, size_t at, const char *form)
{
    if (!match_from(matcher, at, form, 0)) {
        return false;
    }
    matcher->match->whole = span_between(matcher->text.data + at, matcher->match->rest.data);
    return true;
}

bool template_match(struct span text, const char *form, struct match *match)
{
    if (!may_match(text, form)) {
        return false;
    }
    struct match unused;
    struct matcher matcher = matcher_make(text, match ? match : &unused);
    return match_at(&matcher, 0, form);
}

bool template_search(struct span text, const char *form, struct match *match)
{
    struct match unused;
    struct matcher matcher = matcher_make(text, match ? match : &unused);
    bool storage[256];
    const bool *first_bytes = find_first_bytes(form, storage);
    for (size_t at = 0; at < text.length && matcher.steps_left > 0; at++) {
        if ((!first_bytes || first_bytes[(unsigned char)text.data[at]]) && !inside_word(text, at) &&
            may_match(span_drop(text, at), form) && match_at(&matcher, at, form)) {
            return true;
        }
    }
    return false;
}
