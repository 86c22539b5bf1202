/* The CTS's golden file: a result under each executable, its arguments and a test. */
#include "base/error.h"
#include "model/codec.h"
#include "report/report.h"
#include "view/table.h"

struct golden {
    json_t *executables;
    char *repeated; /* the first test that has several results */
};

static json_t *member_object(json_t *parent, const char *key)
{
    if (!json_object_get(parent, key)) {
        codec_put(parent, key, json_object());
    }
    return json_object_get(parent, key);
}

static void add_result(void *state, const struct row *row)
{
    struct golden *golden = state;
    struct span suite = row->cells[0].text;
    g_autofree char *executable = g_strdup_printf("test_%.*s", SPAN_ARGS(suite));
    g_autofree char *arguments = span_dup(row->cells[1].text);
    g_autofree char *test = span_dup(row->cells[2].text);
    struct span status = row->cells[3].text;
    json_t *results = member_object(member_object(golden->executables, executable), arguments);
    if (json_object_get(results, test) && !golden->repeated) {
        golden->repeated = g_strdup_printf("%.*s/%s", SPAN_ARGS(suite), test);
    }
    codec_put(results, test, json_stringn(status.data, status.length));
}

static bool write_golden(const struct view *view, struct output *output, GError **error)
{
    struct golden golden = {json_object(), NULL};
    g_auto(owned_table) table = table_make(view, TABLE_GOLDEN, FOR_CSV);
    table_walk(&table, add_result, &golden);
    g_autofree char *repeated = golden.repeated;
    char *text = repeated ? NULL : json_dumps(golden.executables, JSON_INDENT(4));
    json_decref(golden.executables);
    if (repeated) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "%s: a golden file holds one result of a test, and %s has several; give the "
                    "logs of one device",
                    output->name, repeated);
    }
    if (!text) {
        return FAIL(error, ERROR_SYSTEM, "%s: out of memory", output->name);
    }
    g_string_append_printf(output->text, "%s\n", text);
    free(text);
    return true;
}

const struct format format_khronos = {"khronos", "", RUNS_AND_DIFFS, .write = write_golden};
