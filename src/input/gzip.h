/* Inflates gzip with zlib, because libarchive would not look at its checksum. */
#ifndef CTSDIFF_INPUT_GZIP_H
#define CTSDIFF_INPUT_GZIP_H

#include "input/stream.h"

/* The bytes of `source`, inflated if they are gzip. A cut or damaged one fails when it is read. */
struct stream gzip_open(const struct stream *source);
void gzip_close(struct stream *stream);

#endif
