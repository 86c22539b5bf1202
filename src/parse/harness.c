#include "parse/harness.h"

#include "parse/dashboard.h"
#include "parse/outcome.h"
#include "parse/preamble.h"
#include "parse/suite.h"
#include "parse/tracker.h"

/* Stands for the test of pasted messages that do not reveal their own. */
#define FRAGMENT_TEST "(fragment)"

/* Classes of the prefix filter, above those of the preamble. */
enum {
    SUMMARY_CLASS = 12,
};
#define PREAMBLE_CLASSES ((UINT32_C(1) << SUMMARY_CLASS) - 1)

struct harness {
    struct parse_context *context;
    struct execution execution;
    struct tracker tracker;
    struct outcome outcome;
    enum preamble_kind last_header; /* PREAMBLE_NONE until a header line is seen */
    bool next_is_wimpy;             /* the notice comes before the header that it belongs to */
    struct span glued;              /* the rest of the last line, which is a line of its own */
    bool in_metadata;
    bool warned_of_console;
    struct prefix_filter prefixes;
};

struct harness *harness_new(struct parse_context *context)
{
    struct harness *harness = g_new0(struct harness, 1);
    harness->context = context;
    preamble_add_prefixes(&harness->prefixes);
    prefix_filter_add(&harness->prefixes, SUMMARY_CLASS, "PASSED |FAILED |SKIPPED ");
    harness->execution = context_new_execution(context);
    tracker_init(&harness->tracker, context, &harness->execution);
    return harness;
}

void harness_free(struct harness *harness)
{
    tracker_release(&harness->tracker);
    execution_release(&harness->execution);
    g_free(harness);
}

static void end_process(struct harness *harness, const struct process_end *end)
{
    struct parse_context *context = harness->context;
    struct execution *execution = &harness->execution;
    struct tracker *tracker = &harness->tracker;
    tracker_close(tracker, false);
    struct test *loose = outcome_settle(&harness->outcome, context, execution, end);
    /* What follows a summary does not explain a crash at exit, and may be the next build's. */
    bool explains = loose && status_is_failing(loose->status) && tracker->in_process;
    tracker_take_loose(tracker, explains ? loose : NULL);
    if (execution->tests.count > 0) {
        suite_submit(context, execution, tracker->messages.likely_suite);
    } else {
        execution_release(execution);
    }
    *execution = context_new_execution(context);
    harness->outcome = (struct outcome){0};
    harness->last_header = PREAMBLE_NONE;
    tracker->messages.likely_suite = NULL;
    tracker->workers = tracker->failures_only = false;
    tracker_set_in_process(tracker, false);
}

static void begin_process(struct harness *harness, uint64_t line)
{
    tracker_take_loose(&harness->tracker, NULL);
    tracker_set_in_process(&harness->tracker, true);
    harness->outcome.began = true;
    harness->outcome.line = line;
}

static void read_runner_start(struct harness *harness, const struct event *event)
{
    struct parse_context *context = harness->context;
    const struct process_start *start = &event->start;
    end_process(harness, NULL);
    bool named = suite_from_command(context, &harness->execution, start->command) ||
                 suite_from_title(context, &harness->execution, start->title);
    /* ctest runs other programs too; those count only if they turn out to print a header. */
    if (start->title.length > 0 ||
        (named && catalogue_suite(context->catalogue, atom_span(harness->execution.suite)))) {
        begin_process(harness, event->line.number);
    }
    if (start->device_type.length > 0) {
        suite_set_device_type(context, &harness->execution, start->device_type);
    }
    harness->outcome.failures_only = harness->tracker.failures_only = start->failures_only;
    if (start->failures_only && !harness->warned_of_console) {
        harness->warned_of_console = true;
        run_warn(context->run,
                 "%s: this is run_conformance.py's console output, which shows no passes; use its "
                 "log file, or compare with --partial",
                 context->file->text);
    }
}

static void read_header(struct harness *harness, const struct line *line, enum preamble_kind kind,
                        struct span value)
{
    struct parse_context *context = harness->context;
    struct execution *execution = &harness->execution;
    /* Only the device line may come twice in one process; the printf suite repeats it. */
    bool repeated = kind != PREAMBLE_DEVICE && harness->last_header >= kind;
    tracker_close(&harness->tracker, false);
    if (repeated || execution->tests.count > 0 || harness->outcome.summarised) {
        end_process(harness, NULL);
    }
    if (harness->last_header == PREAMBLE_NONE) {
        begin_process(harness, line->number);
    }
    harness->last_header = kind;
    execution->wimpy = execution->wimpy || harness->next_is_wimpy;
    harness->next_is_wimpy = false;
    if (kind == PREAMBLE_DEVICE_TYPE) {
        suite_set_device_type(context, execution, value);
    } else if (kind == PREAMBLE_DEVICE) {
        execution->device =
            pool_intern(context->run->pool, span_take(span_trim(value), LONGEST_TEXT));
        run_note(context->run, &context->run->device, atom_span(execution->device));
    }
}

/* Old harnesses print a number and no line break, so the next start line is glued on. */
static void read_finish_failure(struct harness *harness, const struct line *line, struct span value)
{
    struct span code = value;
    (void)span_strip_prefix(&code, "-");
    struct span glued = span_digits(code).length ? span_drop(code, span_digits(code).length)
                                                 : span_drop(code, code.length);
    struct span own = span_between(line->text.data, glued.data);
    harness->outcome.counts_inexact = true;
    tracker_read(&harness->tracker, &(struct line){own, own, line->number});
    harness->glued = glued;
}

/* Returns whether the line is dealt with; some are also a test's message. */
static bool read_preamble(struct harness *harness, const struct line *line, uint32_t classes)
{
    struct span value = {0};
    enum preamble_kind kind = preamble_read(line->text, classes, &value);
    struct outcome *outcome = &harness->outcome;
    bool before_tests = harness->execution.tests.count == 0 && !outcome->summarised;
    switch (kind) {
    case PREAMBLE_NONE:
        return false;
    case PREAMBLE_SEED:
    case PREAMBLE_DEVICE_TYPE:
    case PREAMBLE_DEVICE:
        read_header(harness, line, kind, value);
        return true;
    case PREAMBLE_DRIVER_VERSION:
        run_note(harness->context->run, &harness->context->run->driver_version,
                 span_take(value, LONGEST_TEXT));
        return true;
    case PREAMBLE_WIMPY:
        *(before_tests ? &harness->execution.wimpy : &harness->next_is_wimpy) = true;
        return true;
    case PREAMBLE_WORKER:
        if (!harness->tracker.in_process) { /* what looked like a test before this line was none */
            tracker_close(&harness->tracker, false);
        }
        harness->tracker.workers = outcome->counts_inexact = true;
        tracker_set_in_process(&harness->tracker, true);
        return true;
    case PREAMBLE_SUITE_SKIPPED:
    case PREAMBLE_SUITE_FAILED:
        if (before_tests) {
            outcome->startup = kind == PREAMBLE_SUITE_SKIPPED ? STARTUP_SKIPPED : STARTUP_FAILED;
            outcome->line = line->number;
        }
        return false;
    case PREAMBLE_NO_CONTEXT:
        outcome->counts_inexact = true;
        outcome->unnamed_failure =
            !tracker_fail_running(&harness->tracker) || outcome->unnamed_failure;
        return false;
    case PREAMBLE_FINISH_FAILED:
        if (!tracker_fail_judged(&harness->tracker)) {
            return false;
        }
        read_finish_failure(harness, line, value);
        return true;
    }
    return false;
}

static void read_summary(struct harness *harness, const struct line *line,
                         const struct summary *summary)
{
    tracker_close(&harness->tracker, true);
    harness->tracker.workers = false;
    if (summary->of_sub_tests) {
        return;
    }
    if (harness->outcome.startup == STARTUP_NORMAL) {
        harness->outcome.startup = summary->suite_skipped ? STARTUP_SKIPPED : STARTUP_NORMAL;
        harness->outcome.line = line->number;
    }
    outcome_check_summary(&harness->outcome, harness->context, &harness->execution, summary);
    /* What explains a failure at start-up is kept for the "(suite)" test. */
    if (harness->outcome.startup != STARTUP_FAILED && !harness->outcome.unnamed_failure) {
        tracker_take_loose(&harness->tracker, NULL);
        tracker_set_in_process(&harness->tracker, false);
    }
}

static void read_line(struct harness *harness, const struct line *line)
{
    struct summary summary;
    uint32_t classes = prefix_filter_match(&harness->prefixes, line->text);
    if ((classes & PREAMBLE_CLASSES) && read_preamble(harness, line, classes & PREAMBLE_CLASSES)) {
        return;
    }
    if ((classes >> SUMMARY_CLASS & 1) && summary_read(line->text, &summary)) {
        read_summary(harness, line, &summary);
        return;
    }
    if (!harness->tracker.in_process) {
        if (harness->outcome.summarised && span_is(line->text, "Test metadata")) {
            end_process(harness, NULL);
        }
        dashboard_read(harness->context, &harness->execution, &harness->in_metadata, line->text);
    }
    tracker_read(&harness->tracker, line);
}

void harness_read(struct harness *harness, const struct event *event)
{
    if (event->kind == EVENT_PROCESS_START) {
        read_runner_start(harness, event);
    } else if (event->kind == EVENT_PROCESS_END) {
        end_process(harness, &event->end);
    } else {
        read_line(harness, &event->line);
        if (harness->glued.length > 0) {
            read_line(harness, &(struct line){harness->glued, harness->glued, event->line.number});
            harness->glued.length = 0;
        }
    }
}

void harness_finish(struct harness *harness)
{
    struct tracker *tracker = &harness->tracker;
    tracker_close(tracker, false);
    messages_end_block(&tracker->messages);
    if (!harness->context->in_collection && !harness->outcome.began &&
        harness->outcome.startup == STARTUP_NORMAL && harness->execution.tests.count == 0 &&
        harness->context->run->executions.count == 0 && tracker_has_fragment(tracker)) {
        tracker_take_loose(tracker, context_add_test(harness->context, &harness->execution,
                                                     span_of(FRAGMENT_TEST), STATUS_FAIL, 0));
    }
    end_process(harness, NULL);
}
