#include "parse/harness/outcome.h"

enum {
    SHELL_SIGNAL_BASE = 128,
    LAST_SIGNAL = 31,
    TIMEOUT_STATUS = 124, /* of the timeout command */
};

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

struct suite_result {
    bool exists;
    enum status status;
    const char *reason; /* used where the runner gives none */
    bool ends_suite;
};

static struct suite_result suite_result_of(enum status status, const char *reason, bool ends_suite)
{
    return (struct suite_result){true, status, reason, ends_suite};
}

static struct suite_result judge(const struct outcome *outcome, const struct run_totals *read,
                                 const struct process_end *end, bool killed)
{
    bool clean_exit = end && end->outcome == PROCESS_EXITED && end->code == 0;
    bool complete = outcome->summarised && outcome->summaries.tests_counted == read->tests;
    if (end && end->outcome == PROCESS_NOT_STARTED) {
        return suite_result_of(STATUS_FAIL, NULL, true);
    }
    if (read->tests == 0 && outcome->startup != STARTUP_NORMAL && !killed) {
        return outcome->startup == STARTUP_SKIPPED
                   ? suite_result_of(STATUS_SKIP, "skipped at start-up", false)
                   : suite_result_of(STATUS_FAIL, "failed at start-up", true);
    }
    if (read->by_status[STATUS_CRASH] > 0) {
        return (struct suite_result){0};
    }
    /* A console shows nothing of a skipped suite, and old harnesses printed no summary of skips. */
    if (!complete && clean_exit && read->by_status[STATUS_SKIP] == read->tests &&
        (read->tests > 0 || outcome->failures_only)) {
        return read->tests > 0 ? (struct suite_result){0}
                               : suite_result_of(STATUS_SKIP, NULL, false);
    }
    if (killed || (outcome->began && !complete)) {
        return suite_result_of(STATUS_CRASH, "the log ends before the summary", !complete);
    }
    if (outcome->summaries.fault) {
        return suite_result_of(STATUS_FAIL, outcome->summaries.fault, false);
    }
    if (end && !clean_exit && read->by_status[STATUS_FAIL] == 0) {
        return suite_result_of(STATUS_FAIL, FAULT_UNNAMED, false);
    }
    return outcome->began && read->tests == 0 ? suite_result_of(STATUS_PASS, NULL, false)
                                              : (struct suite_result){0};
}

struct test *outcome_settle(struct outcome *outcome, struct parse_context *context,
                            struct execution *execution, const struct process_end *end)
{
    struct run_totals read = {0};
    execution_add_totals(execution, &read);
    if (!outcome->began && read.tests == 0 && outcome->startup == STARTUP_NORMAL &&
        !outcome->summaries.fault) {
        return NULL;
    }
    bool killed = was_killed(end, read.by_status[STATUS_FAIL]);
    g_autofree char *runner_says = describe_end(end, killed);
    const struct atom *message = pool_intern_text(context->run->pool, runner_says);
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        test->message = test->status == STATUS_CRASH ? message : test->message;
    }
    struct suite_result result = judge(outcome, &read, end, killed);
    if (!result.exists) {
        return NULL;
    }
    struct test *test =
        context_add_test(context, execution, span_of(SUITE_TEST), result.status, outcome->line);
    if (outcome->explanation.name) {
        *test = outcome->explanation;
        outcome->explanation = (struct test){0};
        test->status = result.status;
        test->file = context->file;
        test->line = outcome->line;
    }
    test->message = message->length ? message : pool_intern_text(context->run->pool, result.reason);
    test->ends_suite = result.ends_suite;
    test->status_only = outcome->failures_only;
    return test;
}
