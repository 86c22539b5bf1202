#include "store/record_line.h"

static inline bool take_symbol(struct span *rest, char symbol)
{
    bool found = span_at(*rest, 0) == symbol;
    if (found) {
        *rest = span_trim_start(span_drop(*rest, 1));
    }
    return found;
}

/* Takes a string that has no escapes, and so is its own value. */
static inline bool take_plain_string(struct span *rest, struct span *text)
{
    struct span inside = span_drop(*rest, 1);
    const char *end = span_at(*rest, 0) == '"' ? memchr(inside.data, '"', inside.length) : NULL;
    if (!end || memchr(inside.data, '\\', (size_t)(end - inside.data))) {
        return false;
    }
    *text = span_between(inside.data, end);
    *rest = span_trim_start(span_between(end + 1, span_end(*rest)));
    return true;
}

static json_t *take_other_value(struct span *rest)
{
    struct span digits = span_digits(*rest);
    if (digits.length > 0) {
        *rest = span_trim_start(span_drop(*rest, digits.length));
        return json_integer(span_to_integer(digits));
    }
    json_error_t end;
    json_t *value =
        json_loadb(rest->data, rest->length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    *rest = span_trim_start(span_drop(*rest, (size_t)MAX(end.position, 0)));
    return value;
}

static bool take_member(struct span *rest, member_taker *take, void *state)
{
    struct span key;
    struct span text;
    if (!take_plain_string(rest, &key) || !take_symbol(rest, ':')) {
        return false;
    }
    if (take_plain_string(rest, &text)) {
        return take(state, &(struct member){key, text, NULL});
    }
    g_autoptr(json_t) value = take_other_value(rest);
    struct member member = codec_member(key, value);
    return value && take(state, &member);
}

bool record_line_walk(struct span line, member_taker *take, void *state)
{
    if (!take_symbol(&line, '{')) {
        return false;
    }
    do {
        if (!take_member(&line, take, state)) {
            return false;
        }
    } while (take_symbol(&line, ','));
    return take_symbol(&line, '}') && line.length == 0;
}
