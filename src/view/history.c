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
    size_t failing = count_failing(by_status);
    const char *tests = view_count(view, failing, "failing test", "failing tests");
    view->headline = view_format(view, "%s at %s", tests, latest->name->text);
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

static const char *name_of(const struct view *view, size_t revision)
{
    return view->report.history->revisions.items[revision].name->text;
}

static const char *fix_note(const struct view *view, const struct timeline *timeline)
{
    const struct flip *fix = ARRAY_LAST(timeline->flips);
    const char *fixed = view_format(view, "fixed in %s", name_of(view, fix->revision));
    return timeline->flips.count > 1
               ? view_format(view, "broke in %s, %s", name_of(view, fix[-1].revision), fixed)
               : fixed;
}

static const char *failure_note(const struct view *view, const struct timeline *timeline)
{
    const struct stretch *failure = ARRAY_LAST(timeline->stretches);
    while (failure->absent || failure->status == STATUS_SKIP) {
        failure--;
    }
    const char *first_bad = name_of(view, timeline->first_bad);
    size_t last_bad = stretch_last(view->report.history, timeline, failure);
    bool has_stopped_running = failure != ARRAY_LAST(timeline->stretches);
    g_autoptr(GString) note = g_string_new(NULL);
    if (timeline->last_good != NO_REVISION) {
        g_string_printf(note, "last good %s, first bad %s", name_of(view, timeline->last_good),
                        first_bad);
    } else if (!has_stopped_running) {
        g_string_printf(note, "failing since %s", first_bad);
    } else if (last_bad == timeline->first_bad) {
        g_string_printf(note, "%s in %s", failure->status == STATUS_CRASH ? "crashed" : "failed",
                        first_bad);
    } else {
        g_string_printf(note, "failed in %s to %s", first_bad, name_of(view, last_bad));
    }
    if (has_stopped_running) {
        bool only_skipped = &failure[1] == ARRAY_LAST(timeline->stretches) && !failure[1].absent;
        g_string_append_printf(note, ", %s since %s", only_skipped ? "skipped" : "not run",
                               name_of(view, failure[1].first));
    }
    return view_take_text(view, note);
}

const char *timeline_note(const struct view *view, const struct timeline *timeline)
{
    if (timeline->flaky) {
        size_t percent = (timeline->failures * 100 + timeline->runs / 2) / MAX(timeline->runs, 1);
        return view_format(view, "failed %zu of %zu times (%zu%%)", timeline->failures,
                           timeline->runs, percent);
    }
    if (timeline->failing) {
        return failure_note(view, timeline);
    }
    return timeline->flips.count > 0 ? fix_note(view, timeline) : "";
}

const char *timeline_course(const struct view *view, const struct timeline *timeline, size_t most)
{
    size_t count = timeline->stretches.count;
    size_t first = count - MIN(count, most);
    g_autoptr(GString) course = g_string_new(first > 0 ? "..." : "");
    for (size_t index = first; index < count; index++) {
        const struct stretch *stretch = &timeline->stretches.items[index];
        words_add(course, " -> ", name_of(view, stretch->first));
        words_add(course, " ", stretch_status(stretch));
        if (stretch->mismatches > 0) {
            g_string_append_printf(course, " (%s)",
                                   view_count(view, stretch->mismatches, "mismatch", "mismatches"));
        }
    }
    return view_take_text(view, course);
}

static void add_flips(struct item *item, const struct view *view, const struct flip_list *flips,
                      const char *word, struct brevity brevity)
{
    if (flips->count == 0 || brevity.details == 0) {
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    struct short_list names = {.out = text, .total = flips->count, .room = brevity.name_room};
    ARRAY_EACH(const struct flip *const, flip, *flips) {
        short_list_add(&names, (*flip)->timeline->name->text);
    }
    item_add_detail(item, 0, word, view_take_text(view, text), "");
}

struct item item_of_revision(const struct view *view, const struct revision *revision,
                             struct brevity brevity)
{
    const struct run_totals *totals = &revision->totals;
    const char *results =
        view_format(view, "%zu of %zu failing, %s", count_failing(totals->by_status), totals->tests,
                    view_count(view, totals->mismatches, "mismatch", "mismatches"));
    const char *flips = view_add_count(view, "", revision->broke.count, "broke", "broke");
    flips = view_add_count(view, flips, revision->fixed.count, "fixed", "fixed");
    const char *day = view_format(view, "%.*s", (int)strlen("YYYY-MM-DD"), revision->date->text);
    struct item item = item_make(revision->name->text, day, view_join(view, results, "; ", flips));
    add_flips(&item, view, &revision->broke, "broke", brevity);
    add_flips(&item, view, &revision->fixed, "fixed", brevity);
    return item;
}
