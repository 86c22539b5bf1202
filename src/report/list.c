/* One line per failure or regression and nothing else, for scripts. */
#include "base/printable.h"
#include "report/report.h"

static void append_name(GString *out, const struct test *test)
{
    g_autoptr(GString) name = g_string_new(NULL);
    test_append_name(name, test);
    printable_append(out, span_of_string(name), UNLIMITED);
}

static bool write_run(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    ARRAY_EACH(const struct execution, execution, report->run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (status_is_failing(test->status)) {
                append_name(output->text, test);
                g_string_append_printf(output->text, "\t%s\n", status_name(test->status));
                output_spill(output);
            }
        }
    }
    return true;
}

static bool write_diff(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    ARRAY_EACH(const struct comparison, comparison, report->diff->comparisons) {
        if (comparison->gates) {
            append_name(output->text, comparison_test(comparison));
            g_string_append_printf(output->text, "\t%s\t%s\t%s\n", change_name(comparison->change),
                                   comparison_status(comparison->old_status),
                                   comparison_status(comparison->new_status));
            output_spill(output);
        }
    }
    return true;
}

const struct format format_list = {"list", "list lst tsv", {write_run, write_diff, NULL}, false};
