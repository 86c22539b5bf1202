#include "base/printable.h"

static void append_character(GString *out, gunichar c)
{
    GUnicodeType type = g_unichar_type(c);
    if (c == '\n' || c == '\t') {
        g_string_append(out, c == '\n' ? "\\n" : "\\t");
    } else if (type == G_UNICODE_CONTROL) {
        g_string_append_printf(out, "\\x%02x", c);
    } else if (type == G_UNICODE_FORMAT || type == G_UNICODE_LINE_SEPARATOR ||
               type == G_UNICODE_PARAGRAPH_SEPARATOR || c == 0xFFFE || c == 0xFFFF) {
        g_string_append_printf(out, "\\u%04x", c);
    } else {
        g_string_append_unichar(out, c);
    }
}

void printable_append(GString *out, struct span text, size_t most)
{
    size_t plain = 0;
    while (plain < text.length && g_ascii_isprint(text.data[plain])) {
        plain++;
    }
    if (plain == text.length && plain <= most) {
        span_append(out, text);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text.length ? text.data : "", (gssize)text.length);
    bool cut = (size_t)g_utf8_strlen(valid, -1) > most;
    size_t left = cut ? most - MIN(most, strlen("...")) : most;
    for (const char *cursor = valid; *cursor && left > 0;
         cursor = g_utf8_next_char(cursor), left--) {
        append_character(out, g_utf8_get_char(cursor));
    }
    g_string_append(out, cut ? "..." : "");
}
