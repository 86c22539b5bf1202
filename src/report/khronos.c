/* The CTS's golden file: executable, arguments, test, result. It knows pass, fail and skip only. */
#include "base/error.h"
#include "model/args.h"
#include "model/codec.h"
#include "report/report.h"

static json_t *member_object(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key)) {
        codec_put(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

static void add_execution(json_t *golden, const struct execution *execution)
{
    g_autofree char *executable = g_strconcat("test_", execution->suite->text, NULL);
    bool label_is_args = !execution->has_variants || atom_same(execution->label, execution->args);
    g_autofree char *args = label_is_args
                                ? args_normalise(execution->given_args->text, ARGS_AS_CTS_JSON)
                                : g_strdup(execution->label->text);
    ARRAY_EACH(const struct test, test, execution->tests) {
        /* Leaving out a suite that broke would make it look as if nothing had. */
        if (!test_is_suite(test) || status_is_failing(test->status)) {
            codec_put(member_object(member_object(golden, executable), args), test->name->text,
                      json_string(status_name(MIN(test->status, STATUS_FAIL))));
        }
    }
}

static bool write_golden(const struct report *report, struct output *output, GError **error)
{
    g_autoptr(json_t) golden = json_object();
    const struct run *run = report->run ? report->run : report->diff->new_run;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (!atom_is(execution->suite, SUITE_TOOLCHAIN)) {
            add_execution(golden, execution);
        }
    }
    char *text = json_dumps(golden, JSON_INDENT(4));
    if (!text) {
        return FAIL(error, ERROR_SYSTEM, "%s: out of memory", output->name);
    }
    g_string_append_printf(output->text, "%s\n", text);
    free(text);
    return true;
}

const struct format format_khronos = {"khronos", "", {write_golden, write_golden, NULL}, false};
