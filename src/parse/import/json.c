/* Tells JSON documents apart, and reads the CTS's own results and Khronos's golden file. */
#include "base/template.h"
#include "parse/import/import.h"
#include "parse/suite.h"

static bool fail_shape(const struct parse_context *context, const char *what, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s: %s", context->file->text, what);
}

bool import_statuses(struct parse_context *context, struct execution *execution, json_t *results,
                     GError **error)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(results, name, value) {
        enum status status = STATUS_FAIL;
        if (*name == '\0' || !status_from_name(json_string_value(value), &status)) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: the result of '%s' is not pass, fail or skip",
                        context->file->text, name);
        }
        context_add_test(context, execution, span_of(name), status, 0)->status_only = true;
    }
    return true;
}

static bool submit(struct parse_context *context, struct execution *execution, json_t *results,
                   const char *likely, GError **error)
{
    if (!import_statuses(context, execution, results, error)) {
        execution_release(execution);
        return false;
    }
    if (execution->tests.count > 0) {
        suite_submit(context, execution, likely);
    }
    return true;
}

/* {"cmd": "./test_api", "args": "--wimpy", "results": {"sin": "pass"}} */
static bool import_cts(struct parse_context *context, const json_t *document, GError **error)
{
    struct execution execution = context_new_execution(context);
    const char *command = json_string_value(json_object_get(document, "cmd"));
    const char *args = json_string_value(json_object_get(document, "args"));
    bool is_gles = g_strcmp0(command, "(null)") == 0; /* it hands the harness no program name */
    if (command && !is_gles) {
        suite_from_executable(context, &execution, span_of(command));
    }
    if (args) {
        suite_set_args(context, &execution, span_of(args));
    }
    return submit(context, &execution, json_object_get(document, "results"),
                  is_gles ? "gles" : NULL, error);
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
            if (!submit(context, &execution, results, NULL, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool import_document(struct parse_context *context, json_t *document, bool *is_golden,
                            GError **error)
{
    const char *format = json_string_value(json_object_get(document, "format"));
    if (g_strcmp0(format, "ctsdiff-run") == 0) {
        return import_report(context, document, error);
    }
    if (json_is_object(json_object_get(document, "results")) && json_object_get(document, "cmd")) {
        return import_cts(context, document, error);
    }
    if (clvk_is_document(document)) {
        return import_clvk(context, document, error);
    }
    void *first = json_object_iter(document);
    *is_golden = first && g_str_has_prefix(json_object_iter_key(first), "test_") &&
                 json_is_object(json_object_iter_value(first));
    return !*is_golden || import_golden(context, document, error);
}

static bool has_control(const json_t *document, const char *member)
{
    const char *text = json_string_value(json_object_get(document, member));
    return text && strpbrk(text, "\b\f\n\r\t");
}

/* The CTS does not escape its strings: "C:\cts" is no JSON, and "C:\tests" would hold a tab. */
static json_t *load(const GString *text, bool from_cts, json_error_t *problem)
{
    json_t *document = json_loadb(text->str, text->len, 0, problem);
    if (!from_cts ||
        (document && !has_control(document, "cmd") && !has_control(document, "args"))) {
        return document;
    }
    g_autofree char *slashed = g_strdelimit(g_strdup(text->str), "\\", '/');
    json_error_t later_problem;
    json_t *unescaped = json_loads(slashed, 0, &later_problem);
    if (unescaped) {
        json_decref(document);
        return unescaped;
    }
    if (later_problem.position > problem->position) {
        *problem = later_problem;
    }
    return document;
}

bool import_json(struct parse_context *context, GString *text, bool *is_json, bool *is_golden,
                 GError **error)
{
    const size_t opening_length = 512;
    struct span opening = span_take(span_of_string(text), opening_length);
    bool from_cts = span_contains(opening, "\"cmd\"");
    json_error_t problem;
    g_autoptr(json_t) document = load(text, from_cts, &problem);
    *is_json =
        document || from_cts ||
        template_search(opening, "\"<ctsdiff-run|test-results|system-info|retcode|test_>", NULL);
    if (document) {
        return import_document(context, document, is_golden, error);
    }
    return !*is_json || FAIL(error, ERROR_BAD_INPUT, "%s:%d: cut or damaged JSON (%s)",
                             context->file->text, problem.line, problem.text);
}
