/* Markdown in folded sections, from which whole items are left out until it fits a comment. */
#ifndef CTSDIFF_REPORT_MARKDOWN_COMMENT_H
#define CTSDIFF_REPORT_MARKDOWN_COMMENT_H

#include "base/array.h"
#include "base/span.h"

enum {
    COMMENT_MOST_BYTES = 65000 /* GitHub refuses a comment past 65,536 characters */
};

/* Both texts are whole lines of Markdown. The details may be left out on their own. */
struct comment_item {
    char *line;
    char *details;
    size_t count; /* how many of the things that its section counts it stands for */
    bool line_shown;
    bool details_shown;
};

/* The texts are the program's own, never a log's. */
struct comment_section {
    const char *title;
    const char *opening; /* what the items stand between: a table's header, a fence; or NULL */
    const char *closing;
    bool urgent; /* it gets room first, and starts unfolded while it is short */
    size_t count;
    size_t bytes; /* of the items' lines */
    ARRAY(struct comment_item) items;
};

struct comment {
    ARRAY(struct comment_section) sections;
};

/* Items go to the section that was begun last. One without items is not shown. */
void comment_begin(struct comment *comment, struct comment_section section);
void comment_add(struct comment *comment, const char *line, const char *details, size_t count);

/* Appends as much as fits after what `out` holds already, and releases the comment. */
void comment_finish(struct comment *comment, GString *out);

/*
 * Appends `before` and then log text as code, where no site finds markup, a link, a mention or an
 * emoji. Long text is cut; if there is none, nothing is appended.
 */
void comment_code(GString *out, const char *before, const char *text);

/* The same, but plain words stay plain. */
void comment_words(GString *out, const char *before, const char *text);

#endif
