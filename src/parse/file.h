/* Reads one plain file, whichever kind it turns out to be. */
#ifndef CTSDIFF_PARSE_FILE_H
#define CTSDIFF_PARSE_FILE_H

#include "input/stream.h"
#include "parse/context.h"

/* Adds the file's results, if it has any, to the context's run. `*lines` is 0 if it is blank. */
bool file_parse(struct parse_context *context, const struct stream *file, uint64_t *lines,
                GError **error);

#endif
