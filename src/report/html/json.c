/* JSON that is safe inside a script element. */
#include "report/html/page.h"

/* In JSON a `<` occurs only inside strings, where its escape means the same. */
static int append_escaped(const char *bytes, size_t length, void *out)
{
    for (size_t index = 0; index < length; index++) {
        if (bytes[index] == '<') {
            g_string_append(out, "\\u003c");
        } else {
            g_string_append_c(out, bytes[index]);
        }
    }
    return 0;
}

void html_write_json(struct output *output, json_t *value)
{
    if (json_dump_callback(value, append_escaped, output->text, JSON_COMPACT | JSON_ENCODE_ANY)) {
        g_error("out of memory");
    }
    json_decref(value);
    output_spill(output);
}

json_t *html_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    return json_string_nocheck(valid);
}
