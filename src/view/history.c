/* A driver's history: the tests that changed or fail, by trend. */
#include "view/history.h"

#include "view/build.h"
#include "view/words.h"

static const struct section sections[] = {
    [TREND_BROKE] = {"broke", "Broke", TONE_BAD, WEIGHT_URGENT, {0}},
    [TREND_FLAKY] = {"flaky", "Flaky", TONE_NOTICE, WEIGHT_URGENT, {0}},
    [TREND_NEVER_PASSED] = {"never-passed", "Never passed", TONE_STALE, WEIGHT_ASIDE, {0}},
    [TREND_FIXED] = {"fixed", "Fixed", TONE_GOOD, WEIGHT_ASIDE, {0}},
    [TREND_OTHER] = {"other", "Added, removed or skipped", TONE_INFO, WEIGHT_ASIDE, {0}},
};

static size_t trend_of(const struct entry *entry)
{
    return entry->timeline->trend;
}

static void add_headline(struct view *view, const struct revision *latest)
{
    const size_t *by_status = latest->totals.by_status;
    size_t failing = by_status[STATUS_FAIL] + by_status[STATUS_CRASH];
    g_autoptr(GString) text = g_string_new(NULL);
    words_count(text, failing, "failing test", "failing tests");
    view->headline = view_format(view, "%s at %s", text->str, latest->name->text);
    if (failing > 0) {
        view->tone = TONE_BAD;
    } else {
        view->tone = by_status[STATUS_PASS] > 0 ? TONE_GOOD : TONE_NOTICE;
    }
}

void view_build_history(struct view *view)
{
    const struct history *history = view->report.history;
    size_t counts[G_N_ELEMENTS(sections)] = {0};
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        (void)ARRAY_PUSH(view->entries, ((struct entry){.timeline = timeline}));
        counts[timeline->trend]++;
    }
    view_add_sections(view, sections, G_N_ELEMENTS(sections), trend_of);
    view->title = view_format(view, "History of %s", history->driver->text);
    view->summary = view->verdict = view_format(
        view,
        "%zu broke, %zu flaky, %zu never passed, %zu fixed, %zu otherwise changed, %zu steady",
        counts[TREND_BROKE], counts[TREND_FLAKY], counts[TREND_NEVER_PASSED], counts[TREND_FIXED],
        counts[TREND_OTHER], history->steady);
    view->headline = "No revisions";
    if (history->revisions.count > 0) {
        add_headline(view, ARRAY_LAST(history->revisions));
    }
}

const struct entry *entry_of_timeline(const struct view *view, const struct timeline *timeline)
{
    return &view->entries.items[timeline - view->report.history->timelines.items];
}

static const char *name_of(const struct history *history, size_t revision)
{
    return history->revisions.items[revision].name->text;
}

static void append_fix(GString *out, const struct history *history, const struct timeline *timeline)
{
    const struct flip *fix = ARRAY_LAST(timeline->flips);
    if (timeline->flips.count > 1) {
        g_string_append_printf(out, "broke in %s, ", name_of(history, fix[-1].revision));
    }
    g_string_append_printf(out, "fixed in %s", name_of(history, fix->revision));
}

static void append_failure(GString *out, const struct history *history,
                           const struct timeline *timeline)
{
    const struct stretch *failure = ARRAY_LAST(timeline->stretches);
    while (failure->absent || failure->status == STATUS_SKIP) {
        failure--;
    }
    const char *first_bad = name_of(history, timeline->first_bad);
    size_t last_bad = stretch_last(history, timeline, failure);
    bool has_stopped_running = failure != ARRAY_LAST(timeline->stretches);
    if (timeline->last_good != NO_REVISION) {
        g_string_append_printf(out, "last good %s, first bad %s",
                               name_of(history, timeline->last_good), first_bad);
    } else if (!has_stopped_running) {
        g_string_append_printf(out, "failing since %s", first_bad);
    } else if (last_bad == timeline->first_bad) {
        g_string_append_printf(out, "%s in %s",
                               failure->status == STATUS_CRASH ? "crashed" : "failed", first_bad);
    } else {
        g_string_append_printf(out, "failed in %s to %s", first_bad, name_of(history, last_bad));
    }
    if (has_stopped_running) {
        bool only_skipped = &failure[1] == ARRAY_LAST(timeline->stretches) && !failure[1].absent;
        g_string_append_printf(out, ", %s since %s", only_skipped ? "skipped" : "not run",
                               name_of(history, failure[1].first));
    }
}

void timeline_append_note(GString *out, const struct history *history,
                          const struct timeline *timeline)
{
    if (timeline->flaky) {
        g_string_append_printf(
            out, "failed %zu of %zu times (%zu%%)", timeline->failures, timeline->runs,
            (timeline->failures * 100 + timeline->runs / 2) / MAX(timeline->runs, 1));
    } else if (timeline->failing) {
        append_failure(out, history, timeline);
    } else if (timeline->flips.count > 0) {
        append_fix(out, history, timeline);
    }
}

void timeline_append_course(GString *out, const struct history *history,
                            const struct timeline *timeline, size_t most)
{
    size_t count = timeline->stretches.count;
    size_t first = count - MIN(count, most);
    g_string_append(out, first > 0 ? "... -> " : "");
    for (size_t index = first; index < count; index++) {
        const struct stretch *stretch = &timeline->stretches.items[index];
        g_string_append_printf(out, "%s%s %s", index > first ? " -> " : "",
                               history->revisions.items[stretch->first].name->text,
                               stretch_status(stretch));
        if (stretch->mismatches > 0) {
            words_count(g_string_append(out, " ("), stretch->mismatches, "mismatch)",
                        "mismatches)");
        }
    }
}

static void add_flips(struct item *item, GString *note, const struct flip_list *flips,
                      const char *word, struct brevity brevity)
{
    if (flips->count == 0) {
        return;
    }
    g_string_append_printf(note, "%s%zu %s", strchr(note->str, ';') ? ", " : "; ", flips->count,
                           word);
    g_autoptr(GString) text = g_string_new(NULL);
    struct name_list names = {.out = text, .total = flips->count, .room = brevity.name_room};
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        name_list_add(&names, (*flip)->timeline->name->text);
    }
    if (brevity.details > 0) {
        item_add_detail(item, 0, word, text->str, "");
    }
}

struct item item_of_revision(const struct revision *revision, struct brevity brevity)
{
    const struct run_totals *totals = &revision->totals;
    g_autofree char *day = g_strndup(revision->date->text, strlen("YYYY-MM-DD"));
    struct item item = item_make(revision->name->text, day, NULL, "");
    GString *note = g_string_new(NULL);
    g_string_printf(note, "%zu of %zu failing, ",
                    totals->by_status[STATUS_FAIL] + totals->by_status[STATUS_CRASH],
                    totals->tests);
    words_count(note, totals->mismatches, "mismatch", "mismatches");
    add_flips(&item, note, &revision->broke, "broke", brevity);
    add_flips(&item, note, &revision->fixed, "fixed", brevity);
    item.note = g_string_free(note, FALSE);
    return item;
}
