/* A driver's history: the tests that changed or fail, by trend. */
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
