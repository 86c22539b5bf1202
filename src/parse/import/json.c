/* The CTS's own results, Khronos's golden file and clvk's results. */
#include "base/template.h"
#include "parse/import/import.h"
#include "parse/suite.h"

static bool fail_shape(const struct parse_context *context, const char *what, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s: %s", context->file->text, what);
}

static bool add_results(struct parse_context *context, struct execution *execution, json_t *results,
                        GError **error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(results, name, value) {
        enum status status = STATUS_FAIL;
        if (*name == '\0' || !status_from_name(json_string_value(value), &status)) {
            execution_release(execution);
            return FAIL(error, ERROR_BAD_INPUT, "%s: the result of '%s' is not pass, fail or skip",
                        context->file->text, name);
        }
        context_add_test(context, execution, span_of(name), status, 0)->status_only = true;
    }
    return true;
}

static void submit(struct parse_context *context, struct execution *execution)
{
    if (execution->tests.count > 0) {
        suite_submit(context, execution, NULL);
    }
}

/* {"cmd": "./test_api", "args": "--wimpy", "results": {"sin": "pass"}} */
static bool import_cts(struct parse_context *context, const json_t *document, GError **error)
{
    struct execution execution = context_new_execution(context);
    const char *command = json_string_value(json_object_get(document, "cmd"));
    const char *args = json_string_value(json_object_get(document, "args"));
    if (command) {
        suite_from_executable(context, &execution, span_of(command));
    }
    if (args) {
        suite_set_args(context, &execution, span_of(args));
    }
    if (!add_results(context, &execution, json_object_get(document, "results"), error)) {
        return false;
    }
    submit(context, &execution);
    return true;
}

/* {"test_api": {"--wimpy": {"sin": "pass"}}} */
static bool import_golden(struct parse_context *context, json_t *document, GError **error)
{
    const char *executable = NULL;
    json_t *variants = NULL;
    json_object_foreach(document, executable, variants) {
        const char *args = NULL;
        json_t *results = NULL;
        if (!json_is_object(variants)) {
            return fail_shape(context, "a golden file nests executable, arguments and test", error);
        }
        json_object_foreach(variants, args, results) {
            struct execution execution = context_new_execution(context);
            if (!json_is_object(results)) {
                return fail_shape(context, "a golden file nests executable, arguments and test",
                                  error);
            }
            suite_from_executable(context, &execution, span_of(executable));
            suite_set_args(context, &execution, span_of(args));
            if (!add_results(context, &execution, results, error)) {
                return false;
            }
            submit(context, &execution);
        }
    }
    return true;
}

static void add_clvk_outcome(struct parse_context *context, struct execution *execution,
                             json_int_t code)
{
    struct run_totals totals = {0};
    execution_add_totals(execution, &totals);
    bool explained = totals.by_status[STATUS_FAIL] > 0 && code > 0;
    if (explained || (code == 0 && totals.tests > 0)) {
        return;
    }
    /* The CTS writes no results if it crashes; with status 0 it had nothing to run. */
    enum status status = code == 0 ? STATUS_SKIP : STATUS_CRASH;
    status = code > 0 && totals.tests > 0 ? STATUS_FAIL : status;
    struct test *test = context_add_test(context, execution, span_of(SUITE_TEST), status, 0);
    g_autofree char *message = g_strdup_printf("return code %" JSON_INTEGER_FORMAT, code);
    test->message = pool_intern_text(context->run->pool, message);
    test->status_only = true;
    test->ends_suite = totals.tests == 0 && code != 0;
}

/* {"system-info": {...}, "test-results": {"API": {"retcode": 1, "results": {"sin": "pass"}}}} */
static bool import_clvk(struct parse_context *context, const json_t *system, json_t *suites,
                        GError **error)
{
    struct run *run = context->run;
    const char *device = json_string_value(json_object_get(system, "deviceName"));
    const char *driver = json_string_value(json_object_get(system, "driverInfo"));
    run_note(run, &run->device, span_of(device ? device : ""));
    run_note(run, &run->driver_version, span_of(driver ? driver : ""));
    const char *title = NULL;
    json_t *suite = NULL;
    json_object_foreach(suites, title, suite) {
        struct execution execution = context_new_execution(context);
        execution.device = run->device;
        if (!suite_from_title(context, &execution, span_of(title))) {
            suite_from_executable(context, &execution, span_of(title));
        }
        const json_t *code = json_object_get(suite, "retcode");
        if (!json_is_integer(code) &&
            (code || json_object_size(json_object_get(suite, "results")) == 0)) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: the retcode of '%s' is not a whole number",
                        context->file->text, title);
        }
        if (!add_results(context, &execution, json_object_get(suite, "results"), error)) {
            return false;
        }
        add_clvk_outcome(context, &execution, json_integer_value(code));
        submit(context, &execution);
    }
    return true;
}

static bool import_document(struct parse_context *context, json_t *document, GError **error)
{
    const char *format = json_string_value(json_object_get(document, "format"));
    if (g_strcmp0(format, "ctsdiff-run") == 0) {
        return import_report(context, document, error);
    }
    if (json_is_object(json_object_get(document, "results")) && json_object_get(document, "cmd")) {
        return import_cts(context, document, error);
    }
    json_t *suites = json_object_get(document, "test-results");
    if (json_is_object(suites)) {
        return import_clvk(context, json_object_get(document, "system-info"), suites, error);
    }
    void *first = json_object_iter(document);
    json_t *first_value = json_object_iter_value(first);
    if (json_object_get(first_value, "has_results")) { /* clvk, before it had system-info */
        return import_clvk(context, NULL, document, error);
    }
    bool golden = first && g_str_has_prefix(json_object_iter_key(first), "test_") &&
                  json_is_object(first_value);
    return !golden || import_golden(context, document, error);
}

bool import_json(struct parse_context *context, GString *text, bool *is_json, GError **error)
{
    const size_t opening_length = 512;
    struct span opening = span_take(span_of_string(text), opening_length);
    bool from_cts = span_contains(opening, "\"cmd\"");
    if (from_cts) { /* the CTS does not escape its strings, so "C:\tests" would hold a tab */
        g_strdelimit(text->str, "\\", '/');
    }
    json_error_t problem;
    g_autoptr(json_t) document = json_loadb(text->str, text->len, 0, &problem);
    *is_json = document || from_cts ||
               template_search(opening, "\"<ctsdiff-run|test-results|system-info|test_>", NULL);
    if (document) {
        return import_document(context, document, error);
    }
    return !*is_json || FAIL(error, ERROR_BAD_INPUT, "%s:%d: cut or damaged JSON (%s)",
                             context->file->text, problem.line, problem.text);
}
