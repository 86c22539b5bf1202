#include "store/record_line.h"

enum {
    MOST_DIGITS = 18 /* that always fit an integer */
};

static bool take_symbol(struct span *rest, const char *symbol)
{
    *rest = span_trim_start(*rest);
    return span_strip_prefix(rest, symbol);
}

/* Takes a string in which every byte stands for itself. */
static bool take_plain_string(struct span *rest, struct span *text)
{
    size_t end = 1;
    while (end < rest->length && rest->data[end] >= ' ' && rest->data[end] <= '~' &&
           rest->data[end] != '"' && rest->data[end] != '\\') {
        end++;
    }
    if (span_at(*rest, 0) != '"' || span_at(*rest, end) != '"') {
        return false;
    }
    *text = (struct span){rest->data + 1, end - 1};
    *rest = span_drop(*rest, end + 1);
    return true;
}

static json_t *take_value(struct span *rest)
{
    *rest = span_trim_start(*rest);
    struct span text;
    if (take_plain_string(rest, &text)) {
        return json_stringn_nocheck(text.data, text.length);
    }
    text = span_digits(*rest);
    if (text.length > 0 && text.length <= MOST_DIGITS && span_at(*rest, text.length) == '}') {
        *rest = span_drop(*rest, text.length);
        return json_integer(span_to_integer(text));
    }
    json_error_t end;
    json_t *value = json_loadb(rest->data, rest->length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    *rest = span_drop(*rest, (size_t)MAX(end.position, 0));
    return value;
}

static bool take_members(struct span *rest, json_t *object)
{
    if (take_symbol(rest, "}")) {
        return true;
    }
    do {
        struct span key;
        *rest = span_trim_start(*rest);
        if (!take_plain_string(rest, &key) || !take_symbol(rest, ":") ||
            json_object_setn_new_nocheck(object, key.data, key.length, take_value(rest)) != 0) {
            return false;
        }
    } while (take_symbol(rest, ","));
    return take_symbol(rest, "}");
}

json_t *record_line_decode(struct span line)
{
    json_t *object = json_object();
    if (take_symbol(&line, "{") && take_members(&line, object) && span_trim(line).length == 0) {
        return object;
    }
    json_decref(object);
    return NULL;
}
