#include "view/item.h"

#include "model/pattern.h"
#include "view/cases.h"
#include "view/history.h"
#include "view/matrix.h"
#include "view/notes.h"
#include "view/records.h"

enum {
    MOST_STRETCHES = 5,
    UNRUN_ROOM = 36, /* bytes, which leaves the remark on one line */
};

struct item item_make(const char *name, const char *state, const char *note)
{
    return (struct item){
        .name = name, .state = state, .note = note, .place = "", .remark = "", .count = 1};
}

void item_add_detail(struct item *item, size_t count, const char *title, const char *example,
                     const char *place)
{
    if (item->details.count == 0) {
        item->place = place;
    }
    (void)ARRAY_PUSH(item->details, ((struct detail){count, title, example, place}));
}

void item_release(struct item *item)
{
    ARRAY_RELEASE(item->details);
}

static void add_remark(struct item *item, const struct view *view, const char *remark)
{
    item->remark = view_join(view, item->remark, "; ", remark);
}

static void add_issue(struct item *item, const struct view *view, const struct expectation *issue,
                      const struct entry *entry)
{
    if (!issue) {
        return;
    }
    bool is_excuse = entry->comparison && entry->comparison->excuse;
    add_remark(item, view,
               view_format(view, "%s%s", is_excuse ? "excused as " : "", issue_text(view, issue)));
    item->link = issue_web_link(issue);
    if (*issue->link && !item->link) {
        item->remark = view_format(view, "%s (%s)", item->remark, issue->link);
    }
}

static const char *place_of(const struct view *view, struct record record)
{
    return view_place(view, record.run, record.mismatch->file, record.mismatch->line);
}

/* Lines that no rule read share one pattern but are unrelated, so each is shown. The last ones are
 * kept, as they are nearest to the failure. */
static void add_unread_lines(struct item *item, const struct view *view, const struct entry *entry,
                             const struct pattern_count *counted, size_t most)
{
    size_t left = counted->count;
    for (size_t index = 0; left > 0 && index < entry_record_count(entry); index++) {
        struct record record = entry_record(view, entry, index);
        if (run_pattern(record.run, record.mismatch) == counted->pattern && left-- <= most) {
            item_add_detail(item, 1, record.mismatch->text->text, "", place_of(view, record));
        }
    }
}

static void add_patterns(struct item *item, const struct view *view, const struct entry *entry,
                         const struct pattern_counts *counts, struct brevity brevity)
{
    size_t shown = brevity_shown(brevity, counts->count);
    size_t rest = counts->total;
    for (size_t index = 0; index < shown; index++) {
        const struct pattern_count *counted = &counts->items[index];
        rest -= counted->count;
        if (atom_is(counted->pattern->title, PATTERN_UNREAD)) {
            add_unread_lines(item, view, entry, counted, brevity.details);
            continue;
        }
        const char *example = record_example(view, counted->example, brevity.details == SIZE_MAX);
        if (*example && counted->count > 1) {
            example = view_format(view, "e.g. %s", example);
        }
        item_add_detail(item, counted->count,
                        record_title(view, counted->example, counted->count > 1), example,
                        place_of(view, counted->example));
    }
    if (shown < counts->count) {
        item_add_detail(item, rest,
                        view_format(view, "in %zu more patterns", counts->count - shown), "", "");
    }
}

struct item item_of_entry(const struct view *view, const struct entry *entry,
                          struct brevity brevity)
{
    const struct comparison *comparison = entry->comparison;
    bool whole = brevity.details == SIZE_MAX;
    bool is_fixed = comparison && comparison->change == CHANGE_FIXED;
    bool same_status = comparison && g_strcmp0(comparison->old_status, comparison->new_status) == 0;
    struct item item =
        item_make(entry_name(view, entry), same_status ? "" : entry_state(view, entry),
                  entry_note(view, entry));
    item.id = entry->failure ? entry->failure->cause->id : NULL;

    struct pattern_counts counts = {0};
    if (whole || (brevity.details > 0 && !is_fixed)) {
        counts = pattern_counts_of(view, entry);
    }
    if (is_fixed && counts.total > 0) {
        item.note = view_join(view, item.note, "; ",
                              view_count(view, counts.total, "mismatch gone", "mismatches gone"));
    } else if (!*item.note && counts.total > 1) {
        item.note = view_format(view, "%zu mismatches", counts.total);
    }
    add_patterns(&item, view, entry, &counts, brevity);
    if (entry->row) {
        matrix_add_details(&item, view, entry->row, whole);
    } else if (counts.total == 0 && entry_fails(entry)) {
        item.place = view_place_in_test(view, entry->run, entry->now, NULL);
    }
    ARRAY_RELEASE(counts);

    if (entry->timeline && entry->timeline->stretches.count > 1) {
        item.remark = timeline_course(view, entry->timeline, whole ? SIZE_MAX : MOST_STRETCHES);
    } else if ((whole || *view->scope) && entry->now && !comparison) {
        item.remark = cases_errors(view, entry->now);
    }
    add_remark(&item, view, entry_unrun(view, entry, whole ? SIZE_MAX : UNRUN_ROOM));
    add_issue(&item, view, entry->issue, entry);
    return item;
}

static const char *reach_of(const struct view *view, const struct shown_cause *shown)
{
    const struct cause *cause = shown->cause;
    const struct mismatch *example = cause->example_record;
    const char *tests = view_count(view, shown->entries.count, "test", "tests");
    if (cause->suites > 1) {
        return view_format(view, "%s in %zu suites", tests, cause->suites);
    }
    if (cause->mismatches > shown->entries.count && example && !example->anonymous) {
        return view_format(view, "%s, %zu mismatches", tests, cause->mismatches);
    }
    return tests;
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

const char *cause_evidence(const struct view *view, const struct shown_cause *cause, bool whole)
{
    const struct entry *entry = cause->entries.items[0];
    const struct mismatch *mismatch = cause->cause->example_record;
    const char *evidence =
        mismatch ? mismatch_evidence(view, mismatch, whole) : entry_note(view, entry);
    if (mismatch && mismatch->anonymous && !cause->cause->explained &&
        entry->now->status == STATUS_CRASH) {
        evidence = view_format(view, "after: %s", evidence); /* it is only the last line printed */
    }
    return adds_to_title(evidence, mismatch, cause->cause->title) ? evidence : "";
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
    const struct entry *example = cause->entries.items[0];
    const struct expectation *known = cause_known_issue(cause);
    struct item item = item_make(cause->cause->title, reach_of(view, cause), "");
    item.id = cause->cause->id;
    if (known && cause->cause->untriaged > 0) {
        item.remark = view_format(view, "%zu of them untriaged", cause->cause->untriaged);
    }
    add_issue(&item, view, known, example);
    item_add_detail(
        &item, 0, entry_name(view, example),
        cause_evidence(view, cause, brevity.details == SIZE_MAX),
        view_place_in_test(view, example->run, example->now, cause->cause->example_record));
    return item;
}

const char *cause_rows_to_paste(const struct view *view, const struct shown_cause *cause)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    triage_append_rows(rows, view->report.triage, cause->cause);
    return pool_intern_text(view->pool, g_strchomp(rows->str))->text;
}
