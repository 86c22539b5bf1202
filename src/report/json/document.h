/* A JSON document with a member, or an item of a list, on each line. */
#ifndef CTSDIFF_REPORT_JSON_DOCUMENT_H
#define CTSDIFF_REPORT_JSON_DOCUMENT_H

#include "model/encode.h"
#include "report/report.h"
#include "view/table.h"

struct document {
    const struct view *view;
    struct output *output;
    struct json_writer json;
    size_t *variants; /* of a run: for each entry, its item of "suites" */
};

/* Adds to a row's object what no cell can hold. */
typedef void row_extender(struct document *document, const struct topic *topic);

/* Starts a line, and returns the writer for the member that it holds. */
struct json_writer *doc_member(struct document *document);

void doc_begin_list(struct document *document, const char *key);
struct json_writer *doc_item(struct document *document);
void doc_end_list(struct document *document);
void doc_texts(struct document *document, const char *key, const char *const *texts, size_t count);

/* An object for each row. `extend`, which may be NULL, writes the columns of `taken` itself. */
void doc_table(struct document *document, const char *key, enum report_table which,
               row_extender *extend, const char *taken);

#endif
