/* The revisions of a history, and a test's way through them. */
#include "view/page/writer.h"

void page_put_timeline(struct page_writer *page, const struct entry *entry)
{
    jsonw_open(page->json, "stretches", '[');
    ARRAY_EACH(const struct stretch, stretch, entry->timeline->stretches) {
        jsonw_open(page->json, NULL, '[');
        jsonw_integer(page->json, NULL, (int64_t)stretch->first);
        jsonw_text(page->json, NULL, stretch_status(stretch));
        jsonw_integer(page->json, NULL, (int64_t)stretch->mismatches);
        jsonw_close(page->json, ']');
    }
    jsonw_close(page->json, ']');
}

/* The view has an entry for each timeline, at the same position. */
static void put_flips(struct page_writer *page, const char *key, const struct flip_list *flips)
{
    jsonw_open(page->json, key, '[');
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        jsonw_integer(page->json, NULL,
                      (*flip)->timeline - page->view->report.history->timelines.items);
    }
    jsonw_close(page->json, ']');
}

void page_put_revisions(struct page_writer *page)
{
    jsonw_open(page->json, "revisions", '[');
    ARRAY_EACH(const struct revision, revision, page->view->report.history->revisions) {
        const struct run_totals *totals = &revision->totals;
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "name", revision->name->text);
        jsonw_text(page->json, "date", revision->date->text);
        jsonw_integer(page->json, "tests", (int64_t)totals->tests);
        jsonw_integer(page->json, "failing", (int64_t)count_failing(totals->by_status));
        jsonw_integer(page->json, "crashing", (int64_t)totals->by_status[STATUS_CRASH]);
        jsonw_integer(page->json, "mismatches", (int64_t)totals->mismatches);
        put_flips(page, "broke", &revision->broke);
        put_flips(page, "fixed", &revision->fixed);
        jsonw_close(page->json, '}');
    }
    jsonw_close(page->json, ']');
}
