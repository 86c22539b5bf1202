/* How text from a log is set in Markdown. */
#ifndef CTSDIFF_REPORT_MARKDOWN_H
#define CTSDIFF_REPORT_MARKDOWN_H

#include <glib.h>

/* A new string of more backticks than the text has in a row, so that it cannot end its own code. */
char *markdown_fence_for(const char *text, size_t least);

/*
 * Appends `before` and the text as code, where no site finds markup, a link, a mention or an emoji.
 * An empty text appends nothing.
 */
void markdown_code(GString *out, const char *before, const char *text, size_t most);

/* The same, but plain words are not set as code. */
void markdown_words(GString *out, const char *before, const char *text);

#endif
