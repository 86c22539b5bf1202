#include "base/template.h"

#include "base/literal.h"

enum {
    STEPS_PER_BYTE = 16,
    STEPS_AT_LEAST = 256,
    CASE_BIT = 'a' ^ 'A',
};

struct matcher {
    struct span text;
    struct match *match;
    size_t steps_left;
};

/* Where a match has got to. It is passed by value, so that going back is only a return. */
struct place {
    const char *form;
    uint32_t at;
    uint16_t capture;
    bool exact_case;
};

static inline bool inside_word(struct span text, size_t at)
{
    return is_word_char(span_at(text, at)) && is_word_char(span_at(text, at - 1));
}

static bool spend(struct matcher *matcher, size_t steps)
{
    matcher->steps_left -= MIN(steps, matcher->steps_left);
    return matcher->steps_left > 0;
}

static inline bool match_char(struct span text, struct place *place, char wanted)
{
    if (wanted != ' ') {
        char found = span_at(text, place->at++);
        return found == wanted || (!place->exact_case && fold_case(found) == fold_case(wanted));
    }
    while (is_blank(span_at(text, place->at))) {
        place->at++;
    }
    return !inside_word(text, place->at);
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

static void capture(struct matcher *matcher, struct place start, size_t end)
{
    g_assert(start.capture < TEMPLATE_MAX_CAPTURES);
    matcher->match->captures[start.capture] =
        (struct span){matcher->text.data + start.at, end - start.at};
}

/* NOLINTBEGIN(misc-no-recursion): the depth is the number of choices in one template. */
static bool match_from(struct matcher *matcher, struct place place);

/* Goes on at `end`, and on success gives the text up to there to a capture if `keep` is set. */
static bool match_rest(struct matcher *matcher, struct place start, size_t end, bool keep)
{
    struct place next = {start.form, (uint32_t)end, (uint16_t)(start.capture + keep),
                         start.exact_case};
    if (!match_from(matcher, next)) {
        return false;
    }
    if (keep) {
        capture(matcher, start, end);
    }
    return true;
}

static inline bool ends_option(char c)
{
    return c == '|' || c == '>' || c == '\0';
}

static bool match_choice(struct matcher *matcher, struct place place, bool keep)
{
    const char *cursor = place.form;
    const char *close = strchr(cursor, '>');
    g_assert(close != NULL);
    place.form = close + 1;
    char found = (char)(span_at(matcher->text, place.at) | CASE_BIT);
    for (; cursor <= close; cursor++) {
        if ((*cursor | CASE_BIT) == found || *cursor == ' ' || ends_option(*cursor)) {
            struct place end = place;
            while (!ends_option(*cursor) && match_char(matcher->text, &end, *cursor)) {
                cursor++;
            }
            if (ends_option(*cursor) && spend(matcher, 1 + end.at - place.at) &&
                match_rest(matcher, place, end.at, keep)) {
                return true;
            }
        }
        while (cursor < close && *cursor != '|') {
            cursor++;
        }
    }
    return false;
}

static bool match_any_text(struct matcher *matcher, struct place place, size_t least, bool keep)
{
    struct span text = matcher->text;
    size_t end = place.at + least;
    if (place.form[0] == '%' && place.form[1] == '$') {
        end = MAX(end, text.length);
    }
    char next = fold_case(*place.form);
    bool next_is_plain = next != '\0' && next != '%' && next != '<' && next != ' ';
    for (; end <= text.length && spend(matcher, 1); end++) {
        if ((!next_is_plain || fold_case(span_at(text, end)) == next) && !inside_word(text, end) &&
            match_rest(matcher, place, end, keep)) {
            return true;
        }
    }
    return false;
}

static bool match_from(struct matcher *matcher, struct place place)
{
    struct span text = matcher->text;
    while (*place.form) {
        char symbol = *place.form++;
        if (symbol == '<') {
            return match_choice(matcher, place, false);
        }
        if (symbol != '%') {
            size_t start = place.at;
            bool same = match_char(text, &place, symbol);
            if ((symbol == ' ' && !spend(matcher, place.at - start)) || !same) {
                return false;
            }
            continue;
        }
        bool keep = *place.form != '*';
        place.form += !keep;
        char conversion = *place.form++;
        if (conversion == 's' || conversion == 'S') {
            return match_any_text(matcher, place, conversion == 'S', keep);
        }
        if (conversion == 'c') {
            place.form++;
            return match_choice(matcher, place, keep);
        }
        if (conversion == '=') {
            place.exact_case = true;
            continue;
        }
        size_t length =
            conversion == '$' ? 0 : conversion_length(span_drop(text, place.at), conversion);
        if (conversion == '$' ? place.at != text.length : length == 0 || !spend(matcher, length)) {
            return false;
        }
        if (keep && conversion >= 'a') {
            capture(matcher, place, place.at + length);
            place.capture++;
        }
        place.at += (uint32_t)length;
    }
    matcher->match->rest = span_drop(text, place.at);
    return true;
}
/* NOLINTEND(misc-no-recursion) */

static struct matcher matcher_make(struct span text, struct match *match)
{
    text = span_take(text, G_MAXINT32);
    return (struct matcher){text, match, text.length * STEPS_PER_BYTE + STEPS_AT_LEAST};
}

static bool match_at(struct matcher *matcher, size_t at, const char *form)
{
    if (!match_from(matcher, (struct place){.form = form, .at = (uint32_t)at})) {
        return false;
    }
    matcher->match->whole = span_between(matcher->text.data + at, matcher->match->rest.data);
    return true;
}

bool template_match(struct span text, const char *form, struct match *match)
{
    struct match unused;
    struct matcher matcher = matcher_make(text, match ? match : &unused);
    return match_at(&matcher, 0, form);
}

bool template_search_among(struct span text, const char *form, const struct openings *openings,
                           struct match *match)
{
    struct match unused;
    struct matcher matcher = matcher_make(text, match ? match : &unused);
    const unsigned char *bytes = (const unsigned char *)text.data;
    for (size_t at = 0; at < matcher.text.length; at++) {
        if (openings->seconds[bytes[at]] == 0 || !openings_allow(openings, text, at)) {
            continue;
        }
        if (inside_word(text, at)) {
            at += span_word(span_drop(text, at)).length - 1;
            continue;
        }
        if (match_at(&matcher, at, form)) {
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
