/* Arrays of strings as text. */
#ifndef CTSDIFF_BASE_NAME_LIST_H
#define CTSDIFF_BASE_NAME_LIST_H

#include <glib.h>

/* Appends the strings as "a, b, c", or the first of many as "a, b, c, d and 7 more". */
void name_list_append(GString *out, const GPtrArray *names);

/* All of them, with blanks between. The caller frees the result. */
char *name_list_join(const GPtrArray *names);

#endif
