/* A workbook's styles and cells. Memory stays constant, so a sheet's rows must come in order. */
#ifndef CTSDIFF_REPORT_XLSX_BOOK_H
#define CTSDIFF_REPORT_XLSX_BOOK_H

#include "report/xlsx/package.h"
#include "view/table.h"

enum style {
    STYLE_TEXT,
    STYLE_WRAPPED,
    STYLE_LINK,
    STYLE_WRAPPED_LINK,
    STYLE_HEADER,
    STYLE_COUNT_HEADER,
    STYLE_TITLE,
    STYLE_TOTAL,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_CRASH,
    STYLE_NOTICE,
    STYLE_GOOD_VERDICT,
    STYLE_BAD_VERDICT,
    STYLE_UNSURE_VERDICT,
    STYLES,
};

struct book {
    struct package package;
    lxw_format *styles[STYLES];
    lxw_format *count_styles[STYLES]; /* the same colours for numbers */
    lxw_format *number_style;
    lxw_format *share_style;
    GString *text; /* the cell being written */
};

struct sheet {
    struct book *book;
    lxw_worksheet *worksheet;
    size_t links;
    lxw_row_t row; /* the one being written */
};

bool book_open(struct book *book, const struct output *output, GError **error);
bool book_close(struct book *book, struct output *output, GError **error);

enum style book_style_of(enum tone tone);

/* False if it cannot be made, which book_close() reports. Then write nothing to the sheet. */
bool book_add_sheet(struct book *book, const char *name, struct sheet *sheet);

/* Takes the result of a call to the library; book_close() reports the first failure. */
void sheet_check(const struct sheet *sheet, lxw_error result);

/* Never a number or a formula. Returns the number of characters shown. */
size_t sheet_text(struct sheet *sheet, size_t column, struct span text, enum style style);

/* The same across the merged columns up to `last`. */
void sheet_wide_text(struct sheet *sheet, size_t column, size_t last, const char *text,
                     enum style style);

void sheet_count(struct sheet *sheet, size_t column, size_t count, enum style style);

/* Shows `text`, and leads to the address if a spreadsheet can hold that. Returns its length. */
size_t sheet_link(struct sheet *sheet, size_t column, struct span address, struct span text,
                  enum style style);

/* Text, a number or a link, as its type says. Returns the number of characters shown. */
size_t sheet_cell(struct sheet *sheet, size_t column, const struct cell *cell, enum style style);

void sheet_set_column(struct sheet *sheet, size_t column, size_t characters, bool hidden);
void sheet_set_height(struct sheet *sheet, double points);

#endif
