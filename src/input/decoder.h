/* Text with a Unicode signature (a byte-order mark) becomes UTF-8; other bytes pass unchanged. */
#ifndef CTSDIFF_INPUT_DECODER_H
#define CTSDIFF_INPUT_DECODER_H

#include "input/stream.h"

struct decoder;

struct decoder *decoder_new(const struct stream *source);
void decoder_free(struct decoder *decoder);
bool decoder_read(struct decoder *decoder, struct span *block, GError **error);

#endif
