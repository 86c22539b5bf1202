/*
 * A report that its command has worded itself, passage by passage, with its JSON beside it. A
 * passage keeps the program's own words apart from quoted text, which a renderer must escape.
 */
#ifndef CTSDIFF_VIEW_WRITEUP_H
#define CTSDIFF_VIEW_WRITEUP_H

#include "model/codec.h"

enum passage_kind {
    PASSAGE_HEADING,
    PASSAGE_PARAGRAPH, /* stands apart from the heading before it, as a summary does */
    PASSAGE_POINT,     /* one line about the heading before it */
    PASSAGE_SUBPOINT,
    PASSAGE_BLOCK, /* lines that are shown as they are: a command, or a part of a log */
};

struct phrase {
    char *text;
    bool is_quoted; /* it comes from a log, a list, a commit or the user */
};

struct passage {
    enum passage_kind kind;
    ARRAY(struct phrase) phrases;
};

struct writeup {
    json_t *json;
    ARRAY(struct passage) passages;
};

/* `format` is what its JSON is called, such as "ctsdiff-bisection". */
struct writeup writeup_make(const char *format);
void writeup_release(struct writeup *writeup);

/* Starts a passage. The next two add to it. */
void writeup_begin(struct writeup *writeup, enum passage_kind kind);
void writeup_say(struct writeup *writeup, const char *format, ...) G_GNUC_PRINTF(2, 3);
void writeup_quote(struct writeup *writeup, const char *before, const char *text);

/* A whole point, "label text"; nothing if the text is NULL or empty. */
void writeup_fact(struct writeup *writeup, const char *label, const char *text);
void writeup_block(struct writeup *writeup, const char *lines);

#endif
