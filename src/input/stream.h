/* A stream of bytes, pulled one block at a time. */
#ifndef CTSDIFF_INPUT_STREAM_H
#define CTSDIFF_INPUT_STREAM_H

#include "base/span.h"

struct stream {
    /* Yields a block that is valid until the next call; an empty one is the end. */
    bool (*read)(void *state, struct span *block, GError **error);
    void *state;
    const char *name; /* as messages and records name the file */
};

static inline bool stream_read(const struct stream *stream, struct span *block, GError **error)
{
    return stream->read(stream->state, block, error);
}

/* A stream over `*rest`, which it uses up. */
struct stream stream_from_memory(struct span *rest, const char *name);

/* Opens a file, or standard input for "-". `path` must outlive the stream. */
bool stream_open(struct stream *stream, const char *path, GError **error);
void stream_close(struct stream *stream);

#endif
