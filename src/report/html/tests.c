/* The entries and causes of a run or a diff. */
#include "report/html/page.h"
#include "view/rerun.h"
#include "view/unexplained.h"

static void put_test(struct page_data *data, const struct entry *entry)
{
    struct page_test test = page_test_make(data->view, entry);
    page_open_entry(data, entry);
    page_put_text(data, "state", test.state);
    page_put_text(data, "device", test.device);
    page_put_text(data, "unrun", test.unrun);
    page_put_text(data, "partlyKnown", test.partly_known);
    page_put_text(data, "known", test.known);
    page_put_text(data, "link", test.link);
    page_put_text(data, "paste", test.paste);
    page_put_flag(data, "counted", test.counted);
    page_put_flag(data, "listed", test.listed);
    page_put_flag(data, "untriaged", test.untriaged);
    if (test.broken_rules.count > 0) {
        page_put_texts(data, "broken", test.broken_rules.items, test.broken_rules.count);
    }
    page_put_facts(data, "facts", test.facts.items, test.facts.count);
    page_put_facts(data, "pasteByCause", test.paste_by_cause.items, test.paste_by_cause.count);
    if (test.slower_rank > 0) {
        page_put_number(data, "slowerRank", test.slower_rank);
        page_put_texts(data, "slower", (const char *[]){test.old_time, test.new_time}, 2);
    }
    page_put_result(data, &test.result);
    jsonw_close(&data->json, '}');
    page_test_release(&test);
}

static void put_cause(struct page_data *data, const struct page_cause *cause)
{
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "id", cause->id);
    jsonw_text(&data->json, "title", cause->title);
    page_put_text(data, "example", cause->example);
    jsonw_close(&data->json, '}');
    page_flush(data);
}

static void put_unexplained(struct page_data *data)
{
    struct entry_list entries = unexplained_by_message(data->view);
    page_put_entry_list(data, "unexplained", &entries);
    g_autofree char *command =
        entries.count > 1 ? unexplained_rerun(data->view, RERUN_LONGEST) : NULL;
    page_put_text(data, "unexplainedRerun", command ? command : "");
    ARRAY_RELEASE(entries);
}

void page_put_tests(struct page_data *data)
{
    const struct view *view = data->view;
    jsonw_open(&data->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, view->entries) {
        put_test(data, entry);
    }
    jsonw_close(&data->json, ']');

    jsonw_open(&data->json, "causes", '[');
    struct page_causes causes = page_causes_of(view);
    ARRAY_EACH(const struct page_cause, cause, causes) {
        put_cause(data, cause);
    }
    ARRAY_RELEASE(causes);
    jsonw_close(&data->json, ']');
    put_unexplained(data);
    page_put_text(data, "expectationsHeader", page_expectations_header(view));
    if (view->report.accept_command) {
        const struct fact advice = {ACCEPT_ADVICE, view->report.accept_command};
        page_put_facts(data, "advice", &advice, 1);
    }

    g_autoptr(GPtrArray) commands = rerun_of_view(view, RERUN_LONGEST, true);
    page_put_texts(data, "rerun", (const char *const *)commands->pdata, commands->len);
}
