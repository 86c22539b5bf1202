/* A workbook: the summary, then each table on a sheet with a frozen, filtered header. */
#include "report/xlsx/xlsx.h"

#include "report/xlsx/summary.h"

enum {
    WIDEST_COLUMN = 56,
    WIDEST_FIRST_COLUMN = 100, /* patterns, which deserve to be read whole */
    FILTER_BUTTON = 4,         /* characters that it covers */
    HEADER_HEIGHT = 21,
};

struct column {
    char *name;
    size_t width;
    bool coloured; /* it holds the program's own words, such as statuses */
    enum style count_style;
};

struct table {
    const char *name;
    uint32_t rows_per_sheet;
    unsigned sheets;
    struct sheet sheet;
    ARRAY(struct column) columns;
};

static void begin_sheet(struct table *table)
{
    g_autofree char *name = ++table->sheets > 1
                                ? g_strdup_printf("%s %u", table->name, table->sheets)
                                : g_strdup(table->name);
    table->sheet = book_add_sheet(table->sheet.book, name);
    sheet_set_height(&table->sheet, HEADER_HEIGHT);
    for (size_t index = 0; index < table->columns.count; index++) {
        struct column *column = &table->columns.items[index];
        column->width =
            sheet_text(&table->sheet, index, span_of(column->name), STYLE_HEADER) + FILTER_BUTTON;
    }
    table->sheet.row++;
}

static void end_sheet(struct table *table)
{
    lxw_worksheet *worksheet = table->sheet.worksheet;
    if (!worksheet) {
        return;
    }
    for (size_t index = 0; index < table->columns.count; index++) {
        size_t widest = index == 0 ? WIDEST_FIRST_COLUMN : WIDEST_COLUMN;
        sheet_set_width(&table->sheet, index, MIN(table->columns.items[index].width, widest));
    }
    struct package *package = &table->sheet.book->package;
    worksheet_freeze_panes(worksheet, 1, 0);
    worksheet_set_landscape(worksheet);
    package_check(package, worksheet_repeat_rows(worksheet, 0, 0));
    package_check(package, worksheet_autofilter(worksheet, 0, 0, table->sheet.row - 1,
                                                (lxw_col_t)(table->columns.count - 1)));
}

static void add_columns(struct table *table, const struct cell *cells, size_t count)
{
    for (const struct cell *cell = cells; cell < cells + count; cell++) {
        struct column column = {
            .name = span_dup(cell->text),
            .coloured = span_is_one_of(cell->text, "change status old new gates"),
            .count_style = span_is(cell->text, "line") ? STYLE_LINE : STYLE_TEXT};
        (void)ARRAY_PUSH(table->columns, column);
    }
}

static void write_row(void *state, const struct cell *cells, size_t count)
{
    struct table *table = state;
    if (table->sheets == 0) {
        add_columns(table, cells, count);
        begin_sheet(table);
        return;
    }
    if (table->sheet.row >= table->rows_per_sheet) {
        end_sheet(table);
        begin_sheet(table);
    }
    for (size_t index = 0; index < count; index++) {
        struct column *column = &table->columns.items[index];
        struct span text = cells[index].text;
        size_t width = text.length;
        if (cells[index].is_count) {
            sheet_count(&table->sheet, index, text, column->count_style);
        } else {
            width = sheet_text(&table->sheet, index, text,
                               column->coloured ? book_style_of(text) : STYLE_TEXT);
        }
        /* Widths are counted in digits, and capitals are wider. */
        column->width = MAX(column->width, width + width / 8 + 2);
    }
    table->sheet.row++;
}

static void end_table(struct table *table)
{
    end_sheet(table);
    ARRAY_EACH(struct column, column, table->columns) {
        g_free(column->name);
    }
    ARRAY_RELEASE(table->columns);
    table->sheets = 0;
}

static void add_table(struct table *table, const char *name, const struct report *report,
                      enum report_table which)
{
    table->name = name;
    tables_emit(report, which, &(struct table_sink){write_row, table});
    end_table(table);
}

bool xlsx_write(const struct report *report, uint32_t rows_per_sheet, struct output *output,
                GError **error)
{
    struct book book;
    if (!book_open(&book, output, error)) {
        return false;
    }
    summary_add(&book, report);
    struct table table = {.rows_per_sheet = rows_per_sheet, .sheet.book = &book};
    if (report->diff) {
        add_table(&table, "Changes", report, TABLE_TESTS);
    }
    add_table(&table, "Patterns", report, TABLE_PATTERNS);
    add_table(&table, "Mismatches", report, TABLE_MISMATCHES);
    if (report->diff) {
        table.name = "Tests";
        tables_emit_comparisons(report->diff, &(struct table_sink){write_row, &table});
        end_table(&table);
    } else {
        add_table(&table, "Tests", report, TABLE_TESTS);
    }
    return book_close(&book, output, error);
}

static bool write_workbook(const struct report *report, struct output *output, GError **error)
{
    return xlsx_write(report, LXW_ROW_MAX, output, error);
}

const struct format format_xlsx = {"xlsx", "xlsx", {write_workbook, write_workbook, NULL}, true};
