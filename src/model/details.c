#include "model/details.h"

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
