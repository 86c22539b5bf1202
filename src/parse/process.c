#include "parse/process.h"

#include "parse/clues.h"
#include "parse/dashboard.h"
#include "parse/fragment.h"
#include "parse/outcome.h"
#include "parse/suite.h"
#include "parse/turns.h"

struct process {
    struct parse_context *context;
    struct execution execution;
    struct roster roster;
    struct outcome outcome;
    struct clues clues;
    enum shape_kind last_header; /* SHAPE_NONE until a header line is seen */
    bool has_runner;
    bool in_metadata;
    bool warned_of_console;
    struct span glued; /* the rest of the last line, which is a line of its own */
};

struct process *process_new(struct parse_context *context)
{
    struct process *process = g_new0(struct process, 1);
    process->context = context;
    process->execution = context_new_execution(context);
    roster_init(&process->roster, context, &process->execution);
    clues_init(&process->clues);
    return process;
}

void process_free(struct process *process)
{
    roster_release(&process->roster);
    clues_release(&process->clues);
    execution_release(&process->execution);
    g_free(process);
}

bool process_end(struct process *process, const struct process_end *end)
{
    struct parse_context *context = process->context;
    struct execution *execution = &process->execution;
    struct roster *roster = &process->roster;
    turns_settle_orphan(roster, false);
    roster_close_all(roster, BY_END);
    struct test *own = outcome_settle(&process->outcome, context, execution, end);
    /* What follows a summary does not explain a crash at exit, and may be the next build's. */
    bool explains = own && status_is_failing(own->status) && roster->in_process;
    roster_take_loose(roster, explains ? own : NULL);
    bool has_results = execution->tests.count > 0;
    if (has_results) {
        /* One log may hold thousands of processes, whose spare room would add up. */
        execution->tests.capacity = execution->tests.count;
        execution->tests.items =
            g_renew(struct test, execution->tests.items, execution->tests.count);
        suite_submit(context, execution, roster->relay.messages.likely_suite);
    } else {
        execution_release(execution);
    }
    *execution = context_new_execution(context);
    process->outcome = (struct outcome){0};
    process->last_header = SHAPE_NONE;
    process->has_runner = false;
    roster_reset(roster);
    return has_results;
}

static void begin(struct process *process, uint64_t line)
{
    turns_settle_orphan(&process->roster, false);
    roster_close_all(&process->roster, BY_END);
    roster_take_loose(&process->roster, NULL);
    roster_set_in_process(&process->roster, true);
    process->outcome.began = true;
    process->outcome.line = line;
}

void process_start(struct process *process, const struct process_start *start, uint64_t line)
{
    struct parse_context *context = process->context;
    struct execution *execution = &process->execution;
    (void)process_end(process, NULL);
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
    process->outcome.failures_only = process->roster.failures_only = start->failures_only;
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
    next.tests.items = NULL;
    next.tests.count = next.tests.capacity = 0;
    (void)process_end(process, NULL);
    process->execution = next;
    process->has_runner = true;
}

static void read_header(struct process *process, const struct line *line, const struct shape *shape)
{
    /* Only the device line may come twice in one header; the printf suite repeats it. */
    bool repeated = shape->kind != SHAPE_DEVICE && process->last_header >= shape->kind;
    roster_close_all(&process->roster, BY_END);
    if (process->has_runner && process->outcome.summarised && shape->kind == SHAPE_DEVICE) {
        end_round(process);
    } else if (repeated || !is_before_tests(process) ||
               (process->outcome.startup != STARTUP_NORMAL && !process->has_runner)) {
        (void)process_end(process, NULL);
    }
    if (process->last_header == SHAPE_NONE) {
        begin(process, line->number);
    }
    process->last_header = shape->kind;
    if (shape->kind == SHAPE_REQUEST) {
        clues_read_request(process->context, &process->execution, shape);
    } else if (shape->kind == SHAPE_DEVICE) {
        clues_read_device(process->context, &process->execution, shape);
    }
}

static void read_startup(struct process *process, const struct line *line,
                         const struct shape *shape)
{
    bool failed = shape->meaning->status == STATUS_FAIL;
    bool is_in_harness = process->last_header != SHAPE_NONE && roster_running(&process->roster);
    if (shape->kind == SHAPE_HEADLESS_STARTUP && !is_in_harness) {
        roster_close_all(&process->roster, BY_END);
        bool is_taken = !is_before_tests(process) || process->outcome.startup != STARTUP_NORMAL;
        if (is_taken && !process->has_runner && !failed) {
            (void)process_end(process, NULL);
        }
        /* The gl suites may fail to set up their second round. */
        process->outcome.unnamed_failure = process->outcome.unnamed_failure || failed;
    }
    if (is_before_tests(process)) {
        process->outcome.startup = failed ? STARTUP_FAILED : STARTUP_SKIPPED;
        name_suite(process, shape->meaning->suite);
        process->outcome.line = line->number;
    }
}

/* The running test fails with no verdict; with worker threads, whichever is left without one. */
static void read_no_context(struct process *process, const struct line *line)
{
    struct roster *roster = &process->roster;
    struct open_test *running = roster_running(roster);
    process->outcome.counts_inexact = true;
    relay_take(&roster->relay, line);
    if (running) {
        roster_judge(roster, running, STATUS_FAIL, VERDICT_CLEAR, line->number);
    } else if (roster->open.count <= 1) {
        process->outcome.unnamed_failure = true;
    }
}

/* Old harnesses print a number and no line break, so the next start line is glued on. */
static void read_finish_failure(struct process *process, const struct line *line,
                                const struct shape *shape)
{
    struct roster *roster = &process->roster;
    struct span code = shape->parts[PART_VALUE];
    (void)span_strip_prefix(&code, "-");
    size_t digits = span_digits(code).length;
    process->glued = span_drop(code, digits > 0 ? digits : code.length);
    struct line own = line_make(span_between(line->text.data, process->glued.data), line->number);
    process->outcome.counts_inexact = true;
    process->execution.tests.items[roster->last_judged - 1].status = STATUS_FAIL;
    relay_take(&roster->relay, &own);
}

static void read_summary(struct process *process, const struct line *line,
                         const struct shape *shape)
{
    struct outcome *outcome = &process->outcome;
    struct roster *roster = &process->roster;
    turns_settle_orphan(roster, true);
    roster_close_all(roster, BY_NEXT_LINE);
    roster_set_workers(roster, false);
    if (shape->kind == SHAPE_SUB_SUMMARY) {
        return;
    }
    if (outcome->startup == STARTUP_NORMAL) {
        outcome->startup = shape->meaning->status == STATUS_SKIP ? STARTUP_SKIPPED : STARTUP_NORMAL;
        outcome->line = line->number;
    }
    if (shape->kind == SHAPE_GROUPS_SUMMARY) {
        name_suite(process, shape->meaning->suite);
        outcome_read_groups_summary(outcome, &process->execution, shape);
    } else {
        outcome_read_summary(outcome, roster, shape);
    }
    /* What explains a failure at start-up is kept for the "(suite)" test. */
    if (outcome->summarised && outcome->startup != STARTUP_FAILED && !outcome->unnamed_failure) {
        roster_take_loose(roster, NULL);
        roster_set_in_process(roster, false);
    }
}

/* The spir suite has no seed line, and counts a test as passed if any of its kernels did. */
static void read_group(struct process *process, const struct shape *shape)
{
    if (process->roster.in_process && process->last_header == SHAPE_DEVICE &&
        is_before_tests(process)) {
        process->outcome.in_groups = process->outcome.counts_inexact = true;
        name_suite(process, shape->meaning->suite);
    }
}

/* The d3d suites print no header, so their first test begins the process. */
static void read_bracketed_start(struct process *process, const struct line *line,
                                 const struct shape *shape)
{
    struct roster *roster = &process->roster;
    if (!roster->bracketed || process->outcome.summarised) {
        roster_close_all(roster, BY_END);
        if (!is_before_tests(process) || process->outcome.startup != STARTUP_NORMAL) {
            (void)process_end(process, NULL);
        }
        begin(process, line->number);
        roster->bracketed = true;
    }
    (void)roster_open(roster, shape->parts[PART_TEST], ORIGIN_HARNESS, line->number);
    process->glued = shape->parts[PART_REST];
}

static void read_worker(struct process *process)
{
    if (!process->roster.in_process) { /* what looked like a test before this line was none */
        roster_close_all(&process->roster, BY_END);
    }
    process->outcome.counts_inexact = true;
    roster_set_workers(&process->roster, true);
    roster_set_in_process(&process->roster, true);
}

/* Returns whether the line is dealt with; some are also a test's message. */
static bool read_own(struct process *process, const struct line *line, const struct shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEED:
    case SHAPE_REQUEST:
    case SHAPE_DEVICE:
        read_header(process, line, shape);
        return true;
    case SHAPE_WORKER:
        read_worker(process);
        return true;
    case SHAPE_STARTUP:
    case SHAPE_HEADLESS_STARTUP:
        read_startup(process, line, shape);
        return false;
    case SHAPE_NO_CONTEXT:
        read_no_context(process, line);
        return true;
    case SHAPE_FINISH_FAILED:
        if (process->roster.last_judged == 0) {
            return false;
        }
        read_finish_failure(process, line, shape);
        return true;
    case SHAPE_SUB_SUMMARY:
    case SHAPE_SUMMARY:
    case SHAPE_GROUPS_SUMMARY:
        read_summary(process, line, shape);
        return true;
    case SHAPE_GROUP:
        read_group(process, shape);
        return process->outcome.in_groups;
    case SHAPE_BRACKETED_START:
        if (process->last_header != SHAPE_NONE && process->roster.in_process) {
            return false;
        }
        read_bracketed_start(process, line, shape);
        return true;
    case SHAPE_SUITE_NAME:
        if (process->roster.bracketed) {
            name_suite(process, shape->parts[PART_VALUE]);
        }
        return process->roster.bracketed;
    case SHAPE_EMBEDDED_PROFILE:
        process->execution.embedded_profile = true;
        return false;
    default:
        return shape->kind == SHAPE_WIMPY || shape->kind == SHAPE_DRIVER_VERSION;
    }
}

/* A line outside any process may describe the next one, or be the first of one with no header. */
static void read_outside(struct process *process, const struct line *line,
                         const struct shape *shape)
{
    bool is_test = (shape->kind == SHAPE_START || shape->kind == SHAPE_VERDICT) &&
                   !process->has_runner && roster_knows(&process->roster, shape->parts[PART_TEST]);
    if (process->outcome.summarised && (is_test || span_is(line->text, "Test metadata"))) {
        (void)process_end(process, NULL);
    }
    if (is_test && is_before_tests(process)) {
        clues_hand_over(&process->clues, process->context, &process->execution);
    }
    dashboard_read(process->context, &process->execution, &process->in_metadata, line->text);
}

static void read_line(struct process *process, const struct line *line, const struct shape *shape)
{
    if (shape->kind >= FIRST_PROCESS_SHAPE) {
        bool is_own = read_own(process, line, shape);
        clues_read(&process->clues, process->context, line, shape);
        if (process->outcome.began && is_before_tests(process)) {
            clues_hand_over(&process->clues, process->context, &process->execution);
        }
        if (is_own) {
            return;
        }
    } else if (process->last_header == SHAPE_NONE || !process->roster.in_process) {
        clues_read_echo(&process->clues, line);
    }
    if (!process->roster.in_process) {
        read_outside(process, line, shape);
    }
    turns_read(&process->roster, line, shape);
}

void process_read(struct process *process, const struct line *line, const struct shape *shape)
{
    read_line(process, line, shape);
    while (process->glued.length > 0) {
        struct line rest = line_make(span_trim(process->glued), line->number);
        struct shape rest_shape;
        process->glued.length = 0;
        shapes_classify(process->context->shapes, rest.text, &rest_shape);
        read_line(process, &rest, &rest_shape);
    }
}

bool process_holds_lines(const struct process *process, struct span *test)
{
    return process->last_header != SHAPE_NONE && turns_only_hold(&process->roster, test);
}

void process_hold_lines(struct process *process, struct span lines, uint64_t number)
{
    relay_take_lines(&process->roster.relay, lines, number);
}

void process_close(struct process *process)
{
    if (process->outcome.began || process->execution.tests.count > 0) {
        (void)process_end(process, NULL);
    }
}

void process_finish(struct process *process)
{
    struct parse_context *context = process->context;
    struct roster *roster = &process->roster;
    turns_settle_orphan(roster, false);
    roster_close_all(roster, BY_END);
    relay_end_test(&roster->relay);
    if (!context->in_collection && !process->outcome.began &&
        process->outcome.startup == STARTUP_NORMAL && process->execution.tests.count == 0 &&
        context->run->executions.count == 0 &&
        fragment_is_from_cts(&roster->relay.messages.recorder.pending)) {
        roster_take_loose(roster, context_add_test(context, &process->execution,
                                                   span_of(FRAGMENT_TEST), STATUS_FAIL, 0));
    }
    (void)process_end(process, NULL);
}
