/* Holds files of an archive back, in one nameless temporary file, to read them after the rest. */
#ifndef CTSDIFF_INPUT_SPOOL_H
#define CTSDIFF_INPUT_SPOOL_H

#include "base/array.h"
#include "input/stream.h"

#include <stdio.h>

struct spooled {
    char *name;
    uint64_t length;
};

/* All zeros is empty. */
struct spool {
    FILE *file;
    ARRAY(struct spooled) files;
};

bool spool_add(struct spool *spool, const struct stream *file, GError **error);

/* Visits the files in the order in which they were added. */
bool spool_replay(struct spool *spool,
                  bool (*visit)(void *state, const struct stream *file, GError **error),
                  void *state, GError **error);

void spool_release(struct spool *spool);

#endif
