#include "base/span.h"

size_t span_find(struct span span, const char *needle)
{
    const char *found = span.length ? memmem(span.data, span.length, needle, strlen(needle)) : NULL;
    return found ? (size_t)(found - span.data) : SPAN_NOT_FOUND;
}

size_t span_find_last(struct span span, const char *needle)
{
    for (size_t index = span.length; index-- > 0;) {
        if (span.data[index] == needle[0] && span_starts(span_drop(span, index), needle)) {
            return index;
        }
    }
    return SPAN_NOT_FOUND;
}

bool span_contains(struct span span, const char *needle)
{
    return span_find(span, needle) != SPAN_NOT_FOUND;
}

static bool same_caseless(struct span a, struct span b)
{
    return a.length == b.length &&
           (a.length == 0 || g_ascii_strncasecmp(a.data, b.data, a.length) == 0);
}

bool span_is_caseless(struct span span, const char *text)
{
    return same_caseless(span, span_of(text));
}

bool span_is_one_of(struct span word, const char *choices)
{
    struct span rest = span_of(choices);
    struct span choice;
    while (span_next_token(&rest, &choice)) {
        if (same_caseless(word, choice)) {
            return true;
        }
    }
    return false;
}

bool span_split(struct span span, const char *separator, struct span *before, struct span *after)
{
    size_t index = span_find(span, separator);
    *before = span_take(span, index);
    *after = span_drop(span_drop(span, index), strlen(separator));
    return index != SPAN_NOT_FOUND;
}

bool span_next_token(struct span *rest, struct span *token)
{
    struct span text = span_trim_start(*rest);
    size_t length = 0;
    while (length < text.length && !is_blank(text.data[length])) {
        length++;
    }
    *token = span_take(text, length);
    *rest = span_drop(text, length);
    return length > 0;
}

void span_append_squeezed(GString *out, struct span span)
{
    span = span_trim(span);
    size_t length = out->len;
    g_string_set_size(out, length + span.length);
    char *target = out->str;
    bool after_blank = false;
    for (size_t index = 0; index < span.length; index++) {
        bool blank = is_blank(span.data[index]);
        target[length] = (char)(blank ? ' ' : span.data[index]);
        length += !(blank && after_blank);
        after_blank = blank;
    }
    g_string_truncate(out, length);
}

int64_t span_to_integer(struct span span)
{
    bool negative = span_strip_prefix(&span, "-");
    int64_t value = 0;
    for (size_t index = 0; is_digit(span_at(span, index)); index++) {
        value = value >= INT64_MAX / 10 ? INT64_MAX : value * 10 + (span.data[index] - '0');
    }
    return negative ? -value : value;
}

struct span span_basename(struct span path)
{
    size_t start = path.length;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != '\\') {
        start--;
    }
    return span_drop(path, start);
}

char *span_dup(struct span span)
{
    return g_strndup(span.length ? span.data : "", span.length);
}
