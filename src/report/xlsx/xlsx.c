/* A workbook: the summary, then each table on a sheet with a frozen, filtered header. */
#include "report/xlsx/xlsx.h"

#include "report/xlsx/summary.h"

enum {
    WIDEST_COLUMN = 56,
    FILTER_BUTTON = 4, /* characters that it covers */
    HEADER_HEIGHT = 21,
    NAME_COLUMNS = 3, /* of a matrix; they stay in view */
};

struct pages {
    const struct table *table;
    uint32_t rows_per_sheet;
    unsigned sheets;
    struct sheet sheet;
    size_t *widths;
};

static void begin_sheet(struct pages *pages)
{
    const struct table *table = pages->table;
    g_autofree char *name = ++pages->sheets > 1
                                ? g_strdup_printf("%s %u", table->title, pages->sheets)
                                : g_strdup(table->title);
    pages->sheet = book_add_sheet(pages->sheet.book, name);
    sheet_set_height(&pages->sheet, HEADER_HEIGHT);
    for (guint index = 0; index < table->columns->len; index++) {
        struct span column = span_of(table->columns->pdata[index]);
        pages->widths[index] =
            sheet_text(&pages->sheet, index, column, STYLE_HEADER) + FILTER_BUTTON;
    }
    pages->sheet.row++;
}

static void end_sheet(struct pages *pages)
{
    lxw_worksheet *worksheet = pages->sheet.worksheet;
    if (!worksheet) {
        return;
    }
    for (guint index = 0; index < pages->table->columns->len; index++) {
        sheet_set_width(&pages->sheet, index, MIN(pages->widths[index], WIDEST_COLUMN));
    }
    struct package *package = &pages->sheet.book->package;
    worksheet_freeze_panes(worksheet, 1, pages->table->view->report.matrix ? NAME_COLUMNS : 0);
    worksheet_set_landscape(worksheet);
    package_check(package, worksheet_repeat_rows(worksheet, 0, 0));
    package_check(package, worksheet_autofilter(worksheet, 0, 0, pages->sheet.row - 1,
                                                (lxw_col_t)(pages->table->columns->len - 1)));
}

static void write_row(void *state, const struct row *row)
{
    struct pages *pages = state;
    if (pages->sheet.row >= pages->rows_per_sheet) {
        end_sheet(pages);
        begin_sheet(pages);
    }
    for (size_t index = 0; index < row->count; index++) {
        const struct cell *cell = &row->cells[index];
        enum tone tone = cell->type == CELL_WORD ? tone_of_word(cell->text) : TONE_PLAIN;
        size_t width = sheet_cell(&pages->sheet, index, cell, book_style_of(tone));
        /* Widths are counted in digits, and capitals are wider. */
        pages->widths[index] = MAX(pages->widths[index], width + width / 8 + 2);
    }
    pages->sheet.row++;
}

bool xlsx_write(const struct view *view, uint32_t rows_per_sheet, struct output *output,
                GError **error)
{
    struct book book;
    if (!book_open(&book, output, error)) {
        return false;
    }
    summary_add(&book, view);
    const enum report_table *tables = NULL;
    size_t count = view_tables(view, &tables);
    for (size_t index = 0; index < count; index++) {
        g_auto(owned_table) table = table_make(view, tables[index], SHAPE_SHEET);
        g_autofree size_t *widths = g_new(size_t, table.columns->len);
        struct pages pages = {&table, rows_per_sheet, 0, {.book = &book}, widths};
        begin_sheet(&pages);
        table_walk(&table, write_row, &pages);
        end_sheet(&pages);
    }
    return book_close(&book, output, error);
}

static bool write_workbook(const struct view *view, struct output *output, GError **error)
{
    return xlsx_write(view, LXW_ROW_MAX, output, error);
}

const struct format format_xlsx = {"xlsx",
                                   "xlsx",
                                   {[SUBJECT_RUN] = write_workbook,
                                    [SUBJECT_DIFF] = write_workbook,
                                    [SUBJECT_LISTING] = write_workbook,
                                    [SUBJECT_MATRIX] = write_workbook},
                                   true};
