#include "input/decoder.h"
#include "rules/rule_set.h"

enum {
    LARGEST_FILE = 1 << 20 /* a larger one is a log that was named by mistake */
};

static bool read_text(const struct stream *stream, GString *text, GError **error)
{
    struct decoder *decoder = decoder_new(stream);
    struct span block;
    bool whole = false;
    while (!whole && text->len <= LARGEST_FILE && decoder_read(decoder, &block, error)) {
        span_append(text, block);
        whole = block.length == 0;
    }
    decoder_free(decoder);
    if (text->len > LARGEST_FILE) {
        return FAIL(error, ERROR_LIMIT, "%s: past the limit of %d bytes per rule file",
                    stream->name, LARGEST_FILE);
    }
    return whole;
}

bool rule_set_add_file(struct rule_set *set, const char *path, GError **error)
{
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool whole = read_text(&stream, text, error);
    stream_close(&stream);
    return whole && rule_set_add(set, path, span_of_string(text), RULES_OF_USER, error);
}
