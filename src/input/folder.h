#ifndef CTSDIFF_INPUT_FOLDER_H
#define CTSDIFF_INPUT_FOLDER_H

#include <glib.h>
#include <stdbool.h>

/*
 * Adds the path of every file below `folder` to `files`, in byte order, each file once. Symbolic
 * links are followed; hidden entries are left out. What is neither a file nor a folder (a pipe, a
 * broken link) goes to `others`. Both arrays must free their strings.
 */
bool folder_list(const char *folder, GPtrArray *files, GPtrArray *others, GError **error);

#endif
