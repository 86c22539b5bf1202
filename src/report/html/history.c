/* The entries of a history, with their stretches, and the revisions' totals. */
#include "report/html/page.h"

static void put_timeline(struct page_data *data, const struct entry *entry)
{
    page_open_entry(data, entry);
    jsonw_open(&data->json, "stretches", '[');
    ARRAY_EACH(const struct stretch, stretch, entry->timeline->stretches) {
        jsonw_open(&data->json, NULL, '[');
        jsonw_integer(&data->json, NULL, (int64_t)stretch->first);
        jsonw_text(&data->json, NULL, stretch_status(stretch));
        jsonw_integer(&data->json, NULL, (int64_t)stretch->mismatches);
        jsonw_close(&data->json, ']');
    }
    jsonw_close(&data->json, ']');
    jsonw_close(&data->json, '}');
}

static void put_revision(struct json_writer *json, const struct revision *revision)
{
    jsonw_open(json, NULL, '{');
    jsonw_atom(json, "name", revision->name);
    jsonw_atom(json, "date", revision->date);
    for (enum status status = STATUS_SKIP; status <= STATUS_CRASH; status++) {
        jsonw_integer(json, status_name(status), (int64_t)revision->totals.by_status[status]);
    }
    jsonw_integer(json, "mismatches", (int64_t)revision->totals.mismatches);
    jsonw_close(json, '}');
}

void page_put_history(struct page_data *data)
{
    jsonw_open(&data->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, data->view->entries) {
        put_timeline(data, entry);
    }
    jsonw_close(&data->json, ']');
    jsonw_open(&data->json, "revisions", '[');
    ARRAY_EACH(const struct revision, revision, data->view->report.history->revisions) {
        put_revision(&data->json, revision);
    }
    jsonw_close(&data->json, ']');
}
