#include "parse/harness/process.h"

#include "parse/harness/markers.h"
#include "parse/harness/verdicts.h"
#include "parse/suite.h"

void process_init(struct process *process, struct parse_context *context)
{
    *process = (struct process){.context = context, .execution = context_new_execution(context)};
    open_tests_init(&process->tests, context, &process->execution);
    facts_init(&process->facts);
}

void process_release(struct process *process)
{
    open_tests_release(&process->tests);
    facts_release(&process->facts);
    test_release(&process->outcome.explanation);
    execution_release(&process->execution);
}

bool process_end(struct process *process, const struct process_end *end)
{
    struct parse_context *context = process->context;
    struct execution *execution = &process->execution;
    struct open_tests *tests = &process->tests;
    open_tests_close_all(tests, BY_END);
    struct test *suite_test = outcome_settle(&process->outcome, context, execution, end);
    bool fails = suite_test && status_is_failing(suite_test->status);
    /* What follows a summary does not explain a crash at exit, and may be the next build's. */
    bool was_cut =
        !process->outcome.summarised && (tests->in_process || process->outcome.summaries.fault);
    open_tests_take_loose(tests, fails && was_cut ? suite_test : NULL);
    bool has_results = execution->tests.count > 0;
    if (has_results) {
        suite_submit(context, execution, tests->held.messages.likely_suite);
    } else {
        execution_release(execution);
    }
    *execution = context_new_execution(context);
    process->number++;
    test_release(&process->outcome.explanation);
    process->outcome = (struct outcome){0};
    process->last_header = MARKER_NONE;
    process->has_runner = false;
    open_tests_reset(tests);
    return has_results;
}

static void begin(struct process *process, uint64_t line)
{
    open_tests_close_all(&process->tests, BY_END);
    open_tests_take_loose(&process->tests, NULL);
    open_tests_set_in_process(&process->tests, true);
    process->outcome.began = true;
    process->outcome.line = line;
}

void process_start(struct process *process, const struct process_start *start, uint64_t line)
{
    struct parse_context *context = process->context;
    struct execution *execution = &process->execution;
    (void)process_end(process, NULL);
    process->last_round = (struct test_counts){0};
    bool named = suite_from_command(context, execution, start->command) ||
                 suite_from_title(context, execution, start->title);
    /* ctest runs other programs too; those count only if they turn out to print a header. */
    if (start->title.length > 0 ||
        (named && catalogue_suite(context->catalogue, atom_span(execution->suite)))) {
        begin(process, line);
        process->has_runner = true;
    }
    if (start->device_type.length > 0) {
        suite_set_device_type(context, execution, start->device_type);
    }
    process->outcome.failures_only = process->tests.failures_only = start->failures_only;
    if (start->failures_only && !process->warned_of_console) {
        process->warned_of_console = true;
        run_warn(context->run,
                 "%s: this is run_conformance.py's console output, which shows no passes; use its "
                 "log file, or compare with --partial",
                 context->file->text);
    }
}

static bool is_before_tests(const struct process *process)
{
    return process->execution.tests.count == 0 && !process->outcome.summarised;
}

static void name_suite(struct process *process, struct span name)
{
    if (name.length > 0 && process->execution.suite->length == 0) {
        suite_from_executable(process->context, &process->execution, name);
    }
}

/* The gl suites describe a device and run a list of tests several times in one process. */
static void end_round(struct process *process)
{
    struct execution next = process->execution;
    next.tests = (struct test_list){0};
    (void)process_end(process, NULL);
    process->execution = next;
    process->has_runner = true;
}

static void read_header(struct process *process, const struct line *line,
                        const struct marker *marker)
{
    /* Only the device line may come twice in one header; the printf suite repeats it. */
    bool repeated = marker->kind != MARKER_DEVICE && process->last_header >= marker->kind;
    bool has_ended = (process->outcome.startup != STARTUP_NORMAL && !process->has_runner) ||
                     (process->outcome.summaries.fault && !process->outcome.began);
    open_tests_close_all(&process->tests, BY_END);
    if (process->has_runner && process->outcome.summarised && marker->kind == MARKER_DEVICE) {
        end_round(process);
    } else if (repeated || !is_before_tests(process) || has_ended) {
        (void)process_end(process, NULL);
    }
    if (process->last_header == MARKER_NONE) {
        begin(process, line->number);
    }
    process->last_header = marker->kind;
    if (marker->kind != MARKER_DEVICE) {
        process->last_round = (struct test_counts){0};
    }
    if (marker->kind == MARKER_REQUEST) {
        facts_read_request(process->context, &process->execution, marker);
    } else if (marker->kind == MARKER_DEVICE) {
        facts_read_device(process->context, &process->execution, marker);
    }
}

static void read_startup(struct process *process, const struct line *line,
                         const struct marker *marker)
{
    bool failed = marker->status == STATUS_FAIL;
    bool is_in_harness = process->last_header != MARKER_NONE && open_tests_running(&process->tests);
    if (marker->kind == MARKER_HEADLESS_STARTUP && !is_in_harness) {
        open_tests_close_all(&process->tests, BY_END);
        bool has_result = !is_before_tests(process) || process->outcome.startup != STARTUP_NORMAL;
        if (has_result && !process->has_runner && !failed) {
            (void)process_end(process, NULL);
        }
        /* The gl suites may fail to set up their second round. */
        if (failed) {
            process->outcome.summaries.fault = FAULT_UNNAMED;
        }
    }
    if (is_before_tests(process)) {
        process->outcome.startup = failed ? STARTUP_FAILED : STARTUP_SKIPPED;
        name_suite(process, marker_setting(marker, "suite"));
        process->outcome.line = line->number;
    }
}

/* The running test fails with no verdict; with worker threads, whichever is left without one. */
static void read_no_context(struct process *process, const struct line *line)
{
    struct open_tests *tests = &process->tests;
    struct open_test *running = open_tests_running(tests);
    process->outcome.summaries.undercounts = true;
    held_lines_add(&tests->held, line);
    if (running) {
        open_tests_judge(tests, running, STATUS_FAIL, VERDICT_CLEAR);
    } else if (tests->open.count <= 1) {
        process->outcome.summaries.fault = FAULT_UNNAMED;
    }
}

/* Old harnesses print a number and no line break, so the next start line is glued on. */
static void read_finish_failure(struct process *process, const struct line *line,
                                const struct marker *marker)
{
    struct open_tests *tests = &process->tests;
    struct span code = marker->parts[PART_VALUE];
    (void)span_strip_prefix(&code, "-");
    size_t digits = span_digits(code).length;
    process->glued = span_drop(code, digits > 0 ? digits : code.length);
    struct line own = line_make(span_between(line->text.data, process->glued.data), line->number);
    process->outcome.summaries.undercounts = true;
    process->outcome.summaries.counted_twice++;
    tests->last_judged->status = STATUS_FAIL;
    held_lines_add(&tests->held, &own);
}

/* The harness never resets its counters, so in the gl suites they include the earlier rounds. */
static struct test_counts counts_of_round(struct process *process, const struct marker *summary)
{
    struct test_counts said = summary_counts(summary);
    struct test_counts before = process->last_round;
    struct test_counts read = summary_verdicts(&process->outcome.summaries, &process->execution);
    process->last_round =
        (struct test_counts){before.passed + read.passed, before.failed + read.failed, 0};
    if (summary_agrees(said, process->last_round)) {
        return read;
    }
    process->last_round = read;
    return said;
}

static void read_summary(struct process *process, const struct line *line,
                         const struct marker *marker)
{
    struct outcome *outcome = &process->outcome;
    struct summaries *summaries = &outcome->summaries;
    struct open_tests *tests = &process->tests;
    open_tests_close_all(tests, BY_NEXT_LINE);
    open_tests_set_workers(tests, false);
    if (outcome->startup == STARTUP_NORMAL) {
        outcome->startup = marker->status == STATUS_SKIP ? STARTUP_SKIPPED : STARTUP_NORMAL;
        if (marker->kind != MARKER_SUB_SUMMARY || !outcome->began) {
            outcome->line = line->number;
        }
    }
    if (marker->kind != MARKER_SUMMARY) {
        name_suite(process, marker_setting(marker, "suite"));
        summary_check_parts(summaries, tests, marker);
    } else if (outcome->startup == STARTUP_NORMAL ||
               process->execution.tests.count > summaries->tests_counted) {
        summary_check(summaries, tests, counts_of_round(process, marker), line->number);
    }
    if (marker->kind == MARKER_SUB_SUMMARY) {
        return;
    }
    bool is_last = !summaries->in_groups || marker->kind == MARKER_GROUPS_SUMMARY;
    if (is_last) {
        bool fails = outcome->startup == STARTUP_FAILED || summaries->fault;
        bool explains = fails && !outcome->summarised;
        if (explains) {
            outcome->explanation =
                test_make(process->context->run->pool,
                          pool_intern_text(process->context->run->pool, SUITE_TEST), STATUS_FAIL);
        }
        open_tests_take_loose(tests, explains ? &outcome->explanation : NULL);
        open_tests_set_in_process(tests, false);
    }
    outcome->summarised = is_last;
    summaries->tests_counted = process->execution.tests.count;
    tests->saw_start_line = false;
}

/* The spir suite has no seed line, and counts a test as passed if any of its kernels did. */
static void read_group(struct process *process, const struct marker *marker)
{
    if (process->tests.in_process && process->last_header == MARKER_DEVICE &&
        is_before_tests(process)) {
        process->outcome.summaries.in_groups = true;
        name_suite(process, marker_setting(marker, "suite"));
    }
}

/* The d3d suites print no header, so their first test begins the process. */
static void read_bracketed_start(struct process *process, const struct line *line,
                                 const struct marker *marker)
{
    struct open_tests *tests = &process->tests;
    if (!tests->bracketed || process->outcome.summarised) {
        open_tests_close_all(tests, BY_END);
        if (!is_before_tests(process) || process->outcome.startup != STARTUP_NORMAL) {
            (void)process_end(process, NULL);
        }
        begin(process, line->number);
        tests->bracketed = true;
    }
    (void)open_tests_start(tests, marker->parts[PART_TEST], line->number);
    process->glued = marker->parts[PART_REST];
}

static void read_worker(struct process *process)
{
    process->outcome.summaries.undercounts = true;
    open_tests_set_workers(&process->tests, true);
    open_tests_set_in_process(&process->tests, true);
}

/* Returns whether the line is dealt with; some are also a test's message. */
static bool read_process_marker(struct process *process, const struct line *line,
                                const struct marker *marker)
{
    switch (marker->kind) {
    case MARKER_SEED:
    case MARKER_REQUEST:
    case MARKER_DEVICE:
        read_header(process, line, marker);
        return true;
    case MARKER_WORKER:
        read_worker(process);
        return true;
    case MARKER_STARTUP:
    case MARKER_HEADLESS_STARTUP:
        read_startup(process, line, marker);
        return false;
    case MARKER_NO_CONTEXT:
        read_no_context(process, line);
        return true;
    case MARKER_FINISH_FAILED:
        if (!process->tests.last_judged) {
            return false;
        }
        read_finish_failure(process, line, marker);
        return true;
    case MARKER_SUB_SUMMARY:
    case MARKER_SUMMARY:
    case MARKER_GROUPS_SUMMARY:
        read_summary(process, line, marker);
        return true;
    case MARKER_GROUP:
        read_group(process, marker);
        return process->outcome.summaries.in_groups;
    case MARKER_BRACKETED_START:
        if (process->last_header != MARKER_NONE && process->tests.in_process) {
            return false;
        }
        read_bracketed_start(process, line, marker);
        return true;
    case MARKER_SUITE_NAME:
        if (process->tests.bracketed) {
            name_suite(process, marker->parts[PART_VALUE]);
        }
        return process->tests.bracketed;
    case MARKER_EMBEDDED_PROFILE:
        process->execution.embedded_profile = true;
        return false;
    default:
        return marker->kind == MARKER_WIMPY || marker->kind == MARKER_DRIVER_VERSION;
    }
}

/* A test outside any process is the first of one that printed no header. */
static void begin_without_header(struct process *process)
{
    if (process->outcome.summarised) {
        (void)process_end(process, NULL);
    }
    if (is_before_tests(process)) {
        facts_hand_over(&process->facts, process->context, &process->execution);
    }
}

static void read_line(struct process *process, const struct line *line, const struct marker *marker)
{
    if (marker->kind >= FIRST_PROCESS_MARKER) {
        bool is_taken = read_process_marker(process, line, marker);
        facts_read(&process->facts, process->context, line, marker);
        if (process->outcome.began && is_before_tests(process)) {
            facts_hand_over(&process->facts, process->context, &process->execution);
        }
        if (is_taken) {
            return;
        }
    } else if (process->last_header == MARKER_NONE || !process->tests.in_process) {
        facts_read_echo(&process->facts, line);
    }
    if (!process->tests.in_process && !process->has_runner &&
        verdicts_opens_test(&process->tests, line, marker)) {
        begin_without_header(process);
    }
    verdicts_read(&process->tests, line, marker);
}

void process_read(struct process *process, const struct line *line, const struct marker *marker)
{
    read_line(process, line, marker);
    while (process->glued.length > 0) {
        struct line rest = line_make(span_trim(process->glued), line->number);
        struct marker rest_marker;
        process->glued.length = 0;
        markers_find(process->context->markers, rest.text, &rest_marker);
        read_line(process, &rest, &rest_marker);
    }
}

void process_close(struct process *process)
{
    if (process->outcome.began || process->execution.tests.count > 0) {
        (void)process_end(process, NULL);
    }
}
