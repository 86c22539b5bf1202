/* Diagnostics outside any suite make one test of suite "toolchain", named after the file. */
#ifndef CTSDIFF_PARSE_MESSAGES_TOOLCHAIN_H
#define CTSDIFF_PARSE_MESSAGES_TOOLCHAIN_H

#include "parse/context.h"

/* Call once the whole file is read. `has_text` is false for an empty file. */
void toolchain_submit(struct parse_context *context, bool has_text);

#endif
