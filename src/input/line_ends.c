#include "input/line_ends.h"

enum {
    OPENING_BYTES = 64 << 10
};

void line_ends_release(struct line_ends *ends)
{
    if (ends->copy) {
        g_string_free(ends->copy, TRUE);
    }
}

/* It stops at the first LF, so that a running program's first line is not held up. */
static bool read_opening(struct line_ends *ends, struct decoder *decoder, GError **error)
{
    ends->copy = g_string_new(NULL);
    struct span block;
    do {
        if (!decoder_read(decoder, &block, error)) {
            return false;
        }
        span_append(ends->copy, block);
    } while (block.length > 0 && !span_contains(block, "\n") && ends->copy->len < OPENING_BYTES);
    struct span opening = span_take(span_of_string(ends->copy), OPENING_BYTES);
    ends->are_returns = !span_contains(opening, "\n") && span_contains(opening, "\r");
    return true;
}

bool line_ends_read(struct line_ends *ends, struct decoder *decoder, struct span *block,
                    GError **error)
{
    if (ends->copy) {
        bool is_read = decoder_read(decoder, block, error);
        if (!is_read || !ends->are_returns) {
            return is_read;
        }
        string_set(ends->copy, *block);
    } else if (!read_opening(ends, decoder, error)) {
        return false;
    }
    for (size_t index = 0; ends->are_returns && index < ends->copy->len; index++) {
        if (ends->copy->str[index] == '\r') {
            ends->copy->str[index] = '\n';
        }
    }
    *block = span_of_string(ends->copy);
    return true;
}
