/*
 * The last bytes of a zip file, where its directory is. libarchive does not look there when it
 * reads a stream, yet only the directory tells a whole file from a cut one, and a link from a file.
 */
#ifndef CTSDIFF_INPUT_ZIP_TAIL_H
#define CTSDIFF_INPUT_ZIP_TAIL_H

#include "base/span.h"

/* Appends the file's next block, and drops what lies too far back. */
void zip_tail_add(GString *tail, struct span block);

bool zip_tail_is_whole(const GString *tail);

/* Takes the path of the next symbolic link that the directory lists in `rest`, a part of a tail. */
bool zip_tail_next_link(struct span *rest, struct span *path);

#endif
