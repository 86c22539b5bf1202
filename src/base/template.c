#include "base/template.h"

#include "base/literal.h"

enum {
    STEPS_PER_BYTE = 16,
    STEPS_AT_LEAST = 256,
    CASE_BIT = 'a' ^ 'A',
};

/* What match_plain() gives for a mismatch. */
#define NO_MATCH SIZE_MAX

struct matcher {
    struct span text;
    struct span *captures;
    size_t end; /* of the match */
    size_t steps_left;
    const char *exact_from; /* where "%=" stands in the form, once it has been met */
};

/* The characters of a form that are not text to compare. In a choice, only some of them are. */
enum {
    ENDS_TEXT = 1,
    ENDS_OPTION = 2,
    SPACE = 4,
};
static const unsigned char form_symbols[256] = {['\0'] = ENDS_TEXT | ENDS_OPTION,
                                                [' '] = SPACE,
                                                ['%'] = ENDS_TEXT,
                                                ['<'] = ENDS_TEXT,
                                                ['|'] = ENDS_OPTION,
                                                ['>'] = ENDS_OPTION};

static inline bool is_symbol(char c, unsigned kind)
{
    return form_symbols[(unsigned char)c] & kind;
}

static inline bool inside_word(struct span text, size_t at)
{
    return is_word_char(span_at(text, at)) && is_word_char(span_at(text, at - 1));
}

static inline bool spend(struct matcher *matcher, size_t steps)
{
    matcher->steps_left -= MIN(steps, matcher->steps_left);
    return matcher->steps_left > 0;
}

/* Matches text and spaces up to the form's next symbol, and returns where that ends in the line. */
static inline size_t match_plain(struct matcher *matcher, const char **form, size_t at,
                                 unsigned until)
{
    struct span text = matcher->text;
    const char *cursor = *form;
    for (;; cursor++) {
        while (at < text.length && text.data[at] == *cursor && !is_symbol(*cursor, until | SPACE)) {
            at++;
            cursor++;
        }
        if (is_symbol(*cursor, until)) {
            break;
        }
        if (*cursor == ' ') {
            size_t start = at;
            while (at < text.length && is_blank(text.data[at])) {
                at++;
            }
            if (at == start ? inside_word(text, at)
                            : at > start + 1 && !spend(matcher, at - start)) {
                return NO_MATCH;
            }
        } else if (fold_case(span_at(text, at++)) != fold_case(*cursor) ||
                   (matcher->exact_from && cursor > matcher->exact_from)) {
            return NO_MATCH;
        }
    }
    *form = cursor;
    return at;
}

static size_t row_length(struct span text)
{
    size_t length = literal_value(text);
    for (size_t more = length; more > 0;) {
        struct span rest = span_trim_start(span_drop(text, length));
        more = literal_number(rest);
        length = more ? text.length - rest.length + more : length;
    }
    return length ? length : text.length;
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
    case 'r':
        return row_length(text);
    case '_':
        return text.length - span_trim_start(text).length;
    default:
        return span_at(text, 0) == conversion;
    }
}

static inline void keep(struct matcher *matcher, size_t capture, size_t start, size_t end)
{
    g_assert(capture < TEMPLATE_MAX_CAPTURES);
    matcher->captures[capture] = (struct span){matcher->text.data + start, end - start};
}

/* NOLINTBEGIN(misc-no-recursion): the depth is the number of choices in one template. */
static bool match_from(struct matcher *matcher, const char *form, size_t at, size_t capture);

/* These two match the rest of the form too, and return where their own part ends. */

static size_t match_choice(struct matcher *matcher, const char *options, size_t at, size_t capture)
{
    char found = (char)(span_at(matcher->text, at) | CASE_BIT);
    const char *close = strchr(options, '>');
    g_assert(close != NULL);
    for (const char *cursor = options; cursor <= close; cursor++) {
        if ((*cursor | CASE_BIT) == found || *cursor == ' ' || is_symbol(*cursor, ENDS_OPTION)) {
            size_t end = match_plain(matcher, &cursor, at, ENDS_OPTION);
            if (end != NO_MATCH && spend(matcher, 1) &&
                match_from(matcher, close + 1, end, capture)) {
                return end;
            }
        }
        while (!is_symbol(*cursor, ENDS_OPTION)) {
            cursor++;
        }
    }
    return NO_MATCH;
}

static size_t match_any_text(struct matcher *matcher, const char *form, size_t at, size_t capture)
{
    struct span text = matcher->text;
    if (form[0] == '%' && form[1] == '$') {
        at = MAX(at, text.length);
    }
    bool text_follows = *form != ' ' && !is_symbol(*form, ENDS_TEXT);
    for (size_t end = at; end <= text.length; end++) {
        size_t start = end;
        while (text_follows && end < text.length &&
               (text.data[end] | CASE_BIT) != (*form | CASE_BIT)) {
            end++;
        }
        if (!spend(matcher, 1 + end - start)) {
            break;
        }
        if (!inside_word(text, end) && match_from(matcher, form, end, capture)) {
            return end;
        }
    }
    return NO_MATCH;
}

/* `form` is what follows the conversion's letter. */
static bool match_open_ended(struct matcher *matcher, const char *form, size_t at, size_t capture,
                             bool kept)
{
    size_t end = form[-1] == 'c'
                     ? match_choice(matcher, form + 1, at, capture + kept)
                     : match_any_text(matcher, form, at + (form[-1] == 'S'), capture + kept);
    if (end != NO_MATCH && kept) {
        keep(matcher, capture, at, end);
    }
    return end != NO_MATCH;
}

static bool match_from(struct matcher *matcher, const char *form, size_t at, size_t capture)
{
    while ((at = match_plain(matcher, &form, at, ENDS_TEXT)) != NO_MATCH && *form != '\0') {
        if (*form++ == '<') {
            return match_choice(matcher, form, at, capture) != NO_MATCH;
        }
        bool kept = *form != '*';
        form += !kept;
        char conversion = *form++;
        if (conversion == 's' || conversion == 'S' || conversion == 'c') {
            return match_open_ended(matcher, form, at, capture, kept);
        }
        if (conversion == '=') {
            matcher->exact_from = matcher->exact_from ? matcher->exact_from : form - 1;
        } else if (conversion == '$') {
            if (at != matcher->text.length) {
                return false;
            }
        } else {
            size_t length = conversion_length(span_drop(matcher->text, at), conversion);
            if (length == 0 || !spend(matcher, length)) {
                return false;
            }
            if (kept && conversion >= 'a') {
                keep(matcher, capture++, at, at + length);
            }
            at += length;
        }
    }
    matcher->end = at;
    return at != NO_MATCH;
}
/* NOLINTEND(misc-no-recursion) */

static struct matcher matcher_make(struct span text, struct match *match)
{
    return (struct matcher){.text = text,
                            .captures = match->captures,
                            .steps_left = text.length * STEPS_PER_BYTE + STEPS_AT_LEAST};
}

static bool match_at(struct matcher *matcher, size_t at, const char *form, struct match *match)
{
    if (!match_from(matcher, form, at, 0)) {
        return false;
    }
    match->whole = (struct span){matcher->text.data + at, matcher->end - at};
    match->rest = span_drop(matcher->text, matcher->end);
    return true;
}

bool template_match(struct span text, const char *form, struct match *match)
{
    struct match unused;
    match = match ? match : &unused;
    struct matcher matcher = matcher_make(text, match);
    return match_at(&matcher, 0, form, match);
}

static inline size_t find_opening(struct span text, size_t at, const struct openings *openings)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
#pragma GCC unroll 4
    for (; at + 1 < text.length; at++) {
        if (openings->seconds[bytes[at]] >> (bytes[at + 1] & 31) & 1) {
            return at;
        }
    }
    return openings_allow(openings, text, at) ? at : text.length;
}

bool template_search_among(struct span text, const char *form, const struct openings *openings,
                           struct match *match)
{
    struct match unused;
    match = match ? match : &unused;
    struct matcher matcher = matcher_make(text, match);
    for (size_t at = find_opening(text, 0, openings); at < text.length;
         at = find_opening(text, at + 1, openings)) {
        if (inside_word(text, at)) {
            at += span_word(span_drop(text, at)).length - 1;
            continue;
        }
        if (match_at(&matcher, at, form, match)) {
            return true;
        }
        if (matcher.steps_left == 0) {
            break;
        }
    }
    return false;
}

bool template_search(struct span text, const char *form, struct match *match)
{
    struct openings openings;
    memset(&openings, strchr("%< ", *form) ? UINT8_MAX : 0, sizeof openings);
    openings.seconds[(unsigned char)g_ascii_tolower(*form)] = UINT32_MAX;
    openings.seconds[(unsigned char)g_ascii_toupper(*form)] = UINT32_MAX;
    return template_search_among(text, form, &openings, match);
}
