/* The page of a diff: first what fails the gate, last what did not change. */
#include "report/html/page.h"
#include "report/rerun.h"

#define ARROW " \u2192 "

enum standing {
    STANDING_GATES,
    STANDING_EXCUSED,
    STANDING_CHANGED,
    STANDING_STILL_CRASHING,
    STANDING_STILL_FAILING,
    STANDING_UNCHANGED,
};

static enum standing standing_of(const struct comparison *comparison)
{
    if (comparison->excuse) {
        return STANDING_EXCUSED;
    }
    if (comparison->change != CHANGE_NONE) {
        return comparison->gates ? STANDING_GATES : STANDING_CHANGED;
    }
    if (comparison_is_persisting_crash(comparison)) {
        return STANDING_STILL_CRASHING;
    }
    bool fails = comparison->new_test && status_is_failing(comparison->new_test->status);
    return fails ? STANDING_STILL_FAILING : STANDING_UNCHANGED;
}

static json_t *state_of(const struct comparison *comparison)
{
    const char *before = comparison_status(comparison->old_status);
    const char *after = comparison_status(comparison->new_status);
    return strcmp(before, after) == 0 ? html_text(after)
                                      : json_sprintf("%s" ARROW "%s", before, after);
}

static json_t *cases_of(const struct comparison *comparison)
{
    json_t *cases = json_array();
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        const struct test_case *named = change->new_case ? change->new_case : change->old_case;
        codec_append(cases, json_pack("[soo]", named->name->text, html_case_state(change->old_case),
                                      html_case_state(change->new_case)));
    }
    return cases;
}

static void put_excuse(json_t *entry, const struct comparison *comparison)
{
    const struct expectation *excuse = comparison->excuse;
    g_autofree char *text =
        g_strconcat(digest_change_title(comparison->change),
                    excuse->flaky ? ", but flaky" : ", but a known failure",
                    excuse->until ? " until " : "", excuse->until ? excuse->until : "", ": ",
                    *excuse->reason ? excuse->reason : "no reason given", NULL);
    codec_put(entry, "excuse", html_text(text));
}

static void add_comparison(struct html_page *page, json_t *entries, const struct diff *diff,
                           const struct comparison *comparison)
{
    const struct test *after = comparison->new_test;
    json_t *entry = html_add_test(page, entries, comparison_test(comparison));
    codec_put(entry, "state", state_of(comparison));
    codec_put(entry, "cases", cases_of(comparison));
    if (comparison->excuse) {
        put_excuse(entry, comparison);
    }
    struct tallies tallies = {0};
    tallies_add_comparison(&tallies, diff, comparison);
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        html_add_mismatch(page, diff_run_of(diff, change), change->mismatch, change);
    }
    /* A crash may have printed nothing new; its lines still say how far it got. */
    if (comparison->mismatches.count == 0 && after && after->status == STATUS_CRASH) {
        ARRAY_EACH(const struct mismatch, mismatch, after->mismatches) {
            html_add_mismatch(page, diff->new_run, mismatch, NULL);
        }
    }
    g_autoptr(GString) note = g_string_new(NULL);
    digest_change(note, comparison);
    if (note->len == 0 && comparison->change == CHANGE_FIXED && tallies.total > 0) {
        digest_count(note, tallies.total, "mismatch gone", "mismatches gone");
    }
    html_end_test(page, entry, &tallies, note);
}

/* `changes` are CHANGE_BIT()s. */
static void add_section(struct html_page *page, const struct diff *diff, enum standing standing,
                        uint32_t changes, const char *title, const char *tone)
{
    json_t *entries = html_add_section(page, title, tone, standing < STANDING_STILL_FAILING);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (standing_of(comparison) == standing && (changes & CHANGE_BIT(comparison->change))) {
            add_comparison(page, entries, diff, comparison);
        }
    }
}

static void add_sections(struct html_page *page, const struct diff *diff)
{
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        add_section(page, diff, STANDING_GATES, CHANGE_BIT(change), digest_change_title(change),
                    "bad");
    }
    add_section(page, diff, STANDING_EXCUSED, UINT32_MAX, "Excused", "notice");
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        const char *other = change == CHANGE_ADDED || change == CHANGE_REMOVED ? "info" : "notice";
        add_section(page, diff, STANDING_CHANGED, CHANGE_BIT(change), digest_change_title(change),
                    change == CHANGE_FIXED || change == CHANGE_BETTER ? "good" : other);
    }
    add_section(page, diff, STANDING_STILL_CRASHING, UINT32_MAX, "Still crashing", "crash");
    add_section(page, diff, STANDING_STILL_FAILING, UINT32_MAX, "Still failing", "stale");
    add_section(page, diff, STANDING_UNCHANGED, UINT32_MAX, "Other unchanged tests", "quiet");
}

static struct html_page begin(const struct diff *diff, struct output *output)
{
    g_autofree char *title =
        g_strconcat(diff->old_run->name->text, ARROW, diff->new_run->name->text, NULL);
    g_autoptr(GString) verdict = g_string_new(NULL);
    digest_verdict(verdict, diff);
    g_auto(GStrv) parts = g_strsplit(verdict->str, ", ", 2);
    return html_begin(
        output, "diff",
        (struct html_heading){title, parts[0], parts[1], diff->gating > 0 ? "bad" : "good"});
}

bool html_write_diff(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    const struct diff *diff = view->report.diff;
    struct html_page page = begin(diff, output);
    html_add_run(&page, diff->old_run);
    html_add_run(&page, diff->new_run);
    for (guint index = 0; index < diff->warnings->len; index++) {
        html_add(&page, "warnings", html_text(diff->warnings->pdata[index]));
    }
    g_autoptr(GPtrArray) commands = rerun_commands(diff);
    for (guint index = 0; index < commands->len; index++) {
        html_add(&page, "rerun", html_text(commands->pdata[index]));
    }
    add_sections(&page, diff);
    html_finish(&page);
    return true;
}
