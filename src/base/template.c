#include "base/template.h"

#include "base/literal.h"

enum {
    EFFORT_PER_BYTE = 16,
    LEAST_EFFORT = 256,
};

struct matcher {
    struct span text;
    struct span *captures;
    size_t end; /* of the match */
    size_t effort_left;
};

static inline bool inside_word(struct span text, size_t at)
{
    return is_word_char(span_at(text, at)) && is_word_char(span_at(text, at - 1));
}

static inline bool spend(struct matcher *matcher, size_t effort)
{
    matcher->effort_left -= MIN(effort, matcher->effort_left);
    return matcher->effort_left > 0;
}

static inline bool may_take(const struct template_step *step, uint64_t bytes)
{
    return (bytes & step->mask) == step->bits;
}

static inline bool has_text(struct span text, size_t at, const struct template_step *step)
{
    if (!may_take(step, span_eight_at(text, at))) {
        return false;
    }
    for (size_t index = sizeof step->bits; index < step->text.length; index++) {
        char wanted = step->text.data[index];
        if ((span_at(text, at + index) ^ wanted) &
            (step->case_counts ? UINT8_MAX : caseless_mask(wanted))) {
            return false;
        }
    }
    return true;
}

static inline size_t skip_blanks(struct span text, size_t at)
{
    while (at < text.length && is_blank(text.data[at])) {
        at++;
    }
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
    default:
        return skip_blanks(text, 0);
    }
}

/* NOLINTBEGIN(misc-no-recursion): the depth is the number of choices in one template. */
static bool match_from(struct matcher *matcher, const struct template_step *step, size_t at);

/* These two match the rest of the steps too. */

static inline bool match_choice(struct matcher *matcher, const struct template_step *option,
                                size_t at)
{
    uint64_t bytes = span_eight_at(matcher->text, at);
    for (;; option += option->skip) {
        if (may_take(option, bytes)) {
            matcher->captures[option->capture].data = matcher->text.data + at;
            if (spend(matcher, 1) && match_from(matcher, option + 1, at)) {
                return true;
            }
        }
        if (option->skip == 0) {
            return false;
        }
    }
}

/* The first place from `at` on where the text has the step's first byte, or else its end. */
static inline size_t find_first_byte(struct span text, size_t at, const struct template_step *step)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t mask = (uint8_t)step->mask * ones;
    uint64_t bits = (uint8_t)step->bits * ones;
    for (; at < text.length; at += sizeof bits) {
        uint64_t differences = (span_eight_at(text, at) & mask) ^ bits;
        uint64_t zeros = (differences - ones) & ~differences & ones << (CHAR_BIT - 1);
        if (zeros != 0) {
            return at + (size_t)__builtin_ctzll(zeros) / CHAR_BIT;
        }
    }
    return text.length;
}

static bool match_any_text(struct matcher *matcher, const struct template_step *step, size_t at)
{
    struct span text = matcher->text;
    const struct template_step *next = step + 1;
    /* Before a space, the text may end at any of the blanks that lead up to the next word. */
    const struct template_step *sought = next + (next->kind == TEMPLATE_SPACE);
    size_t end =
        MAX(at + (step->conversion == 'S'), next->kind == TEMPLATE_LINE_END ? text.length : 0);
    for (; end <= text.length; end++) {
        size_t start = end;
        size_t found = end;
        if (sought->kind == TEMPLATE_TEXT) {
            found = end = find_first_byte(text, start, sought);
            while (sought != next && end > start && is_blank(text.data[end - 1])) {
                end--;
            }
        }
        if (!spend(matcher, 1 + found - start)) {
            break;
        }
        if ((sought->kind != TEMPLATE_TEXT || may_take(sought, span_eight_at(text, found))) &&
            !inside_word(text, end) && match_from(matcher, next, end)) {
            matcher->captures[step->capture] = (struct span){text.data + at, end - at};
            return true;
        }
        end = found;
    }
    return false;
}

static bool match_from(struct matcher *matcher, const struct template_step *step, size_t at)
{
    const struct span text = matcher->text;
    for (;; step++) {
        size_t length = 0;
        if (step->kind == TEMPLATE_TEXT) {
            if (!has_text(text, at, step)) {
                return false;
            }
            length = step->text.length;
        } else if (step->kind == TEMPLATE_SPACE) {
            length = skip_blanks(text, at) - at;
            if (length == 0 ? inside_word(text, at) : length > 1 && !spend(matcher, length)) {
                return false;
            }
        } else if (step->kind == TEMPLATE_CONVERSION) {
            length = conversion_length(span_drop(text, at), step->conversion);
            if (length == 0 || !spend(matcher, length)) {
                return false;
            }
            matcher->captures[step->capture] = (struct span){text.data + at, length};
        } else if (step->kind == TEMPLATE_OPTION_END) {
            struct span *capture = &matcher->captures[step->capture];
            *capture = span_between(capture->data, text.data + at);
            step += step->skip - 1;
        } else {
            break;
        }
        at += length;
    }
    if (step->kind == TEMPLATE_OPTION) {
        return match_choice(matcher, step, at);
    }
    if (step->kind == TEMPLATE_ANY_TEXT) {
        return match_any_text(matcher, step, at);
    }
    matcher->end = at;
    return step->kind == TEMPLATE_DONE || at == text.length;
}
/* NOLINTEND(misc-no-recursion) */

static struct matcher matcher_make(struct span text, struct match *match)
{
    return (struct matcher){.text = text,
                            .captures = match->captures,
                            .effort_left = text.length * EFFORT_PER_BYTE + LEAST_EFFORT};
}

static bool match_at(struct matcher *matcher, size_t at, const struct template_step *steps,
                     struct match *match)
{
    if (!match_from(matcher, steps, at)) {
        return false;
    }
    match->whole = (struct span){matcher->text.data + at, matcher->end - at};
    match->rest = span_drop(matcher->text, matcher->end);
    return true;
}

bool template_match_parsed(const struct template *template, struct span text, struct match *match)
{
    struct match unused;
    match = match ? match : &unused;
    struct matcher matcher = matcher_make(text, match);
    return match_at(&matcher, 0, template->steps.items, match);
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

bool template_search_parsed(const struct template *template, struct span text,
                            const struct openings *openings, struct match *match)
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
        if (match_at(&matcher, at, template->steps.items, match)) {
            return true;
        }
        if (matcher.effort_left == 0) {
            break;
        }
    }
    return false;
}

struct template template_of_form(const char *form)
{
    struct template template;
    GError *error = NULL;
    (void)template_parse(&template, span_of(form), CAPTURES_ALL, &error);
    g_assert_no_error(error);
    return template;
}

bool template_match(struct span text, const char *form, struct match *match)
{
    struct template template = template_of_form(form);
    bool matches = template_match_parsed(&template, text, match);
    ARRAY_RELEASE(template.steps);
    return matches;
}

bool template_search(struct span text, const char *form, struct match *match)
{
    struct template template = template_of_form(form);
    struct openings anywhere;
    memset(&anywhere, UINT8_MAX, sizeof anywhere);
    bool matches = template_search_parsed(&template, text, &anywhere, match);
    ARRAY_RELEASE(template.steps);
    return matches;
}
