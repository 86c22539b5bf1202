/*
 * Decodes one line of a baseline. jansson's lexer takes a call or two per byte, which was nearly all
 * the time of a load. So the line is cut into its members here, and jansson gets only the values
 * that need decoding: strings with escapes or other than ASCII, and arrays.
 */
#ifndef CTSDIFF_STORE_RECORD_LINE_H
#define CTSDIFF_STORE_RECORD_LINE_H

#include "base/span.h"

#include <jansson.h>

/* A new reference, or NULL if the line is not one JSON object. */
json_t *record_line_decode(struct span line);

#endif
