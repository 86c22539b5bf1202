/* The tables whose rows are worded already: warnings, commands, rows to paste and a listing. */
#include "view/item.h"
#include "view/rerun.h"
#include "view/tables/tables.h"

static void make_warnings(struct row_maker *row)
{
    ARRAY_EACH(const char *const, warning, row->view->warnings) {
        row_put_text(row, "warning", *warning);
        row_end(row);
    }
}

const struct table_plan plan_warnings = {
    .title = "Warnings", .make_rows = make_warnings, .columns = "warning", .optional = true};

static void make_commands(struct row_maker *row)
{
    g_autoptr(GPtrArray) commands = rerun_of_view(row->view, RERUN_LONGEST, true);
    for (guint index = 0; index < commands->len; index++) {
        row_put_text(row, "command", commands->pdata[index]);
        row_end(row);
    }
}

const struct table_plan plan_rerun = {
    .title = "Rerun", .make_rows = make_commands, .columns = "command", .optional = true};

/*
 * Cells that are copied from a spreadsheet arrive with tabs between them. So a line of a file that
 * has tabs takes a cell for each value, and any other line takes one cell.
 */
static void add_columns_to_paste(const struct view *view, GPtrArray *names)
{
    const struct expectations *known = view->report.triage->expectations;
    bool has_tabs = known && known->layout.separator == '\t' && !*view_expectations_header(view);
    g_ptr_array_add(names, g_strconcat("copy into ", view_expectations_file(view), NULL));
    for (size_t cell = 2; has_tabs && cell <= known->layout.width; cell++) {
        g_ptr_array_add(names, g_strdup_printf("column %zu", cell));
    }
    g_ptr_array_add(names, g_strdup("cause"));
}

static void make_row_to_paste(struct row_maker *row, const char *line, const char *cause)
{
    struct span rest = span_of(line);
    size_t count = row->table->columns->len - 1;
    for (size_t column = 0; column < count; column++) {
        struct span value = column + 1 < count ? span_take(rest, span_find(rest, "\t")) : rest;
        row->cells[column] = (struct cell){value, NULL, CELL_TEXT};
        rest = span_drop(rest, value.length + 1);
    }
    row_put_text(row, "cause", cause);
    row_end(row);
}

static void make_rows_to_paste(struct row_maker *row)
{
    const char *header = view_expectations_header(row->view);
    ARRAY_EACH(const struct shown_cause, shown, row->view->causes) {
        g_auto(GStrv) lines = g_strsplit(cause_rows_to_paste(row->view, shown), "\n", -1);
        for (char **line = lines; *line; line++) {
            if (*header) {
                make_row_to_paste(row, header, NULL);
                header = "";
            }
            make_row_to_paste(row, *line, shown->cause->id);
        }
    }
}

const struct table_plan plan_rows_to_paste = {.title = "Rows to paste",
                                              .make_rows = make_rows_to_paste,
                                              .columns = "",
                                              .add_columns = add_columns_to_paste,
                                              .optional = true};

static void add_listing_columns(const struct view *view, GPtrArray *names)
{
    struct span rest = span_of(view->report.listing->columns);
    for (struct span name; span_next_token(&rest, &name);) {
        (void)span_strip_suffix(&name, "#");
        g_ptr_array_add(names, span_dup(name));
    }
}

static void make_listing(struct row_maker *row)
{
    const struct listing *listing = row->view->report.listing;
    for (guint index = 0; index < listing->rows->len; index++) {
        char **texts = listing->rows->pdata[index];
        struct span rest = span_of(listing->columns);
        struct span name;
        for (size_t column = 0; span_next_token(&rest, &name); column++) {
            enum cell_type type = span_is(name, "state") ? CELL_WORD : CELL_TEXT;
            row->cells[column] =
                cell_of_text(span_last(name) == '#' ? CELL_COUNT : type, texts[column]);
        }
        row_end(row);
    }
}

const struct table_plan plan_listing = {
    .title = "Rows", .make_rows = make_listing, .columns = "", .add_columns = add_listing_columns};
