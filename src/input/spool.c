#include "input/spool.h"

#include "base/error.h"

#include <errno.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 64 << 10
};

struct replay {
    FILE *file;
    uint64_t left;
    char buffer[BLOCK_SIZE];
};

static bool fail_spool(GError **error)
{
    return FAIL(error, ERROR_SYSTEM, "a temporary file in %s: %s", g_get_tmp_dir(),
                g_strerror(errno));
}

/* Unlike tmpfile(), this follows TMPDIR. */
static FILE *open_nameless(void)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "ctsdiff-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0) {
        return NULL;
    }
    (void)unlink(path);
    return fdopen(descriptor, "w+");
}

bool spool_add(struct spool *spool, const struct stream *file, GError **error)
{
    if (!spool->file) {
        spool->file = open_nameless();
    }
    if (!spool->file) {
        return fail_spool(error);
    }
    struct spooled *added = ARRAY_PUSH(spool->files, ((struct spooled){g_strdup(file->name), 0}));
    struct span block;
    while (stream_read(file, &block, error)) {
        if (block.length == 0) {
            return true;
        }
        if (fwrite(block.data, 1, block.length, spool->file) != block.length) {
            return fail_spool(error);
        }
        added->length += block.length;
    }
    return false;
}

static bool read_back(void *state, struct span *block, GError **error)
{
    struct replay *replay = state;
    size_t wanted = (size_t)MIN(replay->left, BLOCK_SIZE);
    *block = (struct span){replay->buffer, fread(replay->buffer, 1, wanted, replay->file)};
    replay->left -= block->length;
    return block->length == wanted || fail_spool(error);
}

bool spool_replay(struct spool *spool,
                  bool (*visit)(void *state, const struct stream *file, GError **error),
                  void *state, GError **error)
{
    uint64_t start = 0;
    ARRAY_EACH(const struct spooled, file, spool->files) {
        if (fseeko(spool->file, (off_t)start, SEEK_SET) != 0) {
            return fail_spool(error);
        }
        g_autofree struct replay *replay = g_new(struct replay, 1);
        replay->file = spool->file;
        replay->left = file->length;
        if (!visit(state, &(struct stream){read_back, replay, file->name}, error)) {
            return false;
        }
        start += file->length;
    }
    return true;
}

void spool_release(struct spool *spool)
{
    ARRAY_EACH(struct spooled, file, spool->files) {
        g_free(file->name);
    }
    ARRAY_RELEASE(spool->files);
    if (spool->file) {
        (void)fclose(spool->file); /* nothing in it is wanted any more */
    }
}
