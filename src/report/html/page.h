/* The HTML report: a template with its style and scripts, and the view as JSON for them to draw. */
#ifndef CTSDIFF_REPORT_HTML_PAGE_H
#define CTSDIFF_REPORT_HTML_PAGE_H

#include "base/output.h"
#include "model/json_writer.h"
#include "view/table.h"

/* Writes what data/html/types.js describes. */
struct page_data {
    const struct view *view;
    struct output *output;
    struct json_writer json;
    GString *scratch;
    struct table records;         /* whose columns a mismatch has */
    ARRAY(size_t) record_columns; /* those of them that the page gets */
    struct pool *pool;
    ARRAY(const struct atom *) strings; /* that mismatches refer to by position */
    GHashTable *string_positions;
};

void page_write_data(const struct view *view, struct output *output);

/* Moves the JSON so far to the output, made safe for a script element. */
void page_flush(struct page_data *data);

/* Writes the text in `scratch` as a member, unless it is empty, and clears it. */
void page_put_scratch(struct page_data *data, const char *key);

void page_put_texts(struct page_data *data, const char *key, const char *const *texts,
                    size_t count);
size_t page_string_position(struct page_data *data, const struct atom *string);

/* A row_taker for `records`, whose state is the page_data. It writes one item of an array. */
void page_take_record(void *state, const struct row *row);

/* Opens an entry's object, with its name and note. */
void page_open_entry(struct page_data *data, const struct entry *entry);

/* The members that tell where a result is in its log, and how to run it again. */
void page_put_source(struct page_data *data, const struct run *run, const struct entry *entry);

/* Each writes "entries", in the view's order, and what else its subject has. */
void page_put_tests(struct page_data *data);
void page_put_history(struct page_data *data);
void page_put_matrix(struct page_data *data);

#endif
