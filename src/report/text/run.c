/* What one run holds: its failures, then its totals. */
#include "report/text/screen.h"

enum {
    MOST_SINGLE_TESTS = 12, /* beyond these, failures are shown suite by suite */
    PATTERNS_PER_TEST = 6,
    PATTERNS_PER_SUITE = 2,
};

static bool is_shown(const struct test *test)
{
    return status_is_failing(test->status) || test->mismatches.count > 0;
}

static void show_test(struct screen *screen, const struct run *run, const struct test *test,
                      size_t most)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) note = g_string_new(NULL);
    struct tallies tallies = {0};
    test_append_name(name, test);
    digest_test(note, test);
    tallies_add_test(&tallies, run, test);
    if (note->len == 0 && tallies.total > 1) {
        digest_count(note, tallies.total, "mismatch", "mismatches");
    }
    screen_test(screen, test, name->str, status_name(test->status), note->str, &tallies, most);
}

static void show_suite(struct screen *screen, const struct run *run,
                       const struct execution *execution)
{
    struct run_totals totals = {0};
    execution_add_totals(execution, &totals);
    size_t failing = totals.by_status[STATUS_FAIL];
    g_autoptr(GString) names = g_string_new(NULL);
    struct tallies tallies = {0};
    size_t listed = 0;
    ARRAY_EACH(const struct test, test, execution->tests) {
        if (test->status == STATUS_FAIL && failing > 1) {
            screen_list_name(screen, names, test->name->text, listed++, failing);
            tallies_add_test(&tallies, run, test);
        } else if (is_shown(test)) {
            show_test(screen, run, test, PATTERNS_PER_SUITE);
        }
    }
    if (listed > 0) {
        g_autoptr(GString) name = g_string_new(NULL);
        g_autofree char *state = g_strdup_printf("%zu of %zu fail", failing, totals.tests);
        execution_append_name(name, execution);
        screen_entry(screen, name->str, state, names->str, "");
    }
    screen_patterns(screen, &tallies, PATTERNS_PER_SUITE, true);
}

static void show_facts(struct screen *screen, const struct run *run)
{
    const struct fact {
        const char *label;
        const struct atom *value;
    } facts[] = {{"device", run->device},
                 {"driver version", run->driver_version},
                 {"revision", run->revision},
                 {"CTS version", run->cts_version}};
    screen_line(screen, TONE_STRONG, "%s", run->name->text);
    TABLE_EACH(const struct fact, fact, facts) {
        if (fact->value->length > 0) {
            screen_entry(screen, fact->label, fact->value->text, "", "");
        }
    }
    screen_line(screen, TONE_PLAIN, "%s", "");
}

bool text_write_run(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct run *run = report->run;
    struct screen screen = screen_make(report, output);
    struct run_totals totals = run_totals(run);
    size_t failing = totals.by_status[STATUS_FAIL] + totals.by_status[STATUS_CRASH];
    show_facts(&screen, run);
    if (failing > 0) {
        screen_heading(&screen, TONE_BAD, "Failing", failing);
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (failing > MOST_SINGLE_TESTS && !report->all) {
            show_suite(&screen, run, execution);
            continue;
        }
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (is_shown(test) || report->all) {
                show_test(&screen, run, test, PATTERNS_PER_TEST);
            }
        }
    }
    g_autoptr(GString) last_line = g_string_new(NULL);
    digest_run(last_line, run);
    screen_finish(&screen, failing ? TONE_BAD : TONE_GOOD, last_line->str);
    return true;
}
