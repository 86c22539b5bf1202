/* The CTS's golden file: executable, arguments, test, result. It knows pass, fail and skip only. */
#include "base/error.h"
#include "model/args.h"
#include "model/codec.h"
#include "report/report.h"

static json_t *member_object(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key) && json_object_set_new(parent, key, json_object()) != 0) {
        g_error("out of memory");
    }
    return json_object_get(parent, key);
}

static json_t *results_of(json_t *golden, const struct execution *execution)
{
    g_autofree char *executable = g_strconcat("test_", execution->suite->text, NULL);
    bool label_is_args = !execution->has_variants || atom_same(execution->label, execution->args);
    g_autofree char *args = label_is_args
                                ? args_normalise(execution->given_args->text, ARGS_AS_CTS_JSON)
                                : g_strdup(execution->label->text);
    return member_object(member_object(golden, executable), args);
}

static bool write_golden(const struct view *view, struct output *output, GError **error)
{
    g_autoptr(json_t) golden = json_object();
    ARRAY_EACH(const struct entry, entry, view->entries) {
        const struct test *test = entry->now;
        /* Leaving out a suite that broke would make it look as if nothing had. */
        if (!test || atom_is(test->execution->suite, SUITE_TOOLCHAIN) ||
            (test_is_suite(test) && !entry_fails(entry))) {
            continue;
        }
        json_t *results = results_of(golden, test->execution);
        if (json_object_get(results, test->name->text)) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "%s: a golden file holds one result of a test, and %s/%s has several; give "
                        "the logs of one device",
                        output->name, test->execution->suite->text, test->name->text);
        }
        const char *status = status_name(MIN(test->status, STATUS_FAIL));
        if (json_object_set_new(results, test->name->text, json_string(status)) != 0) {
            g_error("out of memory");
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

const struct format format_khronos = {"khronos", "", {write_golden, write_golden}, false};
