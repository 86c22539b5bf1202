/* The entries of a history, with their stretches, and the revisions' totals. */
#include "report/html/page.h"

static void put_timeline(struct page_data *data, const struct entry *entry)
{
    page_open_entry(data, entry);
    jsonw_open(&data->json, "stretches", '[');
    for (size_t index = 0; index < page_stretch_count(entry); index++) {
        struct page_stretch stretch = page_stretch_at(entry, index);
        jsonw_open(&data->json, NULL, '[');
        jsonw_integer(&data->json, NULL, (int64_t)stretch.first_revision);
        jsonw_text(&data->json, NULL, stretch.status);
        jsonw_integer(&data->json, NULL, (int64_t)stretch.mismatches);
        jsonw_close(&data->json, ']');
    }
    jsonw_close(&data->json, ']');
    jsonw_close(&data->json, '}');
}

static void put_revision(struct page_data *data, size_t index)
{
    struct page_revision revision = page_revision_make(data->view, index);
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "name", revision.name);
    jsonw_text(&data->json, "date", revision.date);
    jsonw_integer(&data->json, "tests", (int64_t)revision.tests);
    jsonw_integer(&data->json, "failing", (int64_t)revision.failing);
    jsonw_integer(&data->json, "crashing", (int64_t)revision.crashing);
    jsonw_integer(&data->json, "mismatches", (int64_t)revision.mismatches);
    page_put_entry_list(data, "broke", &revision.broke);
    page_put_entry_list(data, "fixed", &revision.fixed);
    jsonw_close(&data->json, '}');
    page_revision_release(&revision);
}

void page_put_history(struct page_data *data)
{
    jsonw_open(&data->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, data->view->entries) {
        put_timeline(data, entry);
    }
    jsonw_close(&data->json, ']');
    jsonw_open(&data->json, "revisions", '[');
    for (size_t index = 0; index < page_revision_count(data->view); index++) {
        put_revision(data, index);
    }
    jsonw_close(&data->json, ']');
}
