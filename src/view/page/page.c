#include "view/notes.h"
#include "view/page/writer.h"

void page_flush(struct page_writer *page)
{
    page->take(page->state, span_of_string(page->json->out));
    string_clear(page->json->out);
}

void page_put_text(struct page_writer *page, const char *key, const char *text)
{
    if (*text) {
        jsonw_text(page->json, key, text);
    }
}

void page_put_flag(struct page_writer *page, const char *key, bool flag)
{
    if (flag) {
        jsonw_bool(page->json, key, true);
    }
}

void page_put_number(struct page_writer *page, const char *key, uint64_t number)
{
    if (number > 0) {
        jsonw_integer(page->json, key, (int64_t)number);
    }
}

void page_put_facts(struct page_writer *page, const char *key, const struct fact *facts,
                    size_t count)
{
    if (count == 0) {
        return;
    }
    jsonw_open(page->json, key, '{');
    for (size_t index = 0; index < count; index++) {
        jsonw_key(page->json, span_of(facts[index].label));
        jsonw_text(page->json, NULL, facts[index].value);
    }
    jsonw_close(page->json, '}');
}

void page_put_texts(struct page_writer *page, const char *key, const GPtrArray *texts)
{
    jsonw_open(page->json, key, '[');
    for (guint index = 0; index < texts->len; index++) {
        jsonw_text(page->json, NULL, texts->pdata[index]);
    }
    jsonw_close(page->json, ']');
}

void page_put_entry_list(struct page_writer *page, const char *key, struct entry_list list)
{
    jsonw_open(page->json, key, '[');
    ARRAY_EACH(const struct entry *const, entry, list) {
        jsonw_integer(page->json, NULL, *entry - page->view->entries.items);
    }
    jsonw_close(page->json, ']');
}

static void put_sides(struct page_writer *page)
{
    jsonw_open(page->json, "sides", '[');
    ARRAY_EACH(const struct side, side, page->view->sides) {
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "title", side->title);
        jsonw_text(page->json, "name", side->name);
        jsonw_text(page->json, "summary", side->summary);
        page_put_facts(page, "facts", side->facts.items, side->facts.count);
        jsonw_close(page->json, '}');
    }
    jsonw_close(page->json, ']');
}

static void put_sections(struct page_writer *page)
{
    jsonw_open(page->json, "sections", '[');
    ARRAY_EACH(const struct section, section, page->view->sections) {
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "key", section->key);
        jsonw_text(page->json, "title", section->title);
        jsonw_text(page->json, "tone", tone_name(section->tone));
        jsonw_bool(page->json, "open", section->weight < WEIGHT_REST);
        page_put_entry_list(page, "members", section->entries);
        jsonw_close(page->json, '}');
    }
    jsonw_close(page->json, ']');
}

static void put_entries(struct page_writer *page)
{
    const struct view *view = page->view;
    jsonw_open(page->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, view->entries) {
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "suite", entry_suite_name(view, entry));
        jsonw_text(page->json, "name", entry_name(view, entry));
        page_put_text(page, "note", entry_note(view, entry));
        if (entry->timeline) {
            page_put_timeline(page, entry);
        } else if (entry->row) {
            page_put_cells(page, entry);
        } else {
            page_put_test(page, entry);
        }
        jsonw_close(page->json, '}');
        page_flush(page);
    }
    jsonw_close(page->json, ']');
}

static void put_strings(struct page_writer *page)
{
    jsonw_open(page->json, "strings", '[');
    jsonw_text(page->json, NULL, "");
    ARRAY_EACH(const struct atom *const, string, page->strings) {
        jsonw_span(page->json, NULL, atom_span(*string));
        page_flush(page);
    }
    jsonw_close(page->json, ']');
}

void page_write_json(const struct view *view, page_json_taker *take, void *state)
{
    static const char *const kinds[SUBJECT_COUNT] = {[SUBJECT_RUN] = "run",
                                                     [SUBJECT_DIFF] = "diff",
                                                     [SUBJECT_HISTORY] = "history",
                                                     [SUBJECT_MATRIX] = "matrix"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_auto(owned_json_writer) json = jsonw_make(text);
    g_autoptr(GHashTable) positions = atom_table_new();
    g_autoptr(GPtrArray) warnings = view_other_warnings(view);
    struct page_writer page = {view, &json, take, state, {0}, positions};
    jsonw_open(&json, NULL, '{');
    page_put_texts(&page, "warnings", warnings);
    put_sides(&page);
    page_put_columns(&page);
    put_sections(&page);
    jsonw_text(&json, "kind", kinds[view->subject]);
    put_entries(&page);
    if (view->report.history) {
        page_put_revisions(&page);
    } else if (view->report.triage) {
        page_put_triage(&page);
    }
    put_strings(&page);
    jsonw_close(&json, '}');
    page_flush(&page);
    ARRAY_RELEASE(page.strings);
}
