#include "input/gzip.h"

#include "base/error.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    BLOCK_SIZE = 64 << 10,
};

struct gzip {
    const struct stream *source;
    bool started;
    unsigned char *inflated; /* NULL unless the source is gzip */
    z_stream zlib;
    struct span unread;
    bool in_member; /* a file may hold several, one after another */
};

static bool fail_damaged(const struct gzip *gzip, const char *cause, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s: cut or damaged archive (%s)", gzip->source->name,
                cause);
}

static bool inflate_some(struct gzip *gzip, struct span *block, GError **error)
{
    z_stream *zlib = &gzip->zlib;
    zlib->next_in = (const Bytef *)gzip->unread.data;
    zlib->avail_in = (uInt)MIN(gzip->unread.length, G_MAXINT32);
    zlib->next_out = gzip->inflated;
    zlib->avail_out = BLOCK_SIZE;
    int result = inflate(zlib, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) {
        return fail_damaged(gzip, "it fails its gzip check", error);
    }
    gzip->unread = span_between((const char *)zlib->next_in, span_end(gzip->unread));
    *block = (struct span){(const char *)gzip->inflated, BLOCK_SIZE - zlib->avail_out};
    gzip->in_member = result == Z_OK;
    if (!gzip->in_member) {
        (void)inflateReset(zlib); /* it fails only on a stream that was never set up */
    }
    return true;
}

static bool read_inflated(struct gzip *gzip, struct span *block, GError **error)
{
    *block = span_of("");
    while (block->length == 0) {
        if (gzip->unread.length == 0 && !stream_read(gzip->source, &gzip->unread, error)) {
            return false;
        }
        if (gzip->unread.length == 0) {
            return !gzip->in_member || fail_damaged(gzip, "its end is missing", error);
        }
        if (!gzip->in_member && gzip->unread.data[0] == '\0') { /* padding, as tar adds it */
            gzip->unread = span_drop(gzip->unread, 1);
        } else if (!inflate_some(gzip, block, error)) {
            return false;
        }
    }
    return true;
}

/* A pipe may give the first byte alone. */
static bool starts_like_gzip(struct span bytes)
{
    return span_starts(bytes, "\x1f\x8b") || span_is(bytes, "\x1f");
}

static bool read_gzip(void *state, struct span *block, GError **error)
{
    struct gzip *gzip = state;
    if (gzip->inflated) {
        return read_inflated(gzip, block, error);
    }
    if (!stream_read(gzip->source, block, error)) {
        return false;
    }
    bool is_gzip = !gzip->started && starts_like_gzip(*block);
    gzip->started = true;
    if (!is_gzip) {
        return true;
    }
    if (inflateInit2(&gzip->zlib, GZIP_WINDOW) != Z_OK) {
        g_error("out of memory");
    }
    gzip->inflated = g_malloc(BLOCK_SIZE);
    gzip->unread = *block;
    return read_inflated(gzip, block, error);
}

struct stream gzip_open(const struct stream *source)
{
    struct gzip *gzip = g_new0(struct gzip, 1);
    gzip->source = source;
    return (struct stream){read_gzip, gzip, source->name};
}

void gzip_close(struct stream *stream)
{
    struct gzip *gzip = stream->state;
    if (gzip->inflated) {
        (void)inflateEnd(&gzip->zlib);
    }
    g_free(gzip->inflated);
    g_free(gzip);
}
