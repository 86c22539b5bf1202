/* Compression and archives, through libarchive. Nothing is unpacked to disk. */
#ifndef CTSDIFF_INPUT_CONTAINER_H
#define CTSDIFF_INPUT_CONTAINER_H

#include "base/limits.h"
#include "input/stream.h"

#include <stdatomic.h>

struct container_visitor {
    /* Gets each plain file; one inside an archive is named "logs.tar/api.log". */
    bool (*visit)(void *state, const struct stream *file, bool in_archive, GError **error);
    /*
     * Hears of a link whose file a tar archive does not hold. In a zip file, a link is first
     * visited as a file; then this hears of it, with no target.
     */
    void (*visit_link)(void *state, const char *name, const char *target);
    void *state;
    const struct limits *limits;
    atomic_uint_least64_t *source_bytes; /* counts toward the limit, across a source's files */
    atomic_uint_least64_t *progress;     /* may be NULL */
};

/* Visits the stream's content, or each file of the archive that it is. A cut one is an error. */
bool container_visit(const struct stream *stream, const struct container_visitor *visitor,
                     GError **error);

#endif
