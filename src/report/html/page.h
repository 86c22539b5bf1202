/*
 * The HTML report is data/html/page.html around three pieces of JSON, which its script draws;
 * data/html/types.js describes them. Mismatches are written as they are added, the rest at the end.
 */
#ifndef CTSDIFF_REPORT_HTML_PAGE_H
#define CTSDIFF_REPORT_HTML_PAGE_H

#include "model/codec.h"
#include "report/digest.h"
#include "report/report.h"

/* What the page says even where scripts are not allowed to run. */
struct html_heading {
    const char *title;
    const char *verdict;
    const char *summary;
    const char *tone; /* a Tone of types.js */
};

struct html_page {
    struct output *output;
    struct span unwritten; /* the rest of the template */
    json_t *report;
    ARRAY(const struct atom *) strings; /* that mismatches refer to by position */
    GHashTable *positions;
    size_t mismatches;
};

/* page.c: the template. The atoms that are added must live until html_finish(). */
struct html_page html_begin(struct output *output, const char *kind, struct html_heading heading);
void html_finish(struct html_page *page);

/* json.c: appends the value so that it cannot end a script element, and releases it. */
void html_write_json(struct output *output, json_t *value);

/* Any bytes; NULL gives an empty text. */
json_t *html_text(const char *text);

/* records.c: appends to one of the report's lists, and takes over the item. */
void html_add(struct html_page *page, const char *list, json_t *item);
void html_add_run(struct html_page *page, const struct run *run);

/* Returns the section's list of entries, which the page owns. It leaves empty sections out. */
json_t *html_add_section(struct html_page *page, const char *title, const char *tone, bool open);

/* Returns the entry, which `entries` owns. The mismatches that are added next belong to it. */
json_t *html_add_test(struct html_page *page, json_t *entries, const struct test *test);
void html_add_mismatch(struct html_page *page, const struct run *run,
                       const struct mismatch *mismatch, const struct mismatch_change *change);

/* Ends an entry's mismatches. The tallies, which it releases, put its patterns in order. */
void html_end_test(struct html_page *page, json_t *entry, struct tallies *tallies, GString *note);

/* "fail", "pass, 0.60 ulp" or, for NULL, "absent". */
json_t *html_case_state(const struct test_case *test_case);

report_writer html_write_run;
report_writer html_write_diff;
report_writer html_write_history;

#endif
