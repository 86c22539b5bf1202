#include "model/json_writer.h"

#include "model/codec.h"

#include <math.h>

enum {
    ENCODED_SLOTS = 4096 /* a later atom takes an earlier one's slot, which bounds the memory */
};

struct encoded_atom {
    const struct atom *atom;
    GString *text;
};

struct json_writer jsonw_make(GString *out)
{
    return (struct json_writer){.out = out};
}

void jsonw_release(struct json_writer *writer)
{
    for (size_t slot = 0; writer->encoded && slot < ENCODED_SLOTS; slot++) {
        if (writer->encoded[slot].text) {
            g_string_free(writer->encoded[slot].text, TRUE);
        }
    }
    g_clear_pointer(&writer->encoded, g_free);
}

static inline void append_quoted(GString *out, struct span text)
{
    g_string_append_c(out, '"');
    span_append(out, text);
    g_string_append_c(out, '"');
}

static void begin_value(struct json_writer *writer, const char *key)
{
    if (writer->needs_comma) {
        span_append(writer->out, span_of(", "));
    }
    if (key) {
        append_quoted(writer->out, span_of(key));
        span_append(writer->out, span_of(": "));
    }
    writer->needs_comma = true;
}

void jsonw_open(struct json_writer *writer, const char *key, char bracket)
{
    begin_value(writer, key);
    g_string_append_c(writer->out, bracket);
    writer->needs_comma = false;
}

void jsonw_close(struct json_writer *writer, char bracket)
{
    g_string_append_c(writer->out, bracket);
    writer->needs_comma = true;
}

static bool is_plain(struct span text)
{
    for (size_t index = 0; index < text.length; index++) {
        unsigned char c = (unsigned char)text.data[index];
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
            return false;
        }
    }
    return true;
}

static void encode(GString *out, struct span text)
{
    if (is_plain(text)) {
        append_quoted(out, text);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)text.length);
    codec_dump(out, json_string_nocheck(valid));
}

void jsonw_atom(struct json_writer *writer, const char *key, const struct atom *text)
{
    begin_value(writer, key);
    if (!writer->encoded) {
        writer->encoded = g_new0(struct encoded_atom, ENCODED_SLOTS);
    }
    struct encoded_atom *slot = &writer->encoded[text->hash % ENCODED_SLOTS];
    if (slot->atom != text) {
        slot->atom = text;
        slot->text = slot->text ? string_clear(slot->text) : g_string_new(NULL);
        encode(slot->text, atom_span(text));
    }
    span_append(writer->out, span_of_string(slot->text));
}

void jsonw_span(struct json_writer *writer, const char *key, struct span text)
{
    begin_value(writer, key);
    encode(writer->out, text);
}

static void write_bare(struct json_writer *writer, const char *key, const char *text)
{
    begin_value(writer, key);
    span_append(writer->out, span_of(text));
}

void jsonw_text(struct json_writer *writer, const char *key, const char *text)
{
    if (text) {
        jsonw_span(writer, key, span_of(text));
    } else {
        write_bare(writer, key, "null");
    }
}

void jsonw_integer(struct json_writer *writer, const char *key, int64_t number)
{
    char digits[sizeof "-9223372036854775808"];
    char *start = &digits[sizeof digits - 1];
    *start = '\0';
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--start = '-';
    }
    write_bare(writer, key, start);
}

void jsonw_real(struct json_writer *writer, const char *key, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    write_bare(writer, key,
               isfinite(number) ? g_ascii_formatd(text, sizeof text, "%.15g", number) : "null");
}

void jsonw_bool(struct json_writer *writer, const char *key, bool flag)
{
    write_bare(writer, key, flag ? "true" : "false");
}

void jsonw_key(struct json_writer *writer, struct span key)
{
    jsonw_span(writer, NULL, key);
    span_append(writer->out, span_of(": "));
    writer->needs_comma = false;
}
