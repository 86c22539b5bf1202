#include "input/decoder.h"

#include "base/error.h"

#include <unicode/ucnv.h>

enum {
    PIVOT_UNITS = 1024,
    OUTPUT_SIZE = 16 << 10,
};

struct decoder {
    const struct stream *source;
    bool started;
    bool ended;
    bool output_full;
    UConverter *from; /* NULL without a signature */
    UConverter *to;
    struct span input;
    UChar *pivot_read;
    UChar *pivot_write;
    UChar pivot[PIVOT_UNITS];
    char *output;
};

struct decoder *decoder_new(const struct stream *source)
{
    struct decoder *decoder = g_new0(struct decoder, 1);
    decoder->source = source;
    decoder->pivot_read = decoder->pivot_write = decoder->pivot;
    return decoder;
}

void decoder_free(struct decoder *decoder)
{
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
    g_free(decoder->output);
    g_free(decoder);
}

static bool check(const struct decoder *decoder, UErrorCode status, GError **error)
{
    return U_SUCCESS(status) || FAIL(error, ERROR_BAD_INPUT, "%s: cannot decode the text (%s)",
                                     decoder->source->name, u_errorName(status));
}

static bool start(struct decoder *decoder, GError **error)
{
    decoder->started = true;
    UErrorCode status = U_ZERO_ERROR;
    const char *encoding = ucnv_detectUnicodeSignature(
        decoder->input.data, (int32_t)MIN(decoder->input.length, OUTPUT_SIZE), NULL, &status);
    if (encoding) {
        decoder->from = ucnv_open(encoding, &status);
        decoder->to = ucnv_open("UTF-8", &status);
        decoder->output = g_malloc(OUTPUT_SIZE);
    }
    return check(decoder, status, error);
}

static bool convert(struct decoder *decoder, struct span *block, GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    char *target = decoder->output;
    const char *source = decoder->input.data;
    const char *source_end = span_end(decoder->input);
    ucnv_convertEx(decoder->to, decoder->from, &target, target + OUTPUT_SIZE, &source, source_end,
                   decoder->pivot, &decoder->pivot_read, &decoder->pivot_write,
                   decoder->pivot + PIVOT_UNITS, false, (UBool)decoder->ended, &status);
    decoder->input = span_between(source, source_end);
    *block = span_between(decoder->output, target);
    decoder->output_full = status == U_BUFFER_OVERFLOW_ERROR;
    return decoder->output_full || check(decoder, status, error);
}

bool decoder_read(struct decoder *decoder, struct span *block, GError **error)
{
    *block = span_of("");
    while (block->length == 0 && (!decoder->ended || decoder->output_full)) {
        if (!decoder->output_full) {
            if (!stream_read(decoder->source, &decoder->input, error)) {
                return false;
            }
            decoder->ended = decoder->input.length == 0;
        }
        if (!decoder->started && !start(decoder, error)) {
            return false;
        }
        if (!decoder->from) {
            *block = decoder->input;
        } else if (!convert(decoder, block, error)) {
            return false;
        }
    }
    return true;
}
