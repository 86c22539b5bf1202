/* The HTML report: a template with its style and scripts, and the view as JSON for them to draw. */
#ifndef CTSDIFF_REPORT_HTML_PAGE_H
#define CTSDIFF_REPORT_HTML_PAGE_H

#include "base/output.h"
#include "model/json_writer.h"
#include "view/page/page.h"

/* Writes what data/html/types.js describes. */
struct page_data {
    const struct view *view;
    struct output *output;
    struct json_writer json;
    ARRAY(const struct atom *) strings; /* that mismatches refer to by position; 0 is empty */
    GHashTable *string_positions;
};

void page_write_data(const struct view *view, struct output *output);

/* Moves the JSON so far to the output, made safe for a script element. */
void page_flush(struct page_data *data);

/* Each writes a member, unless it is empty, false or 0. */
void page_put_text(struct page_data *data, const char *key, const char *text);
void page_put_flag(struct page_data *data, const char *key, bool flag);
void page_put_number(struct page_data *data, const char *key, uint64_t number);

void page_put_texts(struct page_data *data, const char *key, const char *const *texts,
                    size_t count);
void page_put_facts(struct page_data *data, const char *key, const struct fact *facts,
                    size_t count);

/* Writes their positions among the view's entries. */
void page_put_entry_list(struct page_data *data, const char *key, const struct entry_list *list);

/* Opens an entry's object, with its name and note. */
void page_open_entry(struct page_data *data, const struct entry *entry);

/* Writes a result's members into the object that is open. */
void page_put_result(struct page_data *data, const struct page_result *result);

/* Each writes "entries", in the view's order, and what else its subject has. */
void page_put_tests(struct page_data *data);
void page_put_history(struct page_data *data);
void page_put_matrix(struct page_data *data);

#endif
