/* One line per failure or regression and nothing else, for scripts. */
#include "base/printable.h"
#include "report/report.h"

static bool write_list(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    g_autoptr(GString) name = g_string_new(NULL);
    ARRAY_EACH(const struct entry, entry, view->entries) {
        const struct comparison *comparison = entry->comparison;
        if (comparison ? !comparison->gates : !entry_fails(entry)) {
            continue;
        }
        test_append_name(string_clear(name), entry->test);
        printable_append(output->text, span_of_string(name), UNLIMITED);
        if (comparison) {
            g_string_append_printf(output->text, "\t%s\t%s\t%s\n", change_name(comparison->change),
                                   comparison_status(comparison->old_status),
                                   comparison_status(comparison->new_status));
        } else {
            g_string_append_printf(output->text, "\t%s\n", status_name(entry->now->status));
        }
        output_spill(output);
    }
    return true;
}

const struct format format_list = {"list", "list lst tsv", {write_list, write_list}, false};
