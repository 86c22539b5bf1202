#include "input/stream.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 64 << 10
};

struct file {
    int descriptor;
    bool owned;
    const char *name;
    char buffer[BLOCK_SIZE];
};

static bool read_memory(void *state, struct span *block, GError **error)
{
    (void)error;
    struct span *rest = state;
    *block = span_take(*rest, BLOCK_SIZE);
    *rest = span_drop(*rest, BLOCK_SIZE);
    return true;
}

struct stream stream_from_memory(struct span *rest, const char *name)
{
    return (struct stream){read_memory, rest, name};
}

static bool read_file(void *state, struct span *block, GError **error)
{
    struct file *file = state;
    ssize_t length = 0;
    do {
        length = read(file->descriptor, file->buffer, sizeof file->buffer);
    } while (length < 0 && errno == EINTR);
    *block = (struct span){file->buffer, (size_t)MAX(length, 0)};
    return length >= 0 || FAIL_ERRNO(error, file->name);
}

bool stream_open(struct stream *stream, const char *path, GError **error)
{
    bool owned = strcmp(path, "-") != 0;
    int descriptor = owned ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (descriptor < 0) {
        return FAIL_ERRNO(error, path);
    }
    struct file *file = g_new(struct file, 1);
    file->descriptor = descriptor;
    file->owned = owned;
    file->name = owned ? path : "stdin";
    *stream = (struct stream){read_file, file, file->name};
    return true;
}

void stream_close(struct stream *stream)
{
    struct file *file = stream->state;
    if (file->owned) {
        (void)close(file->descriptor); /* it was only read */
    }
    g_free(file);
}
