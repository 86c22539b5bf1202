/* The page of one run: its tests by status. */
#include "report/html/page.h"

static const struct group {
    const char *title;
    const char *tone;
    enum status status;
    bool despite_mismatches;
} groups[] = {
    {"Crashed", "crash", STATUS_CRASH, false},
    {"Failed", "bad", STATUS_FAIL, false},
    {"Passed with mismatches", "notice", STATUS_PASS, true},
    {"Skipped with mismatches", "notice", STATUS_SKIP, true},
    {"Passed", "good", STATUS_PASS, false},
    {"Skipped", "quiet", STATUS_SKIP, false},
};

static bool belongs_to(const struct group *group, const struct test *test)
{
    bool despite_mismatches = !status_is_failing(test->status) && test->mismatches.count > 0;
    return test->status == group->status && despite_mismatches == group->despite_mismatches;
}

static void add_test(struct html_page *page, json_t *entries, const struct run *run,
                     const struct test *test)
{
    json_t *entry = html_add_test(page, entries, test);
    codec_put(entry, "state", html_text(status_name(test->status)));
    json_t *cases = json_array();
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status) || test_case->max_ulp->length > 0) {
            codec_append(cases,
                         json_pack("[so]", test_case->name->text, html_case_state(test_case)));
        }
    }
    codec_put(entry, "cases", cases);
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        html_add_mismatch(page, run, mismatch, NULL);
    }
    struct tallies tallies = {0};
    g_autoptr(GString) note = g_string_new(NULL);
    tallies_add_test(&tallies, run, test);
    digest_test(note, test);
    html_end_test(page, entry, &tallies, note);
}

static struct html_page begin(const struct run *run, struct output *output)
{
    struct run_totals totals = run_totals(run);
    size_t failing = totals.by_status[STATUS_FAIL] + totals.by_status[STATUS_CRASH];
    g_autoptr(GString) summary = g_string_new(NULL);
    g_autoptr(GString) count = g_string_new(NULL);
    digest_run(summary, run);
    digest_count(count, failing, "failing test", "failing tests");
    struct html_heading heading = {run->name->text, count->str, summary->str, "bad"};
    if (failing == 0) {
        bool some_pass = totals.by_status[STATUS_PASS] > 0;
        heading.verdict = some_pass ? "No failing tests" : "No test was seen to pass";
        heading.tone = some_pass ? "good" : "notice";
    }
    return html_begin(output, "run", heading);
}

bool html_write_run(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    const struct run *run = view->report.run;
    struct html_page page = begin(run, output);
    html_add_run(&page, run);
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        html_add(&page, "warnings", html_text((*warning)->text));
    }
    TABLE_EACH(const struct group, group, groups) {
        bool open = status_is_failing(group->status) || group->despite_mismatches;
        json_t *entries = html_add_section(&page, group->title, group->tone, open);
        ARRAY_EACH(const struct execution, execution, run->executions) {
            ARRAY_EACH(const struct test, test, execution->tests) {
                if (belongs_to(group, test)) {
                    add_test(&page, entries, run, test);
                }
            }
        }
    }
    html_finish(&page);
    return true;
}
