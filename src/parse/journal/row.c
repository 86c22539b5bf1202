#include "parse/journal/row.h"

#include "base/name_list.h"
#include "parse/journal/ranges.h"

/* The names belong to the run. */
static GHashTable *tests_with_results(const struct run *run)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            g_hash_table_add(names, (gpointer)test->name->text);
        }
    }
    return names;
}

static struct execution *add_execution(const struct journal_row *row, struct parse_context *context)
{
    struct execution execution = context_new_execution(context);
    journal_name_execution(row, context, &execution);
    run_add_execution(context->run, &execution);
    return ARRAY_LAST(context->run->executions);
}

static void add_excluded(const struct journal_row *row, GHashTable *ran,
                         struct parse_context *context)
{
    struct run *run = context->run;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(row->excluded, name, value) {
        if (g_hash_table_contains(ran, name)) {
            continue;
        }
        const char *reason = json_string_value(value);
        g_autofree char *message = g_strconcat(JOURNAL_EXCLUDED, *reason ? ": " : "", reason, NULL);
        /* The row's first process knows the device. */
        struct execution *execution =
            run->executions.count > 0 ? run->executions.items : add_execution(row, context);
        context_add_test(context, execution, span_of(name), STATUS_SKIP, 0)->message =
            pool_intern_text(run->pool, message);
    }
}

static bool suite_skipped_or_failed(const struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (test_is_suite(test) && test->status != STATUS_PASS) {
                return true;
            }
        }
    }
    return false;
}

static void note_that_crashes_hid_nothing(struct run *run)
{
    ARRAY_EACH(struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            test->ends_suite = false;
        }
    }
}

static void add_crash(const struct journal_row *row, struct parse_context *context,
                      const char *message)
{
    struct execution *execution = add_execution(row, context);
    context_add_test(context, execution, span_of(SUITE_TEST), STATUS_CRASH, 0)->message =
        pool_intern_text(context->run->pool, message);
}

void journal_row_settle(const struct journal_row *row, const GPtrArray *processes,
                        struct parse_context *context)
{
    if (row->ranges.count > 0) {
        journal_ranges_join(row, processes, context->run->pool);
    }
    for (guint index = 0; index < processes->len; index++) {
        run_absorb(context->run, processes->pdata[index]);
    }
    g_autoptr(GHashTable) ran = tests_with_results(context->run);
    add_excluded(row, ran, context);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (guint index = 0; index < row->tests->len; index++) {
        char *test = row->tests->pdata[index];
        if (!g_hash_table_contains(ran, test) && !json_object_get(row->excluded, test)) {
            g_ptr_array_add(missing, test);
        }
    }
    bool goes_on_after_crashes = !row->whole || row->ranges.count > 0;
    if (!row->done && !context->options->results_so_far) {
        add_crash(row, context, "the run stopped before this row was finished");
    } else if (!row->done || (missing->len == 0 && !row->left_out && goes_on_after_crashes)) {
        note_that_crashes_hid_nothing(context->run);
    } else if (suite_skipped_or_failed(context->run)) {
        return;
    } else if (row->left_out) {
        add_crash(row, context, row->left_out);
    } else if (missing->len > 0) {
        g_autoptr(GString) message = g_string_new("listed tests never ran: ");
        name_list_append(message, missing);
        add_crash(row, context, message->str);
    }
}
