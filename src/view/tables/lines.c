/* The tables that are only lists of lines: warnings, commands and rows to paste. */
#include "view/item.h"
#include "view/notes.h"
#include "view/rerun.h"
#include "view/tables/tables.h"

static void fill_line(struct row_maker *row)
{
    row_add_text(row, CELL_TEXT, row->topic.other);
}

static void walk_warnings(struct row_maker *row)
{
    ARRAY_EACH(const char *const, warning, row->view->warnings) {
        row_emit(row, (struct topic){.other = *warning});
    }
}
static const struct column_group warning = {"warning", FOR_ALL, fill_line, NULL};
const struct table_plan plan_warnings = {"Warnings", walk_warnings, {&warning}};

static void walk_notices(struct row_maker *row)
{
    ARRAY_EACH(const char *const, notice, row->view->notices) {
        row_emit(row, (struct topic){.other = *notice});
    }
}
const struct table_plan plan_notices = {"Notices", walk_notices, {&warning}};

static void walk_untriaged(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        if (entry_is_untriaged(entry)) {
            const char *name = entry_plain_name(row->view, entry);
            row_emit(row, (struct topic){.other = name});
        }
    }
}
static const struct column_group test = {"test", FOR_ALL, fill_line, NULL};
const struct table_plan plan_untriaged = {"Untriaged", walk_untriaged, {&test}};

static void walk_commands(struct row_maker *row)
{
    g_autoptr(GPtrArray) commands = rerun_of_view(row->view, RERUN_LONGEST, true);
    for (guint index = 0; index < commands->len; index++) {
        row_emit(row, (struct topic){.other = commands->pdata[index]});
    }
}
static const struct column_group command = {"command", FOR_ALL, fill_line, NULL};
const struct table_plan plan_rerun = {"Rerun", walk_commands, {&command}};

/*
 * Cells that are copied from a spreadsheet arrive with tabs between them. So a line of a file that
 * has tabs takes a cell for each value, and any other line takes one cell.
 */
static size_t cells_of_line(const struct view *view)
{
    g_autoptr(GString) header = g_string_new(NULL);
    const struct expectations *known = view->report.triage->expectations;
    bool has_tabs = known && known->layout.separator == '\t' &&
                    !triage_append_header(header, view->report.triage);
    return has_tabs ? known->layout.width : 1;
}

static void name_line_cells(const struct view *view, GPtrArray *names)
{
    const struct expectations *known = view->report.triage->expectations;
    g_ptr_array_add(
        names,
        g_strconcat("copy into ", known && known->file ? known->file : "expectations.csv", NULL));
    for (size_t cell = 2; cell <= cells_of_line(view); cell++) {
        g_ptr_array_add(names, g_strdup_printf("column %zu", cell));
    }
}

static void fill_line_cells(struct row_maker *row)
{
    struct span rest = span_of(row->topic.other);
    for (size_t left = cells_of_line(row->view); left > 1; left--) {
        struct span cell = span_take(rest, span_find(rest, "\t"));
        row_add(row, CELL_TEXT, cell);
        rest = span_drop(rest, cell.length + 1);
    }
    row_add(row, CELL_TEXT, rest);
}
static const struct column_group line_cells = {NULL, FOR_ALL, fill_line_cells, name_line_cells};

static void fill_cause(struct row_maker *row)
{
    row_add_atom(row, row->topic.cause
                          ? pool_intern_text(row->view->pool, row->topic.cause->cause->id)
                          : NULL);
}
static const struct column_group cause = {"cause", FOR_ALL, fill_cause, NULL};

static void walk_rows_to_paste(struct row_maker *row)
{
    g_autoptr(GString) header = g_string_new(NULL);
    bool needs_header = triage_append_header(header, row->view->report.triage);
    ARRAY_EACH(const struct shown_cause, shown, row->view->causes) {
        const char *rows = cause_rows_to_paste(row->view, shown);
        g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
        for (char **line = lines; *line; line++) {
            if (needs_header) {
                row_emit(row, (struct topic){.other = g_strchomp(header->str)});
                needs_header = false;
            }
            row_emit(row, (struct topic){.cause = shown, .other = *line});
        }
    }
}
const struct table_plan plan_rows_to_paste = {
    "Rows to paste", walk_rows_to_paste, {&line_cells, &cause}};
