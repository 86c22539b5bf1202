#include "model/run.h"

#include "base/error.h"
#include "model/args.h"
#include "model/merge/merge.h"
#include "model/pattern.h"
#include "model/reading.h"

struct run *run_new(void)
{
    struct pool *pool = pool_new();
    const struct atom *empty = pool_empty(pool);
    struct run *run = g_new(struct run, 1);
    *run = (struct run){.pool = pool,
                        .name = empty,
                        .driver = empty,
                        .revision = empty,
                        .date = empty,
                        .device = empty,
                        .driver_version = empty,
                        .cts_version = empty,
                        .unfinished = empty,
                        .missing_shards = empty,
                        .mixed_builds = empty};
    g_autofree char *rules = reading_describe(NULL, 0);
    run->rules = pool_intern_text(pool, rules);
    return run;
}

static void free_shell(struct run *run)
{
    ARRAY_RELEASE(run->executions);
    ARRAY_RELEASE(run->patterns);
    ARRAY_RELEASE(run->warnings);
    ARRAY_RELEASE(run->sources);
    g_free(run);
}

void run_free(struct run *run)
{
    if (!run) {
        return;
    }
    ARRAY_EACH(struct execution, execution, run->executions) {
        execution_release(execution);
    }
    pool_free(run->pool);
    free_shell(run);
}

struct execution execution_make(struct pool *pool)
{
    const struct atom *empty = pool_empty(pool);
    return (struct execution){.suite = empty,
                              .given_args = empty,
                              .revealed_args = empty,
                              .device = empty,
                              .device_type = empty,
                              .device_index = empty,
                              .selection = empty,
                              .listed = empty,
                              .file = empty,
                              .stem = empty,
                              .path = empty,
                              .args = empty,
                              .sorted_args = empty,
                              .label = empty,
                              .title = empty};
}

void execution_set_args(struct execution *execution, struct pool *pool, struct span args)
{
    execution->given_args = pool_intern(pool, span_trim(args));
    g_autofree char *in_order = args_normalise(execution->given_args->text, ARGS_FOR_KEY);
    g_autofree char *sorted = args_normalise(execution->given_args->text, ARGS_FOR_KEY_SORTED);
    execution->args = pool_intern_text(pool, in_order);
    execution->sorted_args = pool_intern_text(pool, sorted);
    execution->args_known = true;
}

void execution_release(struct execution *execution)
{
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        test_release(test);
    }
    ARRAY_RELEASE(execution->tests);
    ARRAY_RELEASE(execution->unrun);
}

const struct test *execution_blocker(const struct execution *execution)
{
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        if (test->ends_suite) {
            return test;
        }
    }
    return NULL;
}

struct test *execution_add_test(struct execution *execution, struct pool *pool, struct test test)
{
    struct test *added = pool_allocate(pool, sizeof *added);
    *added = test;
    return *ARRAY_PUSH(execution->tests, added);
}

void execution_take_tests(struct execution *execution, struct execution *other)
{
    ARRAY_EACH_POINTER(struct test, test, other->tests) {
        (void)ARRAY_PUSH(execution->tests, test);
    }
    ARRAY_RELEASE(other->tests);
}

void run_add_execution(struct run *run, const struct execution *execution)
{
    struct execution *added = ARRAY_PUSH(run->executions, *execution);
    added->sequence = run->executions.count;
}

void run_warn(struct run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (void)ARRAY_PUSH(run->warnings, pool_intern_text(run->pool, text));
}

void run_warn_of_two_results(struct run *run, const struct execution *execution,
                             const struct test *first, const struct test *second)
{
    run_warn(run, "%s/%s has two results, %s in %s and %s in %s; the worse one counts",
             execution->suite->text, first->name->text, status_name(first->status),
             first->file->text, status_name(second->status), second->file->text);
}

void run_note(struct run *run, const struct atom **member, struct span value)
{
    if ((*member)->length == 0) {
        *member = pool_intern(run->pool, span_trim(value));
    }
}

void run_date_cts(struct run *run, uint32_t from, uint32_t before)
{
    run->cts_from = MAX(run->cts_from, from);
    if (before != 0 && (run->cts_before == 0 || before < run->cts_before)) {
        run->cts_before = before;
    }
}

static void name_rules(const struct execution *execution, const struct atom *rules)
{
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        test->rules = test->rules->length ? test->rules : rules;
    }
}

void run_absorb(struct run *run, struct run *other)
{
    run_date_cts(run, other->cts_from, other->cts_before);
    run_note(run, &run->driver, atom_span(other->driver));
    run_note(run, &run->revision, atom_span(other->revision));
    run_note(run, &run->date, atom_span(other->date));
    run_note(run, &run->device, atom_span(other->device));
    run_note(run, &run->driver_version, atom_span(other->driver_version));
    run_note(run, &run->cts_version, atom_span(other->cts_version));
    run_note(run, &run->unfinished, atom_span(other->unfinished));
    run_note(run, &run->missing_shards, atom_span(other->missing_shards));
    run_note(run, &run->mixed_builds, atom_span(other->mixed_builds));
    /* Beside real results, a list of failures must not vouch for tests that are missing. */
    if (other->executions.count > 0 || other->unlisted_pass) {
        bool first = run->executions.count == 0 && !run->unlisted_pass;
        run->unlisted_pass = other->unlisted_pass && (first || run->unlisted_pass);
        run->omits_expected = run->unlisted_pass && (run->omits_expected || other->omits_expected);
    }
    ARRAY_EACH(const struct execution, execution, other->executions) {
        if (execution->stored) {
            name_rules(execution, other->rules);
        }
        run_add_execution(run, execution);
    }
    ARRAY_EACH(const struct atom *, warning, other->warnings) {
        (void)ARRAY_PUSH(run->warnings, *warning);
    }
    pool_adopt(run->pool, other->pool);
    free_shell(other);
}

/* A run that is all from one baseline was read by that one's rules. */
static void settle_rules(struct run *run)
{
    const struct atom *rules = NULL;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (!execution->stored) {
            return;
        }
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (rules && !atom_same(rules, test->rules)) {
                return;
            }
            rules = test->rules;
        }
    }
    run->rules = rules ? rules : run->rules;
}

void run_finish(struct run *run)
{
    merge_executions(run);
    settle_rules(run);
    patterns_derive(run);
}

void execution_add_totals(const struct execution *execution, struct run_totals *totals)
{
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        totals->tests++;
        totals->by_status[test->status]++;
        totals->mismatches += test->mismatches.count;
    }
}

struct run_totals run_totals(const struct run *run)
{
    struct run_totals totals = {0};
    ARRAY_EACH(const struct execution, execution, run->executions) {
        execution_add_totals(execution, &totals);
    }
    return totals;
}

GPtrArray *run_list_tests(const struct run *run)
{
    GPtrArray *tests = g_ptr_array_new();
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            g_ptr_array_add(tests, test);
        }
    }
    return tests;
}

/* Only a log shows how far a suite got; another tool's status or counts do not. */
static bool failed_before_its_device(const struct test *test)
{
    bool from_log =
        test->mismatches.count > 0 ? test->mismatches.items->line > 0 : !test->status_only;
    return from_log && test->ends_suite && test_is_suite(test) && status_is_failing(test->status) &&
           test->origin->device->length == 0;
}

/* A suite for another operating system skips itself before it looks for a device. */
static bool skipped_before_its_device(const struct test *test)
{
    return test_is_suite(test) && test->status == STATUS_SKIP && test->origin->device->length == 0;
}

bool run_check_device(const struct run *run, GError **error)
{
    const struct test *witness = NULL;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (atom_is(execution->suite, SUITE_TOOLCHAIN)) {
            continue;
        }
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (skipped_before_its_device(test)) {
                continue;
            }
            if (!failed_before_its_device(test)) {
                return true;
            }
            witness = witness && witness->mismatches.count > 0 ? witness : test;
        }
    }
    if (!witness || run->unlisted_pass) {
        return true;
    }
    const struct atom *cause =
        witness->mismatches.count > 0 ? witness->mismatches.items->text : witness->message;
    return FAIL(error, ERROR_BAD_INPUT,
                "%s: no suite found an OpenCL device, so nothing was tested (%s: %s)",
                run->name->text, witness->file->text, cause->text);
}

bool run_check_whole(const struct run *run, bool partial, GError **error)
{
    const struct atom *lack =
        run->unfinished->length > 0 || partial ? run->unfinished : run->missing_shards;
    lack = lack->length > 0 ? lack : run->mixed_builds;
    return lack->length == 0 || FAIL(error, ERROR_BAD_INPUT, "%s", lack->text);
}
