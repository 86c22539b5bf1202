/* The tests and causes of a run or a diff. */
#include "view/item.h"
#include "view/notes.h"
#include "view/page/page.h"
#include "view/words.h"

struct page_label page_label_of(const struct view *view, const struct entry *entry)
{
    struct page_label label = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    entry_append_note(text, view, entry);
    label.note = page_take_text(view, text);
    entry_append_name(text, entry);
    label.name = pool_intern(view->pool, span_of_string(text))->text;
    const struct atom *own_name = entry->timeline ? entry->timeline->test : entry->test->name;
    label.suite = page_take_text(view, g_string_truncate(text, text->len - own_name->length - 1));
    return label;
}

static void add_fact(struct page_test *test, const struct view *view, const char *label,
                     GString *value)
{
    if (value->len > 0) {
        (void)ARRAY_PUSH(test->facts, ((struct fact){label, page_take_text(view, value)}));
    }
}

static void add_facts(struct page_test *test, const struct view *view, const struct test *now)
{
    g_autoptr(GString) value = g_string_new(NULL);
    size_t attempts = test_attempt_count(now);
    for (size_t index = 0; attempts > 1 && index < attempts; index++) {
        words_separate(value, 0, ", ");
        g_string_append(value, status_name(test_attempt(now, index)));
    }
    add_fact(test, view, "attempts", value);
    if (now->seconds >= 0) {
        g_string_printf(value, "%.1f s", now->seconds);
    }
    add_fact(test, view, "time", value);
}

struct page_test page_test_make(const struct view *view, const struct entry *entry)
{
    bool has_devices =
        view->sides.items[0].several_devices || ARRAY_LAST(view->sides)->several_devices;
    struct page_test test = {
        .device = has_devices ? entry->test->origin->device->text : "",
        .cause = entry->cause ? entry->cause->id->text : "",
        .link = entry->issue ? entry->issue->link : "",
        .counted = entry->comparison ? entry->comparison->gates : entry_fails(entry),
        .crashed = entry->now && entry->now->status == STATUS_CRASH,
        .untriaged = entry->untriaged,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    entry_append_state(text, entry);
    test.state = page_take_text(view, text);
    entry_append_unrun(text, view, entry, SIZE_MAX);
    test.unrun = page_take_text(view, text);
    if (entry->issue) {
        words_issue(text, entry->issue);
    }
    test.known = page_take_text(view, text);
    if (entry->now) {
        add_facts(&test, view, entry->now);
    }
    const struct failure *failure =
        entry->cause ? triage_failure(view->report.triage, entry->now) : NULL;
    test.result = page_result_make(view, view_run(view), entry, failure ? failure->example : NULL);
    return test;
}

void page_test_release(struct page_test *test)
{
    ARRAY_RELEASE(test->facts);
    page_result_release(&test->result);
}

size_t page_cause_count(const struct view *view)
{
    return view->causes.count + view->standing_causes.count;
}

struct page_cause page_cause_at(const struct view *view, size_t index)
{
    const struct shown_cause *shown =
        index < view->causes.count ? &view->causes.items[index]
                                   : &view->standing_causes.items[index - view->causes.count];
    g_autofree char *rows = cause_rows_to_paste(view, shown);
    return (struct page_cause){
        .id = shown->id->text,
        .title = shown->title->text,
        .explained = shown->cause->explained,
        .example =
            shown->entries.count > 0 ? page_label_of(view, shown->entries.items[0]).name : "",
        .rows = pool_intern_text(view->pool, rows)->text,
    };
}

const char *page_expectations_header(const struct view *view)
{
    g_autoptr(GString) header = g_string_new(NULL);
    (void)triage_append_header(header, view->report.triage);
    return page_take_text(view, header);
}
