/* One line per failure or regression and nothing else, for scripts. */
#include "base/printable.h"
#include "report/report.h"
#include "view/table.h"

static void write_line(void *state, const struct row *row)
{
    struct output *output = state;
    for (size_t index = 0; index < row->count; index++) {
        printable_append(output->text, row->cells[index].text, UNLIMITED);
        g_string_append_c(output->text, index + 1 < row->count ? '\t' : '\n');
    }
    output_spill(output);
}

static bool write_list(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    g_auto(owned_table) table = table_make(view, TABLE_FAILURES, FOR_CSV);
    table_walk(&table, write_line, output);
    return true;
}

const struct format format_list = {"list", "list lst tsv", RUNS_AND_DIFFS, .write = write_list};
