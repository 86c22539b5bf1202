/* The tests and causes of a run or a diff. */
#include "view/notes.h"
#include "view/page/page.h"
#include "view/words.h"

struct page_label page_label_of(const struct view *view, const struct entry *entry)
{
    struct page_label label = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    entry_append_note(text, view, entry);
    label.note = view_take_text(view, text);
    entry_append_name(text, entry);
    label.name = pool_intern(view->pool, span_of_string(text))->text;
    const struct atom *own_name = entry->timeline ? entry->timeline->test : entry->test->name;
    label.suite = view_take_text(view, g_string_truncate(text, text->len - own_name->length - 1));
    return label;
}

static void add_fact(struct page_test *test, const struct view *view, const char *label,
                     GString *value)
{
    if (value->len > 0) {
        (void)ARRAY_PUSH(test->facts, ((struct fact){label, view_take_text(view, value)}));
    }
}

static void add_attempts(struct page_test *test, const struct view *view, const struct test *now)
{
    g_autoptr(GString) value = g_string_new(NULL);
    size_t attempts = test_attempt_count(now);
    for (size_t index = 0; attempts > 1 && index < attempts; index++) {
        words_separate(value, 0, ", ");
        g_string_append(value, status_name(test_attempt(now, index)));
    }
    add_fact(test, view, "attempts", value);
}

/* A time stands beside the old one where both are known. */
static void add_time(struct page_test *test, const struct view *view, const struct entry *entry)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct slower_test, slower, view->slower) {
        if (slower->test == entry->test) {
            test->slower_rank = (size_t)(slower - view->slower.items) + 1;
            words_duration(text, slower->old_seconds);
            test->old_time = view_take_text(view, text);
            words_duration(text, slower->new_seconds);
            test->new_time = view_take_text(view, text);
        }
    }
    if (entry->now->seconds < 0) {
        return;
    }
    const struct test *before = entry->comparison ? entry->comparison->old_test : NULL;
    if (before && before->seconds >= 0) {
        words_duration(text, before->seconds);
        g_string_append(text, " -> ");
    }
    words_duration(text, entry->now->seconds);
    add_fact(test, view, test_attempt_count(entry->now) > 1 ? "time of all attempts" : "time",
             text);
}

static void add_known_causes(struct page_test *test, const struct view *view,
                             const struct failure *failure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (symptom->known) {
            words_separate(text, 0, "; ");
            g_string_append_printf(text, "%s is a ", symptom->cause->title);
            words_issue(text, symptom->known);
            test->link = *test->link ? test->link : symptom->known->link;
        }
    }
    test->partly_known = view_take_text(view, text);
}

static void add_failure(struct page_test *test, const struct view *view,
                        const struct failure *failure)
{
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) row = g_string_new(NULL);
    test->listed = test->counted && failure->listed && (view->report.diff || !failure->known);
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        triage_append_row(row, view->report.triage, failure, symptom->cause);
        if (row->len > 0) {
            words_separate(all, 0, "\n");
            g_string_append(all, g_string_truncate(row, row->len - 1)->str);
            struct fact line = {symptom->cause->id, view_take_text(view, row)};
            (void)ARRAY_PUSH(test->paste_by_cause, line);
        }
    }
    test->paste = view_take_text(view, all);
    if (!failure->known) {
        add_known_causes(test, view, failure);
    }
}

struct page_test page_test_make(const struct view *view, const struct entry *entry)
{
    bool has_devices =
        view->sides.items[0].several_devices || ARRAY_LAST(view->sides)->several_devices;
    struct page_test test = {
        .device = has_devices ? entry->test->origin->device->text : "",
        .partly_known = "",
        .paste = "",
        .old_time = "",
        .new_time = "",
        .link = entry->issue ? entry->issue->link : "",
        .counted = entry->comparison ? entry->comparison->gates : entry_fails(entry),
        .untriaged = entry->untriaged,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    entry_append_state(text, entry);
    test.state = view_take_text(view, text);
    entry_append_unrun(text, view, entry, SIZE_MAX);
    test.unrun = view_take_text(view, text);
    if (entry->issue) {
        words_issue(text, entry->issue);
    }
    test.known = view_take_text(view, text);
    if (entry->comparison) {
        page_test_add_rules(&test, view, entry->comparison);
    }
    if (entry->now) {
        add_attempts(&test, view, entry->now);
        add_time(&test, view, entry);
    }
    const struct failure *failure = triage_failure(view->report.triage, entry->now);
    if (failure) {
        add_failure(&test, view, failure);
    }
    test.result = page_result_make(view, view_run(view), entry, failure);
    return test;
}

void page_test_release(struct page_test *test)
{
    ARRAY_RELEASE(test->broken_rules);
    ARRAY_RELEASE(test->facts);
    ARRAY_RELEASE(test->paste_by_cause);
    page_result_release(&test->result);
}

static void add_cause(struct page_causes *causes, const struct view *view,
                      const struct shown_cause *shown)
{
    if (shown->cause->explained) {
        const struct entry *example = shown->entries.count > 0 ? shown->entries.items[0] : NULL;
        struct page_cause cause = {shown->id->text, shown->title->text,
                                   example ? page_label_of(view, example).name : ""};
        (void)ARRAY_PUSH(*causes, cause);
    }
}

struct page_causes page_causes_of(const struct view *view)
{
    struct page_causes causes = {0};
    ARRAY_EACH(const struct shown_cause, shown, view->causes) {
        add_cause(&causes, view, shown);
    }
    ARRAY_EACH(const struct shown_cause, shown, view->standing_causes) {
        add_cause(&causes, view, shown);
    }
    return causes;
}

const char *page_expectations_header(const struct view *view)
{
    g_autoptr(GString) header = g_string_new(NULL);
    (void)triage_append_header(header, view->report.triage);
    return view_take_text(view, header);
}
