#include "parse/outcome.h"

enum {
    SHELL_SIGNAL_BASE = 128,
    LAST_SIGNAL = 31,
};

static struct run_totals count_tests(const struct execution *execution, size_t first)
{
    struct run_totals totals = {0};
    for (size_t index = first; index < execution->tests.count; index++) {
        totals.by_status[execution->tests.items[index].status]++;
        totals.tests++;
    }
    return totals;
}

void outcome_check_summary(struct outcome *outcome, const struct parse_context *context,
                           const struct execution *execution, const struct summary *summary)
{
    struct run_totals read = count_tests(execution, outcome->tests_summarised);
    outcome->summarised = true;
    outcome->tests_summarised = execution->tests.count;
    if (outcome->startup != STARTUP_NORMAL && read.tests == 0) {
        return;
    }
    size_t failed = read.by_status[STATUS_FAIL];
    size_t total = failed + read.by_status[STATUS_PASS];
    bool total_agrees = summary->total == MAX(total, 1) || outcome->failures_only;
    /* A paste with no header may have been shortened on purpose. */
    if (summary->failed > failed && (outcome->began || (failed == 0 && read.tests > 0))) {
        outcome->unnamed_failure = true;
    }
    /* Worker threads and some failures make the harness count too few, but never too many fail. */
    bool explained = outcome->counts_inexact && summary->failed <= failed;
    if ((summary->failed != failed || !total_agrees) && !explained &&
        (outcome->began || read.tests > 0)) {
        run_warn(context->run,
                 "%s:%" PRIu64 ": the summary counts %zu failed of %zu tests, but the verdicts "
                 "above it give %zu of %zu",
                 context->file->text, outcome->line, summary->failed, summary->total, failed,
                 total);
    }
}

static const char *signal_name(int64_t number)
{
    /* Those that have the same number on every system that runs the CTS. */
    static const char *const names[] = {
        [1] = "SIGHUP", [2] = "SIGINT",  [4] = "SIGILL",   [5] = "SIGTRAP",  [6] = "SIGABRT",
        [8] = "SIGFPE", [9] = "SIGKILL", [11] = "SIGSEGV", [13] = "SIGPIPE", [15] = "SIGTERM"};
    return number > 0 && number < (int64_t)G_N_ELEMENTS(names) ? names[number] : NULL;
}

/* Old harnesses exit with the number of failures, which is no signal however large. */
static bool was_killed(const struct process_end *end, size_t failures)
{
    return end &&
           (end->outcome == PROCESS_KILLED ||
            (end->outcome == PROCESS_EXITED && end->code > SHELL_SIGNAL_BASE &&
             end->code <= SHELL_SIGNAL_BASE + LAST_SIGNAL && end->code != (int64_t)failures));
}

static char *describe_end(const struct process_end *end, bool killed)
{
    if (!end || end->outcome == PROCESS_NOT_STARTED) {
        return end ? span_dup(end->cause.length ? end->cause : span_of("could not be started"))
                   : NULL;
    }
    if (!killed) {
        return end->code != 0 && end->cause.length == 0
                   ? g_strdup_printf("exit status %" PRId64, end->code)
                   : span_dup(end->cause);
    }
    int64_t number = end->code - (end->outcome == PROCESS_EXITED ? SHELL_SIGNAL_BASE : 0);
    if (number == 0) {
        return span_dup(end->cause);
    }
    if (number < 0 || number > SHELL_SIGNAL_BASE) {
        return g_strdup_printf("exception 0x%08" PRIX32, (uint32_t)number);
    }
    const char *name = signal_name(number);
    return name ? g_strdup_printf("signal %" PRId64 " (%s)", number, name)
                : g_strdup_printf("signal %" PRId64, number);
}

struct finding_on_suite {
    bool exists;
    enum status status;
    const char *reason; /* used where the runner gives none */
    bool ends_suite;
};

static struct finding_on_suite on_suite(enum status status, const char *reason, bool ends_suite)
{
    return (struct finding_on_suite){true, status, reason, ends_suite};
}

static struct finding_on_suite judge(const struct outcome *outcome, const struct run_totals *read,
                                     const struct process_end *end, bool killed)
{
    bool clean_exit = end && end->outcome == PROCESS_EXITED && end->code == 0;
    bool complete = outcome->summarised && outcome->tests_summarised == read->tests;
    if (end && end->outcome == PROCESS_NOT_STARTED) {
        return on_suite(STATUS_FAIL, NULL, true);
    }
    if (read->tests == 0 && outcome->startup != STARTUP_NORMAL && !killed) {
        return outcome->startup == STARTUP_SKIPPED
                   ? on_suite(STATUS_SKIP, "skipped at start-up", false)
                   : on_suite(STATUS_FAIL, "failed at start-up", true);
    }
    if (read->by_status[STATUS_CRASH] > 0) {
        return (struct finding_on_suite){0};
    }
    /* A console shows nothing of a skipped suite, and old harnesses printed no summary of skips. */
    if (!complete && clean_exit && read->by_status[STATUS_SKIP] == read->tests &&
        (read->tests > 0 || outcome->failures_only)) {
        return read->tests > 0 ? (struct finding_on_suite){0} : on_suite(STATUS_SKIP, NULL, false);
    }
    if (killed || (outcome->began && !complete)) {
        return on_suite(STATUS_CRASH, "the log ends before the summary", !complete);
    }
    if (outcome->unnamed_failure || (end && !clean_exit && read->by_status[STATUS_FAIL] == 0)) {
        return on_suite(STATUS_FAIL, "something failed, but no verdict says what", false);
    }
    return outcome->began && read->tests == 0 ? on_suite(STATUS_PASS, NULL, false)
                                              : (struct finding_on_suite){0};
}

struct test *outcome_settle(const struct outcome *outcome, struct parse_context *context,
                            struct execution *execution, const struct process_end *end)
{
    struct run_totals read = count_tests(execution, 0);
    if (!outcome->began && read.tests == 0 && outcome->startup == STARTUP_NORMAL) {
        return NULL;
    }
    bool killed = was_killed(end, read.by_status[STATUS_FAIL]);
    g_autofree char *runner_says = describe_end(end, killed);
    const struct atom *message = pool_intern_text(context->run->pool, runner_says);
    ARRAY_EACH(struct test, test, execution->tests) {
        test->message = test->status == STATUS_CRASH ? message : test->message;
    }
    struct finding_on_suite finding = judge(outcome, &read, end, killed);
    if (!finding.exists) {
        return NULL;
    }
    struct test *test =
        context_add_test(context, execution, span_of(SUITE_TEST), finding.status, outcome->line);
    test->message =
        message->length ? message : pool_intern_text(context->run->pool, finding.reason);
    test->ends_suite = finding.ends_suite;
    test->status_only = outcome->failures_only;
    return test;
}
