#include "view/item.h"

#include "model/pattern.h"
#include "view/cases.h"
#include "view/history.h"
#include "view/matrix.h"
#include "view/notes.h"
#include "view/records.h"
#include "view/words.h"

enum {
    MOST_STRETCHES = 5,
    UNRUN_ROOM = 36, /* bytes, which leaves the remark on one line */
};

struct item item_make(const char *name, const char *state, const char *note, const char *remark)
{
    return (struct item){.name = g_strdup(name),
                         .state = g_strdup(state),
                         .note = g_strdup(note),
                         .place = g_strdup(""),
                         .remark = g_strdup(remark),
                         .count = 1};
}

static void set_text(char **member, const char *text)
{
    g_free(*member);
    *member = g_strdup(text);
}

void item_add_detail(struct item *item, size_t count, const char *title, const char *example,
                     const char *place)
{
    if (item->details.count == 0) {
        set_text(&item->place, place);
    }
    struct detail detail = {count, g_strdup(title), g_strdup(example), g_strdup(place)};
    (void)ARRAY_PUSH(item->details, detail);
}

void item_release(struct item *item)
{
    ARRAY_EACH(struct detail, detail, item->details) {
        g_free(detail->title);
        g_free(detail->example);
        g_free(detail->place);
    }
    ARRAY_RELEASE(item->details);
    g_free(item->name);
    g_free(item->state);
    g_free(item->note);
    g_free(item->place);
    g_free(item->remark);
}

const char *entry_web_link(const struct entry *entry)
{
    return entry->issue && link_is_web(entry->issue->link) ? entry->issue->link : NULL;
}

static void append_issue(GString *out, const struct expectation *issue, const struct entry *entry)
{
    if (!issue) {
        return;
    }
    words_separate(out, 0, "; ");
    g_string_append(out, entry->comparison && entry->comparison->excuse ? "excused as " : "");
    words_issue(out, issue);
    if (*issue->link && !link_is_web(issue->link)) {
        g_string_append_printf(out, " (%s)", issue->link);
    }
}

/* Lines that no rule read share one pattern but are unrelated, so each is shown. The last ones are
 * kept, as they are nearest to the failure. */
static void add_unread_lines(struct item *item, const struct view *view,
                             const struct pattern_count *counted, size_t most)
{
    g_autoptr(GString) place = g_string_new(NULL);
    size_t left = counted->count;
    for (size_t index = 0; left > 0 && index < entry_record_count(counted->entry); index++) {
        struct record record = entry_record(view, counted->entry, index);
        if (record.run != counted->example.run ||
            record.mismatch->pattern != counted->example.mismatch->pattern || left-- > most) {
            continue;
        }
        view_append_place(string_clear(place), view, record.run, record.mismatch->file,
                          record.mismatch->line);
        item_add_detail(item, 1, record.mismatch->text->text, "", place->str);
    }
}

static void add_patterns(struct item *item, const struct view *view, struct pattern_counts *counts,
                         size_t most)
{
    pattern_counts_rank(counts);
    size_t count = counts->list.count;
    size_t shown = count - MIN(count, most) <= 1 ? count : most; /* "1 more" would save no line */
    size_t rest = counts->total;
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GString) example = g_string_new(NULL);
    g_autoptr(GString) place = g_string_new(NULL);
    for (size_t index = 0; index < shown; index++) {
        const struct pattern_count *counted = &counts->list.items[index];
        const struct mismatch *mismatch = counted->example.mismatch;
        rest -= counted->count;
        if (atom_is(counted->pattern->title, PATTERN_UNREAD)) {
            add_unread_lines(item, view, counted, most);
            continue;
        }
        record_append_example(string_clear(example), counted->example, most == SIZE_MAX);
        g_string_prepend(example, example->len > 0 && counted->count > 1 ? "e.g. " : "");
        view_append_place(string_clear(place), view, counted->example.run, mismatch->file,
                          mismatch->line);
        record_append_title(string_clear(title), counted->example, counted->count);
        item_add_detail(item, counted->count, title->str, example->str, place->str);
    }
    if (shown < count) {
        g_string_printf(example, "in %zu more patterns", count - shown);
        item_add_detail(item, rest, example->str, "", "");
    }
}

struct item item_of_entry(const struct view *view, const struct entry *entry,
                          struct brevity brevity)
{
    bool whole = brevity.details == SIZE_MAX;
    struct pattern_counts counts = {0};
    const struct comparison *comparison = entry->comparison;
    if (whole || (brevity.details > 0 && (!comparison || comparison->change != CHANGE_FIXED))) {
        pattern_counts_add(&counts, view, entry);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) state = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autoptr(GString) remark = g_string_new(NULL);
    entry_append_name(name, entry);
    if (entry->row) {
        matrix_append_failing(state, view, entry->row);
    } else if (!comparison || g_strcmp0(comparison->old_status, comparison->new_status) != 0) {
        entry_append_state(state, entry);
    }
    entry_append_note(note, view, entry);
    if (comparison && comparison->change == CHANGE_FIXED && counts.total > 0) {
        words_separate(note, 0, "; ");
        words_count(note, counts.total, "mismatch gone", "mismatches gone");
    } else if (note->len == 0 && counts.total > 1) {
        words_count(note, counts.total, "mismatch", "mismatches");
    }
    if (entry->timeline && entry->timeline->stretches.count > 1) {
        timeline_append_course(remark, view->report.history, entry->timeline,
                               whole ? SIZE_MAX : MOST_STRETCHES);
    } else if ((whole || *view->scope) && entry->now && !comparison) {
        cases_append_errors(remark, entry->now);
    }
    entry_append_unrun(remark, view, entry, whole ? SIZE_MAX : UNRUN_ROOM);
    append_issue(remark, entry->issue, entry);
    struct item item = item_make(name->str, state->str, note->str, remark->str);
    item.link = entry_web_link(entry);
    item.id = entry->cause ? entry->cause->id->text : NULL;
    if (entry->row) {
        matrix_add_details(&item, view, entry->row, whole);
    }
    add_patterns(&item, view, &counts, brevity.details);
    if (counts.total == 0 && entry_fails(entry)) {
        view_append_place(string_clear(name), view, view_run(view), entry->now->file,
                          entry->now->line);
        set_text(&item.place, name->str);
    }
    pattern_counts_clear(&counts);
    return item;
}

static void append_reach(GString *out, const struct shown_cause *shown)
{
    const struct cause *cause = shown->cause;
    const struct mismatch *example = cause->example_record;
    words_count(out, shown->entries.count, "test", "tests");
    if (cause->suites > 1) {
        g_string_append_printf(out, " in %zu suites", cause->suites);
    } else if (cause->mismatches > shown->entries.count && example && !example->anonymous) {
        g_string_append_printf(out, ", %zu mismatches", cause->mismatches);
    }
}

static bool adds_to_title(const char *evidence, const struct mismatch *mismatch, const char *title)
{
    if (mismatch && g_str_has_prefix(evidence, "expected CL_")) {
        return !strstr(title, mismatch->expected->text) || !strstr(title, mismatch->actual->text);
    }
    size_t length = strlen(evidence);
    while (length > 0 && strchr(".!", evidence[length - 1])) {
        length--;
    }
    g_autofree char *words = g_strndup(evidence, length);
    return !strstr(title, words);
}

static void add_example(struct item *item, const struct view *view, const struct shown_cause *shown,
                        bool whole)
{
    const struct entry *entry = shown->entries.items[0];
    const struct mismatch *mismatch = shown->cause->example_record;
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) evidence = g_string_new(NULL);
    g_autoptr(GString) place = g_string_new(NULL);
    if (mismatch) {
        bool is_last =
            mismatch->anonymous && !shown->cause->explained && entry->now->status == STATUS_CRASH;
        g_string_append(evidence, is_last ? "after: " : "");
        mismatch_append_evidence(evidence, mismatch, whole);
        view_append_place(place, view, view_run(view), mismatch->file, mismatch->line);
    } else {
        entry_append_note(evidence, view, entry);
        view_append_place(place, view, view_run(view), entry->now->file, entry->now->line);
    }
    entry_append_name(name, entry);
    bool is_news = adds_to_title(evidence->str, mismatch, shown->title->text);
    item_add_detail(item, 0, name->str, is_news ? evidence->str : "", place->str);
}

const struct expectation *cause_known_issue(const struct shown_cause *cause)
{
    ARRAY_EACH(const struct failure *const, failure, cause->cause->failures) {
        if (failure_symptom(*failure, cause->cause)->known) {
            return failure_symptom(*failure, cause->cause)->known;
        }
    }
    return NULL;
}

struct item item_of_cause(const struct view *view, const struct shown_cause *cause,
                          struct brevity brevity)
{
    g_autoptr(GString) reach = g_string_new(NULL);
    g_autoptr(GString) remark = g_string_new(NULL);
    append_reach(reach, cause);
    const struct expectation *known = cause_known_issue(cause);
    if (known && cause->cause->untriaged > 0) {
        g_string_append_printf(remark, "%zu of them untriaged", cause->cause->untriaged);
    }
    append_issue(remark, known, cause->entries.items[0]);
    struct item item = item_make(cause->title->text, reach->str, "", remark->str);
    item.id = cause->id->text;
    item.link = known && link_is_web(known->link) ? known->link : NULL;
    add_example(&item, view, cause, brevity.details == SIZE_MAX);
    return item;
}

char *cause_rows_to_paste(const struct view *view, const struct shown_cause *cause)
{
    GString *rows = g_string_new(NULL);
    triage_append_rows(rows, view->report.triage, cause->cause);
    return g_strchomp(g_string_free(rows, FALSE));
}
