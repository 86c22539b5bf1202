/* The tests and causes of a run or a diff. */
#include "view/notes.h"
#include "view/page/writer.h"
#include "view/rerun.h"
#include "view/unexplained.h"
#include "view/words.h"

static const char *duration_of(const struct view *view, double seconds)
{
    g_autoptr(GString) text = g_string_new(NULL);
    words_duration(text, seconds);
    return view_take_text(view, text);
}

static void put_attempts_and_time(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    const struct test *before = entry->comparison ? entry->comparison->old_test : NULL;
    size_t attempts = test_attempt_count(entry->now);
    struct fact facts[2];
    size_t count = 0;
    if (attempts > 1) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t index = 0; index < attempts; index++) {
            words_add(text, ", ", status_name(test_attempt(entry->now, index)));
        }
        facts[count++] = (struct fact){"attempts", view_take_text(view, text)};
    }
    if (entry->now->seconds >= 0) {
        const char *old = before && before->seconds >= 0 ? duration_of(view, before->seconds) : "";
        facts[count++] =
            (struct fact){attempts > 1 ? "time of all attempts" : "time",
                          view_join(view, old, " -> ", duration_of(view, entry->now->seconds))};
    }
    page_put_facts(page, "facts", facts, count);
}

static void put_slower(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    ARRAY_EACH(const struct slower_test, slower, view->slower) {
        if (slower->test == entry->test) {
            jsonw_integer(page->json, "slowerRank", slower - view->slower.items + 1);
            jsonw_open(page->json, "slower", '[');
            jsonw_text(page->json, NULL, duration_of(view, slower->old_seconds));
            jsonw_text(page->json, NULL, duration_of(view, slower->new_seconds));
            jsonw_close(page->json, ']');
        }
    }
}

/* A test that is not known as a whole may still have causes that are. */
static void put_known_issues(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    const char *link = entry->issue ? entry->issue->link : "";
    g_autoptr(GString) partly = g_string_new(NULL);
    if (entry_is_untriaged(entry)) {
        ARRAY_EACH(const struct symptom, symptom, entry->failure->symptoms) {
            if (symptom->known) {
                words_add(partly, "; ", symptom->cause->title);
                words_add(partly, " is a ", issue_text(view, symptom->known));
                link = *link ? link : symptom->known->link;
            }
        }
    }
    page_put_text(page, "partlyKnown", partly->str);
    page_put_text(page, "known", issue_text(view, entry->issue));
    page_put_text(page, "link", link);
}

void page_put_test(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    const struct failure *failure = entry->failure;
    ARRAY(struct fact) rows = {0}; /* for expectations.csv, by the id of their cause */
    g_autoptr(GString) all_rows = g_string_new(NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    for (size_t index = 0; failure && index < failure->symptoms.count; index++) {
        const struct cause *cause = failure->symptoms.items[index].cause;
        triage_append_row(row, view->report.triage, failure, cause);
        if (row->len > 0) {
            words_add(all_rows, "\n", g_string_truncate(row, row->len - strlen("\n"))->str);
            (void)ARRAY_PUSH(rows, ((struct fact){cause->id, view_take_text(view, row)}));
        }
    }
    bool has_devices =
        view->sides.items[0].several_devices || ARRAY_LAST(view->sides)->several_devices;
    bool counted = entry->comparison ? entry->comparison->gates : entry_fails(entry);
    page_put_text(page, "state", entry_state(view, entry));
    page_put_text(page, "device", has_devices ? entry->test->origin->device->text : "");
    page_put_text(page, "unrun", entry_unrun(view, entry, SIZE_MAX));
    put_known_issues(page, entry);
    page_put_text(page, "paste", all_rows->str);
    page_put_flag(page, "counted", counted);
    page_put_flag(page, "listed",
                  counted && failure && failure->listed && (entry->comparison || !failure->known));
    page_put_flag(page, "untriaged", entry_is_untriaged(entry));
    if (entry->comparison) {
        page_put_broken_rules(page, entry->comparison);
    }
    if (entry->now) {
        put_attempts_and_time(page, entry);
    }
    page_put_facts(page, "pasteByCause", rows.items, rows.count);
    put_slower(page, entry);
    page_put_result(page, entry);
    ARRAY_RELEASE(rows);
}

static void put_cause(struct page_writer *page, const struct cause *cause, const char *example)
{
    if (cause->explained) {
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "id", cause->id);
        jsonw_text(page->json, "title", cause->title);
        page_put_text(page, "example", example);
        jsonw_close(page->json, '}');
    }
}

/* The view's causes, and then those of the failures that a diff does not count. */
static void put_causes(struct page_writer *page)
{
    const struct view *view = page->view;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    jsonw_open(page->json, "causes", '[');
    ARRAY_EACH(const struct shown_cause, shown, view->causes) {
        put_cause(page, shown->cause, entry_name(view, shown->entries.items[0]));
        g_hash_table_add(written, (gpointer)shown->cause);
    }
    ARRAY_EACH(const struct failure, failure, view->report.triage->causes->failures) {
        ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
            if (g_hash_table_add(written, symptom->cause)) {
                put_cause(page, symptom->cause, "");
            }
        }
    }
    jsonw_close(page->json, ']');
}

void page_put_triage(struct page_writer *page)
{
    const struct view *view = page->view;
    put_causes(page);
    struct entry_list unexplained = unexplained_by_message(view);
    page_put_entry_list(page, "unexplained", unexplained);
    if (unexplained.count > 1) {
        page_put_text(page, "unexplainedRerun", unexplained_rerun(view, RERUN_LONGEST));
    }
    ARRAY_RELEASE(unexplained);
    const char *header = view_expectations_header(view);
    page_put_text(page, "expectationsHeader", *header ? view_format(view, "%s\n", header) : "");
    if (view->report.accept_command) {
        page_put_facts(page, "advice", &(struct fact){ACCEPT_ADVICE, view->report.accept_command},
                       1);
    }
    g_autoptr(GPtrArray) commands = rerun_of_view(view, RERUN_LONGEST, true);
    page_put_texts(page, "rerun", commands);
}
