/* One run: its tests by status. */
#include "view/build.h"
#include "view/words.h"

enum run_section {
    SECTION_CRASHED,
    SECTION_FAILED,
    SECTION_KNOWN,
    SECTION_SUSPECT,
    SECTION_PASSED,
    SECTION_SKIPPED,
};

static const struct section sections[] = {
    [SECTION_CRASHED] = {"crashed", "Crashed", TONE_CRASH, WEIGHT_URGENT, {0}},
    [SECTION_FAILED] = {"failed", "Failed", TONE_BAD, WEIGHT_URGENT, {0}},
    [SECTION_KNOWN] = {"known", "Known issues", TONE_NOTICE, WEIGHT_CAVEAT, {0}},
    [SECTION_SUSPECT] = {"suspect", "Mismatches without a failure", TONE_NOTICE, WEIGHT_ASIDE, {0}},
    [SECTION_PASSED] = {"passed", "Passed", TONE_GOOD, WEIGHT_REST, {0}},
    [SECTION_SKIPPED] = {"skipped", "Skipped", TONE_QUIET, WEIGHT_REST, {0}},
};

static size_t section_of(const struct entry *entry)
{
    if (entry_fails(entry) && entry->issue) {
        return SECTION_KNOWN;
    }
    if (entry_fails(entry)) {
        return entry->now->status == STATUS_CRASH ? SECTION_CRASHED : SECTION_FAILED;
    }
    if (entry->now->mismatches.count > 0) {
        return SECTION_SUSPECT;
    }
    return entry->now->status == STATUS_PASS ? SECTION_PASSED : SECTION_SKIPPED;
}

static void add_heading(struct view *view)
{
    const struct run *run = view->report.run;
    struct run_totals totals = run_totals(run);
    g_autoptr(GString) text = g_string_new(NULL);
    words_totals(text, &totals, run->patterns.count);
    view->title = run->name->text;
    view->summary = view->verdict = view_take_text(view, text);
    size_t failing = count_failing(totals.by_status);
    if (failing > 0) {
        view->headline = view_count(view, failing, "failing test", "failing tests");
        view->tone = TONE_BAD;
    } else if (totals.by_status[STATUS_PASS] > 0) {
        view->headline = "No failing tests";
        view->tone = TONE_GOOD;
    } else {
        view->headline = "No test was seen to pass";
        view->tone = TONE_NOTICE;
    }
}

void view_build_run(struct view *view)
{
    if (!view->report.triage) {
        view->report.triage = view->own_triage = triage_run(view->report.run, NULL, NULL);
    }
    const struct run *run = view->report.run = view->report.triage->run;
    view_add_run(view, "Run", run);
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        (void)ARRAY_PUSH(view->warnings, (*warning)->text);
    }
    view_add_warnings(view, view->report.triage->warnings);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            struct entry entry = {.test = test, .now = test, .run = run};
            if (view->entries.count > 0) {
                const struct entry *last = ARRAY_LAST(view->entries);
                entry.variant = last->variant + (last->test->execution != execution ||
                                                 last->test->origin != test->origin);
            }
            (void)ARRAY_PUSH(view->entries, entry);
        }
    }
    view_add_causes(view);
    view_add_sections(view, sections, G_N_ELEMENTS(sections), section_of);
    add_heading(view);
}
