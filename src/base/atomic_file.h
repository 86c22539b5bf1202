/*
 * Replaces a file whole or not at all: the content goes to a hidden sibling, which is renamed over
 * the target. GLib's own call for this would need all the content in memory.
 */
#ifndef CTSDIFF_BASE_ATOMIC_FILE_H
#define CTSDIFF_BASE_ATOMIC_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* How the siblings' names start. One is left behind only if the process is killed. */
#define ATOMIC_FILE_PREFIX ".ctsdiff-"

struct atomic_file {
    FILE *file;
    const char *name;
    char *target;
    char *temporary; /* NULL if the target is a device or pipe, which is written directly */
};

/* A symbolic link is followed, and an existing file's permissions are kept. */
bool atomic_file_open(struct atomic_file *file, const char *path, GError **error);

/* Brings the content safely to disk, without touching the target yet. */
bool atomic_file_close(struct atomic_file *file, GError **error);
bool atomic_file_commit(struct atomic_file *file, GError **error);

/* Call in every case; it removes what was not committed. */
void atomic_file_release(struct atomic_file *file);

#endif
