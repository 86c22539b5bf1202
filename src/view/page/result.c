/* One result of one test: its place in the log, its causes and its mismatches. */
#include "model/details.h"
#include "model/pattern.h"
#include "view/page/writer.h"
#include "view/records.h"
#include "view/rerun.h"

#include <inttypes.h>

/* Mismatches share most of their texts, so each is written once, and named by its position. */
static void put_atom(struct page_writer *page, const struct atom *string)
{
    size_t position = 0;
    if (string && string->length > 0 &&
        !atom_table_get_index(page->string_positions, string, &position)) {
        (void)ARRAY_PUSH(page->strings, string);
        position = page->strings.count;
        atom_table_set_index(page->string_positions, string, position);
    }
    jsonw_integer(page->json, NULL, (int64_t)position);
}

static void put_string(struct page_writer *page, const char *text)
{
    put_atom(page, pool_intern_text(page->view->pool, text));
}

static void put_detail(struct page_writer *page, const struct mismatch *mismatch, const char *key)
{
    put_atom(page,
             mismatch ? pool_intern(page->view->pool, details_find(mismatch->details, key)) : NULL);
}

/* In the order in which put_row() writes them. */
void page_put_columns(struct page_writer *page)
{
    static const char *const names[] = {
        "change",  "pattern",  "kind",   "case",      "subject",      "field",      "input",
        "index",   "expected", "actual", "old_input", "old_expected", "old_actual", "details",
        "message", "text",     "cause",  "file",      "line"};
    jsonw_open(page->json, "columns", '[');
    TABLE_EACH(const char *const, name, names) {
        jsonw_text(page->json, NULL, *name);
    }
    jsonw_close(page->json, ']');
}

static void put_row(struct page_writer *page, const struct entry *entry, struct record record,
                    const char *title)
{
    const struct view *view = page->view;
    const struct mismatch *mismatch = record.mismatch;
    const struct mismatch *before = record.change ? record.change->before : NULL;
    const struct cause *cause = entry->failure && record.run == entry->run
                                    ? failure_cause_of(entry->failure, mismatch)
                                    : NULL;
    jsonw_open(page->json, NULL, '[');
    put_string(page, record.change ? record_change_name(record.change->change) : "");
    put_string(page, title);
    put_string(page, mismatch_kind_name(mismatch->kind));
    put_atom(page, mismatch->case_name);
    put_atom(page, mismatch->subject);
    put_atom(page, mismatch->field);
    put_detail(page, mismatch, "input");
    put_detail(page, mismatch, "index");
    put_atom(page, mismatch->expected);
    put_atom(page, mismatch->actual);
    put_detail(page, before, "input");
    put_atom(page, before ? before->expected : NULL);
    put_atom(page, before ? before->actual : NULL);
    put_atom(page, mismatch->details);
    put_string(page,
               mismatch->kind != MISMATCH_VALUE ? mismatch_evidence(view, mismatch, true) : "");
    put_atom(page, mismatch->text);
    put_string(page, cause && cause->explained ? cause->id : "");
    put_string(page, view_place(view, record.run, mismatch->file, 0));
    put_string(page, mismatch->line > 0 ? view_format(view, "%" PRIu64, mismatch->line) : "");
    jsonw_close(page->json, ']');
}

/*
 * A new table of the titles to show in place of those that have a mask such as #. The words of the
 * pattern's first mismatch stand for all of them.
 */
static GHashTable *unmasked_titles(const struct view *view, const struct entry *entry)
{
    g_autoptr(GHashTable) firsts = atom_table_new();
    GHashTable *titles = atom_table_new();
    for (size_t index = 0; index < entry_record_count(entry); index++) {
        struct record record = entry_record(view, entry, index);
        const struct atom *title = run_pattern(record.run, record.mismatch)->title;
        if (record.mismatch->kind == MISMATCH_VALUE || !mask_is_in(atom_span(title))) {
            continue;
        }
        size_t first = 0;
        if (!atom_table_get_index(firsts, title, &first)) {
            first = index;
            atom_table_set_index(firsts, title, first);
        }
        const char *shown = record_title(view, entry_record(view, entry, first), index > first);
        g_hash_table_insert(titles, (gpointer)title, (gpointer)shown);
    }
    return titles;
}

static const char *shown_title(GHashTable *titles, const struct pattern *pattern)
{
    const char *title = g_hash_table_lookup(titles, pattern->title);
    return title ? title : pattern->title->text;
}

static void put_mismatches(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    g_autoptr(GHashTable) titles = unmasked_titles(view, entry);
    struct pattern_counts patterns = {0};
    if (!view->report.matrix) {
        patterns = pattern_counts_of(view, entry);
    }
    const struct mismatch *example = entry->failure ? entry->failure->example : NULL;
    if (!example && patterns.count > 0) {
        example = patterns.items[0].example.mismatch;
    }
    for (size_t index = 0; index < entry_record_count(entry); index++) {
        if (entry_record(view, entry, index).mismatch == example) {
            page_put_number(page, "example", index);
        }
    }
    jsonw_open(page->json, "patterns", '[');
    ARRAY_EACH(const struct pattern_count, counted, patterns) {
        put_string(page, shown_title(titles, counted->pattern));
    }
    jsonw_close(page->json, ']');
    ARRAY_RELEASE(patterns);
    jsonw_open(page->json, "rows", '[');
    for (size_t index = 0; index < entry_record_count(entry); index++) {
        struct record record = entry_record(view, entry, index);
        put_row(page, entry, record, shown_title(titles, run_pattern(record.run, record.mismatch)));
        page_flush(page);
    }
    jsonw_close(page->json, ']');
}

/* Those that evidence shows. Where only some are known, the known ones are left out. */
static void put_causes(struct page_writer *page, const struct failure *failure)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom->cause->explained && (!symptom->known || failure->known)) {
            g_ptr_array_add(ids, symptom->cause->id);
        }
    }
    if (ids->len > 0) {
        page_put_texts(page, "causes", ids);
    }
}

void page_put_result(struct page_writer *page, const struct entry *entry)
{
    const struct test *test = entry->now;
    if (test) {
        page_put_text(page, "file", view_place(page->view, entry->run, test->file, 0));
        page_put_number(page, "line", test->line);
        page_put_text(page, "excerpt", test->excerpt->text);
        page_put_number(page, "excerptLine", test->excerpt->length > 0 ? test->excerpt_line : 0);
    }
    struct entry_list alone = {.items = &entry, .count = 1};
    page_put_text(page, "rerun", rerun_of_entries(page->view, alone, 0, RERUN_LONGEST));
    if (entry->failure) {
        put_causes(page, entry->failure);
    }
    page_put_cases(page, entry);
    if (entry_record_count(entry) > 0) {
        put_mismatches(page, entry);
    }
}
