/* A diff: first what fails the gate, last what did not change. */
#include "view/build.h"
#include "view/cases.h"
#include "view/gate.h"
#include "view/words.h"

/* A change has two sections: SECTION_GATES plus the change, and SECTION_CHANGED plus the change. */
enum diff_section {
    SECTION_GATES = 0,
    SECTION_EXCUSED = SECTION_GATES + CHANGE_NONE,
    SECTION_ALLOWED_FLAKE,
    SECTION_CHANGED,
    SECTION_STILL_CRASHING = SECTION_CHANGED + CHANGE_NONE,
    SECTION_STILL_FAILING,
    SECTION_UNCHANGED,
    SECTION_COUNT,
};

static size_t section_of(const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    if (comparison->change == CHANGE_NONE && entry_fails(entry)) {
        return comparison_is_persisting_crash(comparison) ? SECTION_STILL_CRASHING
                                                          : SECTION_STILL_FAILING;
    }
    if (comparison->change == CHANGE_NONE) {
        return SECTION_UNCHANGED;
    }
    if (comparison->excuse) {
        return SECTION_EXCUSED;
    }
    if (comparison->allowed_flake) {
        return SECTION_ALLOWED_FLAKE;
    }
    return (size_t)comparison->change + (comparison->gates ? SECTION_GATES : SECTION_CHANGED);
}

static struct section section_of_change(enum change change, bool gates)
{
    static const char *const titles[CHANGE_NONE] = {"Regressed", "Worse", "New failure", "Lost",
                                                    "Revealed",  "Fixed", "Better",      "Changed",
                                                    "Drift",     "Added", "Removed"};
    struct section section = {change_name(change), titles[change], TONE_NOTICE, WEIGHT_ASIDE, {0}};
    if (gates) {
        section.tone = TONE_BAD;
        section.weight = WEIGHT_URGENT;
    } else if (change <= CHANGE_REVEALED) {
        section.weight = WEIGHT_CAVEAT;
    } else if (change == CHANGE_FIXED || change == CHANGE_BETTER) {
        section.tone = TONE_GOOD;
    } else if (change == CHANGE_ADDED || change == CHANGE_REMOVED) {
        section.tone = TONE_INFO;
    }
    return section;
}

static int by_share_of_limit(const void *left, const void *right)
{
    const struct entry *a = *(const struct entry *const *)left;
    const struct entry *b = *(const struct entry *const *)right;
    int order = ORDER(cases_drift_share(b->comparison), cases_drift_share(a->comparison));
    return order ? order : ORDER(a, b);
}

static void add_sections(struct view *view)
{
    struct section sections[SECTION_COUNT] = {
        [SECTION_EXCUSED] = {"excused", "Excused", TONE_NOTICE, WEIGHT_CAVEAT, {0}},
        [SECTION_ALLOWED_FLAKE] = {"flaky", "Flaky, let through", TONE_NOTICE, WEIGHT_CAVEAT, {0}},
        [SECTION_STILL_CRASHING] =
            {"still-crashing", "Still crashing", TONE_CRASH, WEIGHT_CAVEAT, {0}},
        [SECTION_STILL_FAILING] = {"still-failing", "Still failing", TONE_STALE, WEIGHT_REST, {0}},
        [SECTION_UNCHANGED] = {"unchanged", "Other unchanged tests", TONE_QUIET, WEIGHT_REST, {0}},
    };
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        sections[SECTION_GATES + (size_t)change] = section_of_change(change, true);
        sections[SECTION_CHANGED + (size_t)change] = section_of_change(change, false);
    }
    view_add_sections(view, sections, SECTION_COUNT, section_of);
    ARRAY_EACH(struct section, section, view->sections) {
        if (strcmp(section->key, change_name(CHANGE_DRIFT)) == 0) {
            ARRAY_SORT(section->entries, by_share_of_limit);
        }
    }
}

static void add_slower(struct view *view)
{
    view->slower = slower_find(view->report.diff);
    if (view->slower.count == 0) {
        return;
    }
    g_autoptr(GString) text = g_string_new("Slower, which fails no gate: ");
    size_t named = view->report.all ? view->slower.count : 1;
    for (size_t index = 0; index < named; index++) {
        const struct slower_test *slower = &view->slower.items[index];
        test_append_name(g_string_append(text, index > 0 ? ", " : ""), slower->test);
        words_duration(g_string_append(text, " ("), slower->old_seconds);
        words_duration(g_string_append(text, " -> "), slower->new_seconds);
        g_string_append_c(text, ')');
    }
    if (named < view->slower.count) {
        g_string_append_printf(text, " and %zu more", view->slower.count - named);
    }
    view->slower_line = view_take_text(view, text);
}

static void append_count(GString *out, size_t count, const char *what)
{
    if (count > 0) {
        g_string_append_printf(out, "%zu %s, ", count, what);
    }
}

static void add_heading(struct view *view)
{
    const struct diff *diff = view->report.diff;
    size_t counts[SECTION_COUNT] = {0};
    ARRAY_EACH(const struct entry, entry, view->entries) {
        counts[section_of(entry)]++;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_count(text, counts[SECTION_EXCUSED], "excused");
    append_count(text, counts[SECTION_ALLOWED_FLAKE], "flaky let through");
    for (enum change change = CHANGE_REGRESSED; change < CHANGE_NONE; change++) {
        append_count(text, counts[SECTION_CHANGED + (size_t)change], change_name(change));
    }
    size_t crashing = counts[SECTION_STILL_CRASHING];
    g_string_append_printf(text, "%zu unchanged",
                           crashing + counts[SECTION_STILL_FAILING] + counts[SECTION_UNCHANGED]);
    if (crashing > 0) {
        g_string_append_printf(text, " (%zu still crashing)", crashing);
    }
    view->summary = view_take_text(view, text);
    view->headline = gate_headline(view);
    view->verdict = view_format(view, "%s, %s", view->headline, view->summary);
    view->title =
        view_format(view, "%s -> %s", diff->old_run->name->text, diff->new_run->name->text);
    static const enum tone tones[] = {
        [VERDICT_PASS] = TONE_GOOD, [VERDICT_FAIL] = TONE_BAD, [VERDICT_UNJUDGED] = TONE_NOTICE};
    view->tone = tones[diff_verdict(diff)];
}

void view_build_diff(struct view *view)
{
    const struct diff *diff = view->report.diff;
    view->report.triage = diff->triage;
    view_add_run(view, "Old run", diff->old_run);
    view_add_run(view, "New run", diff->new_run);
    for (guint index = 0; index < diff->notices->len; index++) {
        (void)ARRAY_PUSH(view->notices, diff->notices->pdata[index]);
    }
    view_add_warnings(view, diff->warnings);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        struct entry entry = {.test = comparison_test(comparison),
                              .now = comparison->new_test,
                              .run = diff->new_run,
                              .comparison = comparison,
                              .issue = comparison->excuse};
        (void)ARRAY_PUSH(view->entries, entry);
        if (comparison->blocker) {
            g_hash_table_add(view->blockers, (gpointer)comparison->blocker);
        }
    }
    view_add_causes(view);
    add_slower(view);
    add_sections(view);
    add_heading(view);
    view_add_gate_remarks(view);
}
