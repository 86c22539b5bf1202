/* What the files of this folder share. The page_put_ functions write members of an open object. */
#ifndef CTSDIFF_VIEW_PAGE_WRITER_H
#define CTSDIFF_VIEW_PAGE_WRITER_H

#include "model/json_writer.h"
#include "view/page/page.h"

struct page_writer {
    const struct view *view;
    struct json_writer *json;
    page_json_taker *take;
    void *state;
    ARRAY(const struct atom *) strings; /* that mismatches refer to by position; 0 is empty */
    GHashTable *string_positions;
};

/* Hands over the JSON so far. */
void page_flush(struct page_writer *page);

/* These leave out what is empty, false or 0. */
void page_put_text(struct page_writer *page, const char *key, const char *text);
void page_put_flag(struct page_writer *page, const char *key, bool flag);
void page_put_number(struct page_writer *page, const char *key, uint64_t number);
void page_put_facts(struct page_writer *page, const char *key, const struct fact *facts,
                    size_t count);

void page_put_texts(struct page_writer *page, const char *key, const GPtrArray *texts);

/* Writes their positions among the view's entries. */
void page_put_entry_list(struct page_writer *page, const char *key, struct entry_list list);

/* result.c: what the entry's present result says, and the names of a mismatch's cells. */
void page_put_result(struct page_writer *page, const struct entry *entry);
void page_put_columns(struct page_writer *page);

/* cases.c: the cases that changed or, if none did, those that fail or have a measured error. */
void page_put_cases(struct page_writer *page, const struct entry *entry);

/* test.c: an entry of a run or a diff, and what such a page has besides its entries. */
void page_put_test(struct page_writer *page, const struct entry *entry);
void page_put_triage(struct page_writer *page);

/* rules.c: a sentence for each rule of the gate that a test breaks. */
void page_put_broken_rules(struct page_writer *page, const struct comparison *comparison);

/* history.c */
void page_put_timeline(struct page_writer *page, const struct entry *entry);
void page_put_revisions(struct page_writer *page);

/* matrix.c */
void page_put_cells(struct page_writer *page, const struct entry *entry);

#endif
