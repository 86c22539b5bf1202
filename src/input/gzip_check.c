#include "input/gzip_check.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    DISCARD_SIZE = 32 << 10,
};

struct gzip_check {
    z_stream stream;
    bool ready;
    bool in_member;
    bool finished; /* what follows is no gzip, such as the padding after one */
};

struct gzip_check *gzip_check_new(void)
{
    return g_new0(struct gzip_check, 1);
}

void gzip_check_free(struct gzip_check *check)
{
    if (check->ready) {
        (void)inflateEnd(&check->stream);
    }
    g_free(check);
}

static bool begin_member(struct gzip_check *check, struct span bytes)
{
    check->finished = check->finished ||
                      !span_same(span_take(bytes, 2), span_take(span_of("\x1f\x8b"), bytes.length));
    if (!check->finished) {
        int result =
            check->ready ? inflateReset(&check->stream) : inflateInit2(&check->stream, GZIP_WINDOW);
        check->ready = check->in_member = result == Z_OK;
    }
    return check->in_member;
}

bool gzip_check_feed(struct gzip_check *check, struct span bytes)
{
    while (bytes.length > 0 && (check->in_member || begin_member(check, bytes))) {
        unsigned char discarded[DISCARD_SIZE];
        z_stream *stream = &check->stream;
        stream->next_in = (const Bytef *)bytes.data;
        stream->avail_in = (uInt)MIN(bytes.length, G_MAXINT32);
        stream->next_out = discarded;
        stream->avail_out = sizeof discarded;
        int result = inflate(stream, Z_NO_FLUSH);
        stream->next_out = NULL;
        if (result != Z_OK && result != Z_STREAM_END) {
            return false;
        }
        check->in_member = result == Z_OK;
        bytes = span_between((const char *)stream->next_in, span_end(bytes));
    }
    return true;
}
