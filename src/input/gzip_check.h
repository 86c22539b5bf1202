/* libarchive reads gzip without looking at its checksum, so zlib checks the same bytes beside it.
 */
#ifndef CTSDIFF_INPUT_GZIP_CHECK_H
#define CTSDIFF_INPUT_GZIP_CHECK_H

#include "base/span.h"

struct gzip_check;

struct gzip_check *gzip_check_new(void);
void gzip_check_free(struct gzip_check *check);

/* Takes the compressed bytes in order. False once they are damaged; bytes that are no gzip pass. */
bool gzip_check_feed(struct gzip_check *check, struct span bytes);

#endif
