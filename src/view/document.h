/* What a report for programs holds: its members, most of which are the view's tables. */
#ifndef CTSDIFF_VIEW_DOCUMENT_H
#define CTSDIFF_VIEW_DOCUMENT_H

#include "model/json_writer.h"
#include "view/table.h"

enum {
    DOCUMENT_VERSION = 1
};

/* Either a value that `write` gives, or a list with an item for each row of `plan`. */
struct document_member {
    const char *key; /* NULL after the last */
    void (*write)(struct json_writer *json, const char *key, const struct view *view);
    const struct table_plan *plan;
    bool bare_values; /* an item is its row's one cell, not an object */
    /* Adds what no cell can hold, such as what a run needs to be read back. May be NULL. */
    void (*add_members)(struct json_writer *json, const struct view *view,
                        const struct topic *topic);
    const char *replaced; /* the blank-separated columns that it writes itself, or NULL */
};

struct document {
    const char *format; /* "ctsdiff-run" */
    const struct document_member *members;
};

struct document document_of(const struct view *view);

#endif
