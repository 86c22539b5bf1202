#include "model/details.h"

#include "base/literal.h"

void details_append(GString *details, const char *key, struct span value)
{
    if (span_trim(value).length == 0) {
        return;
    }
    span_append(details, span_of(key));
    span_append(details, span_of("="));
    size_t start = details->len;
    span_append_squeezed(details, value);
    if (memchr(value.data, '\n', value.length)) {
        g_strdelimit(details->str + start, "\n", ' ');
    }
    span_append(details, span_of("\n"));
}

bool details_next(struct span *rest, struct span *key, struct span *value)
{
    struct span line;
    return span_split(*rest, "\n", &line, rest) && span_split(line, "=", key, value);
}

struct span details_find(const struct atom *details, const char *key)
{
    struct span rest = atom_span(details);
    struct span name;
    struct span value;
    while (details_next(&rest, &name, &value)) {
        if (span_is(name, key)) {
            return value;
        }
    }
    return span_of("");
}

void details_append_readable(GString *out, const struct atom *details)
{
    struct span rest = atom_span(details);
    struct span key;
    struct span value;
    for (const char *separator = ""; details_next(&rest, &key, &value); separator = "; ") {
        g_string_append_printf(out, "%s%.*s=%.*s", separator, SPAN_ARGS(key), SPAN_ARGS(value));
    }
}

struct span mismatch_vector_width(const struct mismatch *mismatch)
{
    struct span width = details_find(mismatch->details, "vector_width");
    if (width.length > 0) {
        return width;
    }
    struct span rest = atom_span(mismatch->case_name);
    struct span word = rest;
    size_t types = 0;
    for (struct span next; span_next_token(&rest, &next); word = next) {
        types += literal_type(next) > 0;
    }
    if (types != 1 || literal_type(word) != word.length) {
        return width;
    }
    while (g_ascii_isalpha(span_at(word, 0))) {
        word = span_drop(word, 1);
    }
    if (word.length == 0) {
        return span_of("1");
    }
    return span_is_one_of(word, "2 3 4 8 16") ? word : width; /* "int32" is an atomic's size */
}
