/* The page of a history: the revisions' totals, and each test's stretches by trend. */
#include "base/error.h"
#include "report/digest.h"
#include "report/html/page.h"

static const struct group {
    const char *tone;
    enum trend trend;
} groups[] = {
    {"bad", TREND_BROKE},  {"notice", TREND_FLAKY}, {"stale", TREND_NEVER_PASSED},
    {"good", TREND_FIXED}, {"info", TREND_OTHER},
};

static json_t *note_of(const struct history *history, const struct timeline *timeline)
{
    g_autoptr(GString) note = g_string_new(NULL);
    digest_timeline(note, history, timeline);
    return html_text(note->str);
}

static json_t *entry_of(const struct history *history, const struct timeline *timeline)
{
    /* The name is "suite/test", with the suite's variant if it has one. */
    struct span name = atom_span(timeline->name);
    json_t *entry = json_object();
    codec_put(entry, "suite", json_stringn(name.data, name.length - timeline->test->length - 1));
    codec_put_text(entry, "test", timeline->test, CODEC_FULL);
    codec_put(entry, "note", note_of(history, timeline));
    json_t *stretches = json_array();
    ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
        codec_append(stretches,
                     json_pack("[IsI]", (json_int_t)stretch->first, stretch_status(stretch),
                               (json_int_t)stretch->mismatches));
    }
    codec_put(entry, "stretches", stretches);
    return entry;
}

static struct html_page begin(const struct history *history, struct output *output)
{
    g_autofree char *title = g_strconcat("History of ", history->driver->text, NULL);
    g_autoptr(GString) verdict = g_string_new(NULL);
    g_autoptr(GString) summary = g_string_new(NULL);
    const struct revision *latest = ARRAY_LAST(history->revisions);
    const size_t *by_status = latest->totals.by_status;
    size_t failing = by_status[STATUS_FAIL] + by_status[STATUS_CRASH];
    digest_count(verdict, failing, "failing test", "failing tests");
    g_string_append_printf(verdict, " at %s", latest->name->text);
    digest_count(summary, history->revisions.count, "revision; ", "revisions; ");
    digest_count(summary, history->timelines.count, "test", "tests");
    g_string_append_printf(summary, " changed or failed, %zu steady", history->steady);
    const char *calm = by_status[STATUS_PASS] > 0 ? "good" : "notice";
    return html_begin(
        output, "history",
        (struct html_heading){title, verdict->str, summary->str, failing > 0 ? "bad" : calm});
}

bool html_write_history(const struct view *view, struct output *output, GError **error)
{
    const struct history *history = view->report.history;
    if (history->revisions.count == 0) {
        return FAIL(error, ERROR_BAD_INPUT, "%s has no revisions", history->driver->text);
    }
    struct html_page page = begin(history, output);
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        json_t *record = json_object();
        codec_put_text(record, "name", revision->name, CODEC_FULL);
        codec_put_text(record, "date", revision->date, CODEC_FULL);
        codec_put_totals(record, &revision->totals);
        html_add(&page, "revisions", record);
    }
    TABLE_EACH(const struct group, group, groups) {
        json_t *entries =
            html_add_section(&page, digest_trend_title(group->trend), group->tone, true);
        ARRAY_EACH(const struct timeline, timeline, history->timelines) {
            if (timeline->trend == group->trend) {
                codec_append(entries, entry_of(history, timeline));
            }
        }
    }
    html_finish(&page);
    return true;
}
