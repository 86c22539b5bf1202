/*
 * The last bytes of a zip file, where its directory is. libarchive does not look there when it
 * reads a stream, yet only the directory tells a whole file from a cut one, and a link from a file.
 */
#ifndef CTSDIFF_INPUT_ZIP_TAIL_H
#define CTSDIFF_INPUT_ZIP_TAIL_H

#include "base/span.h"

enum {
    ZIP_DIRECTORY_MOST_MIB = 64
};

/* Drops what lies too far back to matter while members are still being read. */
void zip_tail_trim(GString *tail);

bool zip_tail_is_whole(const GString *tail);

/* Takes the path of the next symbolic link that the directory lists in `rest`, a part of a tail. */
bool zip_tail_next_link(struct span *rest, struct span *path);

#endif
