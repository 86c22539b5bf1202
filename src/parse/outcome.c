#include "parse/outcome.h"

enum {
    SHELL_SIGNAL_BASE = 128,
    LAST_SIGNAL = 31,
    TIMEOUT_STATUS = 124, /* of the timeout command */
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

struct counts {
    size_t failed;
    size_t total; /* passed and failed; in a summary, a 1 may also stand for none */
};

static struct counts counts_of_summary(const struct shape *summary)
{
    size_t count = (size_t)MAX(shape_number(summary, PART_COUNT, 1), 0);
    size_t total = (size_t)MAX(shape_number(summary, PART_TOTAL, 1), 0);
    /* Suites outside the harness say "PASSED 3 of 5 tests." when two failed. */
    bool counts_passes = summary->meaning->status == STATUS_PASS;
    return (struct counts){counts_passes ? total - MIN(count, total) : count, total};
}

static struct counts counts_of_tests(const struct execution *execution, size_t first)
{
    struct run_totals read = count_tests(execution, first);
    size_t failed = read.by_status[STATUS_FAIL];
    return (struct counts){failed, failed + read.by_status[STATUS_PASS]};
}

static void check_counts(struct outcome *outcome, const struct parse_context *context,
                         struct counts said, struct counts read, bool has_tests)
{
    /* A paste with no header may have been shortened on purpose. */
    if (said.failed > read.failed && (outcome->began || (read.failed == 0 && has_tests))) {
        outcome->unnamed_failure = true;
    }
    bool agree =
        said.failed == read.failed && (said.total == MAX(read.total, 1) || outcome->failures_only);
    /* Worker threads and some failures make the harness count too few, but never too many fail. */
    bool explained = outcome->counts_inexact && said.failed <= read.failed;
    if (!agree && !explained && (outcome->began || has_tests)) {
        run_warn(context->run,
                 "%s:%" PRIu64 ": the summary counts %zu failed of %zu tests, but the verdicts "
                 "above it give %zu of %zu",
                 context->file->text, outcome->line, said.failed, said.total, read.failed,
                 read.total);
    }
}

void outcome_read_summary(struct outcome *outcome, struct roster *roster,
                          const struct shape *summary)
{
    const struct execution *execution = roster->execution;
    size_t first = MIN(outcome->tests_summarised, execution->tests.count);
    struct counts said = counts_of_summary(summary);
    struct counts read = counts_of_tests(execution, first);
    size_t unjudged = roster->unjudged.count;
    if (unjudged > 0 && !outcome->counts_inexact && said.failed + unjudged == read.failed) {
        roster_acquit(roster, said.total == read.total && said.total > 1);
        read = counts_of_tests(execution, first);
    }
    roster->unjudged.count = 0;
    bool has_tests = execution->tests.count > first;
    outcome->summarised = !outcome->in_groups;
    outcome->tests_summarised = execution->tests.count;
    if (outcome->startup == STARTUP_NORMAL || has_tests) {
        check_counts(outcome, roster->context, said, read, has_tests);
    }
}

void outcome_read_groups_summary(struct outcome *outcome, const struct execution *execution,
                                 const struct shape *summary)
{
    outcome->summarised = true;
    outcome->tests_summarised = execution->tests.count;
    if (counts_of_summary(summary).failed > 0 && counts_of_tests(execution, 0).failed == 0) {
        outcome->unnamed_failure = true;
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
    if (!end || end->outcome != PROCESS_EXITED) {
        return end && end->outcome == PROCESS_KILLED;
    }
    bool is_signal = end->code > SHELL_SIGNAL_BASE && end->code <= SHELL_SIGNAL_BASE + LAST_SIGNAL;
    return (is_signal || end->code == TIMEOUT_STATUS) && end->code != (int64_t)failures;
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
    if (end->outcome == PROCESS_EXITED && end->code == TIMEOUT_STATUS) {
        return g_strdup_printf("timeout (exit status %d)", TIMEOUT_STATUS);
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
