/* File names for drivers and revisions, which may be any text. */
#ifndef CTSDIFF_STORE_NAMES_H
#define CTSDIFF_STORE_NAMES_H

/*
 * The path in `folder` that holds `name`, or would. It is always directly inside the folder, and
 * differs from every other name's even where letter case is ignored. The caller frees it.
 */
char *names_path(const char *folder, const char *name, const char *ending);

#endif
