#include "parse/journal/row.h"

#include "base/name_list.h"

/* The names belong to the journal. */
static GPtrArray *never_run(const struct journal_row *row, const struct run *run)
{
    g_autoptr(GHashTable) ran = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            g_hash_table_add(ran, (gpointer)test->name->text);
        }
    }
    GPtrArray *names = g_ptr_array_new();
    for (guint index = 0; index < row->tests->len; index++) {
        if (!g_hash_table_contains(ran, row->tests->pdata[index])) {
            g_ptr_array_add(names, row->tests->pdata[index]);
        }
    }
    return names;
}

static bool suite_skipped_or_failed(const struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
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
        ARRAY_EACH(struct test, test, execution->tests) {
            test->ends_suite = false;
        }
    }
}

static void add_crash(const struct journal_row *row, struct parse_context *context,
                      const char *message)
{
    struct execution execution = context_new_execution(context);
    journal_name_execution(row, context, &execution);
    context_add_test(context, &execution, span_of(SUITE_TEST), STATUS_CRASH, 0)->message =
        pool_intern_text(context->run->pool, message);
    run_add_execution(context->run, &execution);
}

void journal_row_settle(const struct journal_row *row, struct parse_context *context)
{
    g_autoptr(GPtrArray) missing = never_run(row, context->run);
    if (!row->done) {
        add_crash(row, context, "the run stopped before this row was finished");
    } else if (missing->len == 0 && !row->whole) {
        note_that_crashes_hid_nothing(context->run);
    } else if (missing->len > 0 && !suite_skipped_or_failed(context->run)) {
        g_autoptr(GString) message = g_string_new("listed tests never ran: ");
        name_list_append(message, missing);
        add_crash(row, context, message->str);
    }
}
