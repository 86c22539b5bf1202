/*
 * clvk's results: {"system-info": {...}, "test-results": {"API": {"retcode": 1, "results":
 * {...}}}}. Older files are the inner object alone; the oldest have "passed" and "total" for
 * "results".
 */
#include "parse/import/import.h"
#include "parse/suite.h"

static struct test *add_suite_test(struct parse_context *context, struct execution *execution,
                                   enum status status, const char *message)
{
    struct test *test = context_add_test(context, execution, span_of(SUITE_TEST), status, 0);
    test->message = pool_intern_text(context->run->pool, message);
    test->status_only = true;
    return test;
}

/* Adds what the return code says and the results do not. */
static void add_outcome(struct parse_context *context, struct execution *execution, json_int_t code)
{
    struct run_totals totals = {0};
    execution_add_totals(execution, &totals);
    bool explained = totals.by_status[STATUS_FAIL] > 0 && code > 0;
    if (explained || (code == 0 && totals.tests > 0)) {
        return;
    }
    /* The CTS writes no results if it crashes; with status 0 it had nothing to run. */
    enum status status = STATUS_CRASH;
    if (code == 0) {
        status = STATUS_SKIP;
    } else if (code > 0 && totals.tests > 0) {
        status = STATUS_FAIL;
    }
    g_autofree char *message = g_strdup_printf("return code %" JSON_INTEGER_FORMAT, code);
    add_suite_test(context, execution, status, message)->ends_suite =
        totals.tests == 0 && code != 0;
}

/* A record for each failure, so that a suite in which more tests fail is worse. */
static void add_unnamed_failures(struct parse_context *context, struct test *test, json_int_t count)
{
    struct pool *pool = context->run->pool;
    const struct atom *empty = pool_empty(pool);
    for (json_int_t number = 1; number <= count; number++) {
        g_autofree char *subject = g_strdup_printf("failure %" JSON_INTEGER_FORMAT, number);
        struct mismatch failure = {.case_name = empty,
                                   .subject = pool_intern_text(pool, subject),
                                   .field = pool_intern_text(pool, "unnamed test failed"),
                                   .expected = empty,
                                   .actual = empty,
                                   .details = empty,
                                   .file = context->file,
                                   .text = test->message,
                                   .kind = MISMATCH_ERROR};
        (void)ARRAY_PUSH(test->mismatches, failure);
    }
    test->status_only = false;
    context_count_records(context, count);
}

static bool add_counts(struct parse_context *context, struct execution *execution,
                       const json_t *suite, json_int_t code, GError **error)
{
    const json_int_t most_tests = 100000;
    json_int_t passed = json_integer_value(json_object_get(suite, "passed"));
    json_int_t total = json_integer_value(json_object_get(suite, "total"));
    if (!json_is_integer(json_object_get(suite, "passed")) ||
        !json_is_integer(json_object_get(suite, "total")) || passed < 0 || passed > total ||
        total > most_tests) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: \"passed\" and \"total\" of %s are no test counts",
                    context->file->text, execution->suite->text);
    }
    if (total == 0) {
        add_outcome(context, execution, code);
        return true;
    }
    enum status status = STATUS_PASS;
    if (code < 0) {
        status = STATUS_CRASH;
    } else if (code > 0 || passed < total) {
        status = STATUS_FAIL;
    }
    g_autofree char *message = g_strdup_printf("%" JSON_INTEGER_FORMAT " of %" JSON_INTEGER_FORMAT
                                               " tests passed; return code %" JSON_INTEGER_FORMAT,
                                               passed, total, code);
    add_unnamed_failures(context, add_suite_test(context, execution, status, message),
                         total - passed);
    return context_check_records(context, error);
}

static bool read_suite(struct parse_context *context, struct execution *execution,
                       const char *title, const json_t *suite, GError **error)
{
    const json_t *code = json_object_get(suite, "retcode");
    json_t *results = json_object_get(suite, "results");
    if (!json_is_integer(code) && (code || json_object_size(results) == 0)) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: the retcode of '%s' is not a whole number",
                    context->file->text, title);
    }
    if (!results && json_object_get(suite, "total")) {
        return add_counts(context, execution, suite, json_integer_value(code), error);
    }
    if (!import_statuses(context, execution, results, error)) {
        return false;
    }
    add_outcome(context, execution, json_integer_value(code));
    return true;
}

static json_t *suites_of(json_t *document)
{
    json_t *suites = json_object_get(document, "test-results");
    return json_is_object(suites) ? suites : document;
}

bool clvk_is_document(json_t *document)
{
    const json_t *first = json_object_iter_value(json_object_iter(document));
    return suites_of(document) != document || json_object_get(first, "has_results") ||
           (json_object_get(first, "retcode") && json_object_get(first, "total"));
}

bool import_clvk(struct parse_context *context, json_t *document, GError **error)
{
    struct run *run = context->run;
    const json_t *system = json_object_get(document, "system-info");
    const char *device = json_string_value(json_object_get(system, "deviceName"));
    const char *driver = json_string_value(json_object_get(system, "driverInfo"));
    run_note(run, &run->device, span_of(device ? device : ""));
    run_note(run, &run->driver_version, span_of(driver ? driver : ""));
    json_t *suites = suites_of(document);
    const char *title = NULL;
    json_t *suite = NULL;
    json_object_foreach(suites, title, suite) {
        struct execution execution = context_new_execution(context);
        execution.device = run->device;
        if (!suite_from_title(context, &execution, span_of(title))) {
            suite_from_executable(context, &execution, span_of(title));
        }
        if (!read_suite(context, &execution, title, suite, error)) {
            execution_release(&execution);
            return false;
        }
        suite_submit(context, &execution, NULL);
    }
    return true;
}
