/* A workbook: the summary, then each table on a sheet with a frozen, filtered header. */
#include "report/xlsx/xlsx.h"

#include "report/xlsx/summary.h"

/* Widths are in characters. */
enum {
    WIDEST_COLUMN = 56,
    SCREEN_WIDTH = 160, /* what a laptop's window shows */
    FILTER_BUTTON = 4,
    HEADER_HEIGHT = 21,
};

struct column {
    size_t width;
    bool has_values;
};

/* A table, on as many sheets as it takes. */
struct table_sheets {
    const struct table *table;
    uint32_t rows_per_sheet;
    unsigned count;
    struct sheet sheet;
    struct column *columns;
};

static void begin_sheet(struct table_sheets *sheets)
{
    const struct table *table = sheets->table;
    g_autofree char *name = ++sheets->count > 1
                                ? g_strdup_printf("%s %u", table->plan->title, sheets->count)
                                : g_strdup(table->plan->title);
    if (!book_add_sheet(sheets->sheet.book, name, &sheets->sheet)) {
        return;
    }
    sheet_set_height(&sheets->sheet, HEADER_HEIGHT);
    for (guint index = 0; index < table->columns->len; index++) {
        struct span column = span_of(table->columns->pdata[index]);
        size_t width = sheet_text(&sheets->sheet, index, column, STYLE_HEADER) + FILTER_BUTTON;
        sheets->columns[index] = (struct column){.width = width};
    }
    sheets->sheet.row++;
}

/* Narrows the widest of the leading columns until they are all in view. */
static void fit_leading_columns(struct table_sheets *sheets)
{
    for (size_t widest = WIDEST_COLUMN;; widest--) {
        size_t total = 0;
        for (struct column *column = sheets->columns;
             column < sheets->columns + sheets->table->plan->leading; column++) {
            column->width = MIN(column->width, widest);
            total += column->has_values ? column->width : 0;
        }
        if (total <= SCREEN_WIDTH) {
            return;
        }
    }
}

static void set_widths(struct table_sheets *sheets)
{
    fit_leading_columns(sheets);
    bool has_rows = sheets->sheet.row > 1;
    for (guint index = 0; index < sheets->table->columns->len; index++) {
        const struct column *column = &sheets->columns[index];
        /* Lines of text are read whole, and a table of them has only a column or two. */
        size_t widest = sheets->table->columns->len <= 2 ? SCREEN_WIDTH * 3 / 4 : WIDEST_COLUMN;
        bool hidden = has_rows && !column->has_values;
        sheet_set_column(&sheets->sheet, index, hidden ? column->width : MIN(column->width, widest),
                         hidden);
    }
}

static void end_sheet(struct table_sheets *sheets)
{
    lxw_worksheet *worksheet = sheets->sheet.worksheet;
    if (!worksheet) {
        return;
    }
    set_widths(sheets);
    worksheet_freeze_panes(worksheet, 1, (lxw_col_t)sheets->table->plan->frozen);
    worksheet_set_landscape(worksheet);
    sheet_check(&sheets->sheet, worksheet_repeat_rows(worksheet, 0, 0));
    sheet_check(&sheets->sheet, worksheet_autofilter(worksheet, 0, 0, sheets->sheet.row - 1,
                                                     (lxw_col_t)(sheets->table->columns->len - 1)));
}

static void write_row(void *state, const struct row *row)
{
    struct table_sheets *sheets = state;
    if (sheets->count == 0 || sheets->sheet.row >= sheets->rows_per_sheet) {
        end_sheet(sheets);
        begin_sheet(sheets);
    }
    if (!sheets->sheet.worksheet) {
        return;
    }
    for (size_t index = 0; index < row->count; index++) {
        const struct cell *cell = &row->cells[index];
        enum tone tone = cell->type == CELL_WORD ? tone_of_word(cell->text) : TONE_PLAIN;
        size_t width = sheet_cell(&sheets->sheet, index, cell, book_style_of(tone));
        /* Widths are counted in digits, and capitals are wider. */
        struct column *column = &sheets->columns[index];
        column->width = MAX(column->width, width + width / 8 + 2);
        column->has_values = column->has_values || width > 0;
    }
    sheets->sheet.row++;
}

bool xlsx_write(const struct view *view, uint32_t rows_per_sheet, struct output *output,
                GError **error)
{
    struct book book;
    if (!book_open(&book, output, error)) {
        return false;
    }
    summary_add(&book, view);
    for (const struct table_plan *const *plan = table_plans_of_workbook(view); *plan; plan++) {
        g_auto(owned_table) table = table_of_plan(view, *plan, FOR_SHEET);
        g_autofree struct column *columns = g_new0(struct column, table.columns->len);
        struct table_sheets sheets = {&table, rows_per_sheet, 0, {.book = &book}, columns};
        if (!table.plan->optional) {
            begin_sheet(&sheets);
        }
        table_walk(&table, write_row, &sheets);
        end_sheet(&sheets);
    }
    return book_close(&book, output, error);
}

static bool write_workbook(const struct view *view, struct output *output, GError **error)
{
    return xlsx_write(view, LXW_ROW_MAX, output, error);
}

const struct format format_xlsx = {"xlsx", "xlsx", ALL_VIEWS, .write = write_workbook,
                                   .binary = true};
