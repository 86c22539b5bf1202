/* Parsing, comparing and reporting in one call, with results as text that a test can spell out. */
#include "support/support.h"

static void free_run(void *run)
{
    run_free(run);
}

static void free_diff(void *diff)
{
    diff_free(diff);
}

static const char *keep_string(GString *string)
{
    return keep(g_string_free(string, FALSE), g_free);
}

const char *log_of(const char *test, const char *lines, const char *verdict)
{
    if (!verdict) {
        return text_of(HEADER "%s...\n%s", test, lines);
    }
    return text_of(HEADER "%s...\n%s%s %s\nPASSED sub-test.\n%s test.\n", test, lines, test,
                   verdict, strcmp(verdict, "FAILED") == 0 ? "FAILED" : "PASSED");
}

const char *log_on(const char *device, const char *results)
{
    GString *log = g_string_new(replaced(HEADER, "Acme G1", device));
    size_t ran = 0;
    size_t failed = 0;
    struct span rest = span_of(results);
    struct span name;
    struct span status;
    while (span_next_token(&rest, &name) && span_split(name, ":", &name, &status)) {
        g_string_append_printf(log, "%.*s...\n", SPAN_ARGS(name));
        if (span_is(status, "crash")) {
            return keep_string(log);
        }
        const char *verdict = span_is(status, "skip") ? "test not supported" : "passed";
        if (span_is(status, "fail")) {
            g_string_append(log, "ERROR: Data sample 3 did not validate! Expected 7, got 9\n");
            verdict = "FAILED";
            failed++;
        }
        ran += !span_is(status, "skip");
        g_string_append_printf(log, "%.*s %s\n", SPAN_ARGS(name), verdict);
    }
    const char *count = ran > 1 ? text_of("%zu of %zu tests", failed ? failed : ran, ran) : "test";
    g_string_append_printf(log, "PASSED sub-test.\n%s %s.\n", failed ? "FAILED" : "PASSED", count);
    return keep_string(log);
}

static const struct run *expect_run(struct run *run, const GError *error)
{
    ck_assert_msg(run != NULL, "%s", error ? error->message : "no error was set");
    return keep(run, free_run);
}

static const char *expect_error(const struct run *run, GError *error)
{
    ck_assert_msg(run == NULL && error != NULL, "it was read without an error");
    const char *message = text_of("%s", error ? error->message : "");
    g_clear_error(&error);
    return message;
}

const struct run *parse_named(const char *name, struct span bytes)
{
    struct load_options options = load_options_default();
    GError *error = NULL;
    struct run *run = load_run_from_memory(bytes, name, &options, &error);
    return expect_run(run, error);
}

const struct run *parse_text(const char *text)
{
    return parse_named("out.log", span_of(text));
}

const struct run *parse_path(const char *path)
{
    struct load_options options = load_options_default();
    GError *error = NULL;
    struct run *run = load_run(&path, 1, &options, &error);
    return expect_run(run, error);
}

const char *error_of_bytes(const char *name, struct span bytes)
{
    struct load_options options = load_options_default();
    GError *error = NULL;
    struct run *run = load_run_from_memory(bytes, name, &options, &error);
    return expect_error(run, error);
}

const char *error_of_path(const char *path)
{
    struct load_options options = load_options_default();
    GError *error = NULL;
    struct run *run = load_run(&path, 1, &options, &error);
    return expect_error(run, error);
}

const struct diff *diff_with(const struct run *old_run, const struct run *new_run,
                             struct diff_options options)
{
    g_autoptr(GError) error = NULL;
    struct diff *diff = diff_new(old_run, new_run, &options, &error);
    ck_assert_msg(diff != NULL, "%s", error ? error->message : "");
    return keep(diff, free_diff);
}

const struct diff *diff_of(const struct run *old_run, const struct run *new_run)
{
    return diff_with(old_run, new_run, (struct diff_options){.fail_on = CHANGES_THAT_GATE});
}

struct span report_of(struct report report, const char *format)
{
    char *bytes = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&bytes, &length);
    const struct format *found = format_find(format, NULL, report_subject(&report), NULL);
    ck_assert(found && report_write(&report, found, file, "memory", NULL));
    ck_assert_int_eq(fclose(file), 0);
    return (struct span){keep(bytes, free), length};
}

const char *statuses_of(const struct run *run)
{
    GString *text = g_string_new(NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            test_append_name(text, test);
            g_string_append_printf(text, " %s\n", status_name(test->status));
        }
    }
    return keep_string(text);
}

const char *mismatches_of(const struct run *run)
{
    GString *text = g_string_new(NULL);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            ARRAY_EACH(const struct mismatch, m, test->mismatches) {
                g_string_append_printf(text, "%s|%s|%s|%s|%s|%s|%s\n", test->name->text,
                                       m->case_name->text, mismatch_kind_name(m->kind),
                                       m->subject->text, m->field->text, m->expected->text,
                                       m->actual->text);
            }
        }
    }
    return keep_string(text);
}

const char *changes_of(const struct diff *diff)
{
    GString *text = g_string_new(NULL);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->change != CHANGE_NONE) {
            test_append_name(text, comparison_test(comparison));
            g_string_append_printf(text, " %s\n", change_name(comparison->change));
        }
    }
    return keep_string(text);
}

const char *warnings_of(const struct run *run)
{
    GString *text = g_string_new(NULL);
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        g_string_append_printf(text, "%s\n", (*warning)->text);
    }
    return keep_string(text);
}

const struct test *test_named(const struct run *run, const char *name)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (atom_is(test->name, name)) {
                return test;
            }
        }
    }
    ck_abort_msg("no test named %s", name);
}
