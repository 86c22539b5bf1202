/* Unpacks zstd with libzstd, because libarchive refuses the large windows of `zstd --long`. */
#ifndef CTSDIFF_INPUT_ZSTD_H
#define CTSDIFF_INPUT_ZSTD_H

#include "input/stream.h"

/* The bytes of `source`, unpacked if they are zstd. A cut or damaged one fails when it is read. */
struct stream zstd_open(const struct stream *source);
void zstd_close(struct stream *stream);

#endif
