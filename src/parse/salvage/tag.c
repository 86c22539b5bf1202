#include "parse/salvage/tag.h"

static bool is_of_clock(char c)
{
    return is_digit(c) || is_blank(c);
}

bool tag_strip_text(const struct tag *tag, struct span *line)
{
    struct span rest = span_trim_start(*line);
    for (const char *c = tag->text; *c; c++) {
        if (tag->has_clock && is_of_clock(*c)) {
            continue;
        }
        while (tag->has_clock && is_of_clock(span_at(rest, 0))) {
            rest = span_drop(rest, 1);
        }
        if (span_at(rest, 0) != *c) {
            return false;
        }
        rest = span_drop(rest, 1);
    }
    if (tag->has_clock && is_digit(span_last(span_of(tag->text)))) {
        rest = span_drop(rest, span_digits(rest).length);
    }
    *line = rest;
    return tag->gap == 0 || rest.length == 0 || is_blank(rest.data[0]);
}

bool tag_has_clock(struct span text)
{
    for (size_t at = 1; at + 2 < text.length; at++) {
        if (is_digit(text.data[at - 1]) && (text.data[at] == '.' || text.data[at] == ':') &&
            is_digit(text.data[at + 1]) && is_digit(text.data[at + 2])) {
            return true;
        }
    }
    return false;
}

bool tag_is_set_apart(struct span prefix)
{
    struct span text = span_trim(prefix);
    return text.length == 0 || strchr("]|>:)", span_last(text)) || span_last(prefix) == '\t';
}
