#ifndef CTSDIFF_REPORT_MARKDOWN_H
#define CTSDIFF_REPORT_MARKDOWN_H

#include <glib.h>

/* Appends `before` and the text, which is set as code unless it is plain words; nothing if empty.
 */
void markdown_words(GString *out, const char *before, const char *text);

#endif
