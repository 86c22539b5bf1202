/*
 * Replaces a file whole or not at all. The content goes to a sibling that has no name until it is
 * complete, so a kill leaves nothing behind. GLib's own call would need all the content in memory.
 */
#ifndef CTSDIFF_BASE_ATOMIC_FILE_H
#define CTSDIFF_BASE_ATOMIC_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

struct atomic_file {
    FILE *file;
    const char *name;
    char *target;    /* NULL for a stream */
    char *temporary; /* the sibling's name while it has one */
};

/* A device or pipe cannot be replaced, and is written directly. */
bool atomic_file_is_stream(const char *path);

/*
 * A symbolic link is followed, and an existing file's permissions are kept. Also removes the
 * siblings that killed processes left in the folder, on file systems where each must have a name.
 */
bool atomic_file_open(struct atomic_file *file, const char *path, GError **error);

/* Brings the content safely to disk, without touching the target yet. */
bool atomic_file_close(struct atomic_file *file, GError **error);
bool atomic_file_commit(struct atomic_file *file, GError **error);

/* Call in every case; it removes what was not committed. */
void atomic_file_release(struct atomic_file *file);

#endif
