/* A driver's revisions, then each test that changed, with the revisions at which it did. */
#include "report/text/screen.h"

enum {
    MOST_REVISIONS = 8,
    MOST_TESTS = 12, /* per section */
    MOST_STRETCHES = 5,
};

static const char *name_of(const struct history *history, size_t revision)
{
    return history->revisions.items[revision].name->text;
}

static void show_revisions(struct screen *screen, const struct history *history)
{
    size_t count = history->revisions.count;
    size_t first = screen->all ? 0 : count - MIN(count, MOST_REVISIONS);
    screen_heading(screen, TONE_STRONG, "Revisions", count);
    if (first > 0) {
        screen_line(screen, TONE_FAINT, "  %zu earlier, from %s", first, name_of(history, 0));
        screen->left_out = true;
    }
    for (size_t index = first; index < count; index++) {
        const struct revision *revision = &history->revisions.items[index];
        const struct run_totals *totals = &revision->totals;
        g_autofree char *day = g_strndup(revision->date->text, strlen("YYYY-MM-DD"));
        g_autoptr(GString) note = g_string_new(NULL);
        g_string_printf(note, "%zu of %zu failing, ",
                        totals->by_status[STATUS_FAIL] + totals->by_status[STATUS_CRASH],
                        totals->tests);
        digest_count(note, totals->mismatches, "mismatch", "mismatches");
        screen_entry(screen, revision->name->text, day, note->str, "");
    }
}

static void append_state(GString *out, const struct stretch *stretch)
{
    g_string_append(out, stretch_status(stretch));
    if (stretch->mismatches > 0) {
        g_string_append_printf(out, " (%zu)", stretch->mismatches);
    }
}

static void show_timeline(struct screen *screen, const struct history *history,
                          const struct timeline *timeline)
{
    g_autoptr(GString) note = g_string_new(NULL);
    digest_timeline(note, history, timeline);
    if (timeline->stretches.count == 1) { /* it has failed in the same way all along */
        const struct stretch *only = timeline->stretches.items;
        append_state(g_string_append(note, "; always "), only);
        screen_entry(screen, timeline->name->text, note->str, "", "");
        return;
    }
    screen_entry(screen, timeline->name->text, note->str, "", "");
    size_t count = timeline->stretches.count;
    size_t first = screen->all ? 0 : count - MIN(count, MOST_STRETCHES);
    g_string_assign(note, first > 0 ? "... -> " : "");
    screen->left_out = screen->left_out || first > 0;
    for (size_t index = first; index < count; index++) {
        const struct stretch *stretch = &timeline->stretches.items[index];
        g_string_append_printf(note, "%s%s ", index > first ? " -> " : "",
                               name_of(history, stretch->first));
        append_state(note, stretch);
    }
    screen_remark(screen, "%s", note->str);
}

bool text_write_history(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    static const enum tone tones[] = {[TREND_BROKE] = TONE_BAD,
                                      [TREND_FLAKY] = TONE_NOTICE,
                                      [TREND_NEVER_PASSED] = TONE_NOTICE,
                                      [TREND_FIXED] = TONE_GOOD,
                                      [TREND_OTHER] = TONE_STRONG};
    const struct history *history = report->history;
    struct screen screen = screen_make(report, output);
    screen_line(&screen, TONE_STRONG, "History of %s (mismatch counts in brackets)",
                history->driver->text);
    screen_line(&screen, TONE_PLAIN, "%s", "");
    show_revisions(&screen, history);
    size_t counts[G_N_ELEMENTS(tones)] = {0};
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        counts[timeline->trend]++;
    }
    size_t shown = 0;
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        if (timeline == history->timelines.items || timeline[-1].trend != timeline->trend) {
            screen_heading(&screen, tones[timeline->trend], digest_trend_title(timeline->trend),
                           counts[timeline->trend]);
            shown = 0;
        }
        if (screen.all || shown < MOST_TESTS) {
            show_timeline(&screen, history, timeline);
        } else if (shown == MOST_TESTS) {
            screen_line(&screen, TONE_FAINT, "  and %zu more", counts[timeline->trend] - shown);
            screen.left_out = true;
        }
        shown++;
    }
    g_autofree char *last_line =
        g_strdup_printf("%zu broke, %zu likely flaky, %zu never passed, %zu fixed, %zu otherwise "
                        "changed, %zu steady",
                        counts[TREND_BROKE], counts[TREND_FLAKY], counts[TREND_NEVER_PASSED],
                        counts[TREND_FIXED], counts[TREND_OTHER], history->steady);
    screen_finish(&screen, TONE_STRONG, last_line);
    return true;
}
