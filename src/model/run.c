#include "model/run.h"

#include "model/args.h"
#include "model/merge.h"
#include "model/pattern.h"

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
                        .cts_version = empty};
    return run;
}

static void free_shell(struct run *run)
{
    ARRAY_RELEASE(run->executions);
    ARRAY_RELEASE(run->patterns);
    ARRAY_RELEASE(run->warnings);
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
                              .args = empty,
                              .given_args = empty,
                              .device_type = empty,
                              .device = empty,
                              .file = empty,
                              .stem = empty,
                              .label = empty};
}

void execution_set_args(struct execution *execution, struct pool *pool, struct span args)
{
    execution->given_args = pool_intern(pool, span_trim(args));
    g_autofree char *normalised = args_normalise(execution->given_args->text, ARGS_FOR_PAIRING);
    execution->args = pool_intern_text(pool, normalised);
    execution->args_known = true;
}

void execution_release(struct execution *execution)
{
    ARRAY_EACH(struct test, test, execution->tests) {
        test_release(test);
    }
    ARRAY_RELEASE(execution->tests);
}

void execution_take_tests(struct execution *execution, struct execution *other)
{
    ARRAY_EACH(const struct test, test, other->tests) {
        (void)ARRAY_PUSH(execution->tests, *test);
    }
    ARRAY_RELEASE(other->tests);
}

void run_add_execution(struct run *run, const struct execution *execution)
{
    struct execution *added = ARRAY_PUSH(run->executions, *execution);
    added->sequence = run->executions.count;
}

static bool is_same_variant(const struct execution *a, const struct execution *b)
{
    return a->suite == b->suite && a->given_args == b->given_args &&
           a->args_known == b->args_known && a->device_type == b->device_type &&
           a->device == b->device && a->file == b->file && a->split_by_stem == b->split_by_stem &&
           a->wimpy == b->wimpy;
}

void run_continue_execution(struct run *run, struct execution *execution)
{
    const size_t most_looked_at = 64;
    size_t count = run->executions.count;
    for (size_t index = count; index-- > count - MIN(count, most_looked_at);) {
        if (is_same_variant(&run->executions.items[index], execution)) {
            execution_take_tests(&run->executions.items[index], execution);
            return;
        }
    }
    run_add_execution(run, execution);
}

void run_warn(struct run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    (void)ARRAY_PUSH(run->warnings, pool_intern_text(run->pool, text));
}

void run_note(struct run *run, const struct atom **member, struct span value)
{
    if ((*member)->length == 0) {
        *member = pool_intern(run->pool, span_trim(value));
    }
}

void run_absorb(struct run *run, struct run *other)
{
    run_note(run, &run->driver, atom_span(other->driver));
    run_note(run, &run->revision, atom_span(other->revision));
    run_note(run, &run->date, atom_span(other->date));
    run_note(run, &run->device, atom_span(other->device));
    run_note(run, &run->driver_version, atom_span(other->driver_version));
    run_note(run, &run->cts_version, atom_span(other->cts_version));
    /* Beside real results, a list of failures must not vouch for tests that are missing. */
    if (other->executions.count > 0 || other->unlisted_pass) {
        bool first = run->executions.count == 0 && !run->unlisted_pass;
        run->unlisted_pass = other->unlisted_pass && (first || run->unlisted_pass);
    }
    ARRAY_EACH(const struct execution, execution, other->executions) {
        run_add_execution(run, execution);
    }
    ARRAY_EACH(const struct atom *, warning, other->warnings) {
        (void)ARRAY_PUSH(run->warnings, *warning);
    }
    pool_adopt(run->pool, other->pool);
    free_shell(other);
}

void run_finish(struct run *run)
{
    merge_executions(run);
    patterns_derive(run);
}

void execution_add_totals(const struct execution *execution, struct run_totals *totals)
{
    ARRAY_EACH(const struct test, test, execution->tests) {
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

void execution_append_name(GString *out, const struct execution *execution)
{
    g_string_append(out, execution->suite->text);
    if (execution->has_variants) {
        g_string_append_printf(out, "[%s]", execution->label->text);
    }
}

void test_append_name(GString *out, const struct test *test)
{
    execution_append_name(out, test->execution);
    g_string_append_c(out, '/');
    g_string_append(out, test->name->text);
}
