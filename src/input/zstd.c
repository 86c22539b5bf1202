#include "input/zstd.h"

#include "base/error.h"

#include <zstd.h>

enum {
    BLOCK_SIZE = 64 << 10
};

struct zstd {
    const struct stream *source;
    bool started;
    ZSTD_DCtx *context; /* NULL unless the source is zstd */
    ZSTD_inBuffer input;
    char *output;
    bool in_frame;
    bool has_more_output; /* the last call filled the output, and may have held some back */
};

static bool read_unpacked(struct zstd *zstd, struct span *block, GError **error)
{
    ZSTD_outBuffer output = {zstd->output, BLOCK_SIZE, 0};
    const char *damage = NULL;
    while (output.pos == 0 && !damage) {
        if (zstd->input.pos == zstd->input.size && !zstd->has_more_output) {
            if (!stream_read(zstd->source, block, error)) {
                return false;
            }
            if (block->length == 0) {
                damage = zstd->in_frame ? "its end is missing" : NULL;
                break;
            }
            zstd->input = (ZSTD_inBuffer){block->data, block->length, 0};
        }
        size_t result = ZSTD_decompressStream(zstd->context, &output, &zstd->input);
        damage = ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
        zstd->in_frame = result != 0;
        zstd->has_more_output = zstd->in_frame && output.pos == output.size;
    }
    *block = (struct span){zstd->output, output.pos};
    return !damage || FAIL(error, ERROR_BAD_INPUT, "%s: cut or damaged archive (%s)",
                           zstd->source->name, damage);
}

static bool read_zstd(void *state, struct span *block, GError **error)
{
    struct zstd *zstd = state;
    if (!zstd->context) {
        bool is_first = !zstd->started;
        zstd->started = true;
        if (!stream_read(zstd->source, block, error)) {
            return false;
        }
        if (!is_first || !span_starts(*block, "\x28\xb5\x2f\xfd")) {
            return true;
        }
        zstd->context = ZSTD_createDCtx();
        if (!zstd->context) {
            g_error("out of memory");
        }
        /* The window takes memory only as it fills. The library's own bound cannot be refused. */
        (void)ZSTD_DCtx_setParameter(zstd->context, ZSTD_d_windowLogMax,
                                     ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
        zstd->input = (ZSTD_inBuffer){block->data, block->length, 0};
        zstd->output = g_malloc(BLOCK_SIZE);
    }
    return read_unpacked(zstd, block, error);
}

struct stream zstd_open(const struct stream *source)
{
    struct zstd *zstd = g_new0(struct zstd, 1);
    zstd->source = source;
    return (struct stream){read_zstd, zstd, source->name};
}

void zstd_close(struct stream *stream)
{
    struct zstd *zstd = stream->state;
    (void)ZSTD_freeDCtx(zstd->context);
    g_free(zstd->output);
    g_free(zstd);
}
