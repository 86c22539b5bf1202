#include "report/xlsx/book.h"

#include "base/printable.h"

enum {
    LONGEST_CELL = 32767, /* UTF-16 units */
    LONGEST_LINK = 255,   /* older versions of Excel take no more */
    MOST_LINKS = 65530,   /* per sheet */
    INK = 0x1F2937,
    NAVY = 0x1F3864,
    GREY = 0x6B7280,
    PALE_GREY = 0xE5E7EB,
    PALE_GREEN = 0xD5F0DC,
    GREEN = 0x14632E,
    PALE_RED = 0xFBD9D9,
    RED = 0xA31515,
    PALE_AMBER = 0xFFF0C2,
    AMBER = 0x7A5200,
};

#define AS_TEXT "@" /* it stays text even after someone edits the cell */

static const struct look {
    lxw_color_t ink;
    lxw_color_t fill; /* 0 for none */
    uint8_t size;     /* 0 for the default */
    bool bold;
    bool wraps;
} looks[STYLES] = {
    [STYLE_TEXT] = {.ink = INK},
    [STYLE_WRAPPED] = {.ink = INK, .wraps = true},
    [STYLE_LINK] = {.ink = LXW_COLOR_BLUE},
    [STYLE_WRAPPED_LINK] = {.ink = LXW_COLOR_BLUE, .wraps = true},
    [STYLE_HEADER] = {.ink = LXW_COLOR_WHITE, .fill = NAVY, .bold = true},
    [STYLE_COUNT_HEADER] = {.ink = LXW_COLOR_WHITE, .fill = NAVY, .bold = true, .wraps = true},
    [STYLE_TITLE] = {.ink = NAVY, .size = 18, .bold = true},
    [STYLE_TOTAL] = {.ink = INK, .fill = PALE_GREY, .bold = true},
    [STYLE_FAINT] = {.ink = GREY},
    [STYLE_GOOD] = {.ink = GREEN, .fill = PALE_GREEN},
    [STYLE_BAD] = {.ink = RED, .fill = PALE_RED},
    [STYLE_CRASH] = {.ink = LXW_COLOR_WHITE, .fill = RED, .bold = true},
    [STYLE_NOTICE] = {.ink = AMBER, .fill = PALE_AMBER},
    [STYLE_GOOD_VERDICT] =
        {.ink = GREEN, .fill = PALE_GREEN, .size = 14, .bold = true, .wraps = true},
    [STYLE_BAD_VERDICT] = {.ink = RED, .fill = PALE_RED, .size = 14, .bold = true, .wraps = true},
    [STYLE_UNSURE_VERDICT] =
        {.ink = AMBER, .fill = PALE_AMBER, .size = 14, .bold = true, .wraps = true},
};

static lxw_format *add_style(lxw_workbook *workbook, const struct look *look,
                             const char *number_format, bool right)
{
    lxw_format *format = workbook_add_format(workbook);
    format_set_num_format(format, number_format);
    format_set_font_color(format, look->ink);
    format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
    format_set_align(format, right ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    format_set_indent(format, 1);
    if (look->fill) {
        format_set_bg_color(format, look->fill);
    }
    if (look->size) {
        format_set_font_size(format, look->size);
    }
    if (look->bold) {
        format_set_bold(format);
    }
    if (look->wraps) {
        format_set_text_wrap(format);
    }
    return format;
}

bool book_open(struct book *book, const struct output *output, GError **error)
{
    if (!package_open(&book->package, output, error)) {
        return false;
    }
    lxw_workbook *workbook = book->package.workbook;
    for (enum style style = STYLE_TEXT; style < STYLES; style++) {
        /* Excel shows a long cell of the text format as ####. */
        const char *format = looks[style].wraps ? "General" : AS_TEXT;
        book->styles[style] =
            add_style(workbook, &looks[style], format, style == STYLE_COUNT_HEADER);
        book->count_styles[style] = add_style(workbook, &looks[style], "#,##0", true);
    }
    book->number_style = add_style(workbook, &looks[STYLE_TEXT], "General", true);
    book->share_style = add_style(workbook, &looks[STYLE_TEXT], "0%", true);
    format_set_underline(book->styles[STYLE_LINK], LXW_UNDERLINE_SINGLE);
    format_set_underline(book->styles[STYLE_WRAPPED_LINK], LXW_UNDERLINE_SINGLE);
    book->text = g_string_new(NULL);
    return true;
}

bool book_close(struct book *book, struct output *output, GError **error)
{
    g_string_free(book->text, TRUE);
    return package_close(&book->package, output, error);
}

enum style book_style_of(enum tone tone)
{
    static const enum style styles[] = {[TONE_BAD] = STYLE_BAD,
                                        [TONE_CRASH] = STYLE_CRASH,
                                        [TONE_NOTICE] = STYLE_NOTICE,
                                        [TONE_GOOD] = STYLE_GOOD,
                                        [TONE_QUIET] = STYLE_FAINT};
    return styles[tone];
}

void sheet_check(const struct sheet *sheet, lxw_error result)
{
    package_check(&sheet->book->package, result);
}

bool book_add_sheet(struct book *book, const char *name, struct sheet *sheet)
{
    lxw_worksheet *worksheet = workbook_add_worksheet(book->package.workbook, name);
    *sheet = (struct sheet){.book = book, .worksheet = worksheet};
    if (!worksheet) {
        sheet_check(sheet, LXW_ERROR_CREATING_TMPFILE);
        return false;
    }
    worksheet_fit_to_pages(worksheet, 1, 0);
    sheet_check(sheet, worksheet_set_footer(worksheet, "&L&A&R&P / &N"));
    /* Excel would flag every value such as 1e5 and offer to convert it. */
    sheet_check(sheet, worksheet_ignore_errors(worksheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT,
                                               "A1:XFD1048576"));
    return true;
}

/* Excel reads _x0041_ as "A", unless its first underscore is itself spelled that way. */
static bool starts_escape(const char *text)
{
    return text[0] == '_' && text[1] == 'x' && strspn(text + 2, "0123456789abcdefABCDEF") == 4 &&
           text[6] == '_';
}

static bool is_plain(struct span text)
{
    for (size_t index = 0; index < text.length; index++) {
        char c = text.data[index];
        if (!g_ascii_isprint(c) || (c == '_' && span_at(text, index + 1) == 'x')) {
            return false;
        }
    }
    return text.length <= LONGEST_CELL;
}

/* Makes text that XML can hold and Excel shows as it is. Returns its length. */
static size_t prepare(GString *cell, struct span text)
{
    g_string_truncate(cell, 0);
    if (is_plain(text)) {
        span_append(cell, text);
        return text.length;
    }
    g_autoptr(GString) printable = g_string_new(NULL);
    printable_append(printable, text, LONGEST_CELL + 1);
    size_t units = 0;
    size_t cut = 0; /* the last place that leaves room for the dots */
    for (const char *c = printable->str; *c; c = g_utf8_next_char(c)) {
        bool escaped = starts_escape(c);
        struct span piece = escaped ? span_of("_x005F_") : span_between(c, g_utf8_next_char(c));
        units += escaped ? piece.length : 1U + (g_utf8_get_char(c) > UINT16_MAX);
        if (units > LONGEST_CELL) {
            g_string_append(g_string_truncate(cell, cut), "...");
            break;
        }
        span_append(cell, piece);
        cut = units + strlen("...") <= LONGEST_CELL ? cell->len : cut;
    }
    return units;
}

size_t sheet_text(struct sheet *sheet, size_t column, struct span text, enum style style)
{
    struct book *book = sheet->book;
    if (text.length == 0) {
        return 0;
    }
    size_t length = prepare(book->text, text);
    sheet_check(sheet, worksheet_write_string(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                              book->text->str, book->styles[style]));
    return length;
}

void sheet_wide_text(struct sheet *sheet, size_t column, size_t last, const char *text,
                     enum style style)
{
    struct book *book = sheet->book;
    (void)prepare(book->text, span_of(text));
    lxw_col_t first = (lxw_col_t)column;
    sheet_check(sheet,
                last > column
                    ? worksheet_merge_range(sheet->worksheet, sheet->row, first, sheet->row,
                                            (lxw_col_t)last, book->text->str, book->styles[style])
                    : worksheet_write_string(sheet->worksheet, sheet->row, first, book->text->str,
                                             book->styles[style]));
}

static void write_number(struct sheet *sheet, size_t column, double number, lxw_format *format)
{
    sheet_check(sheet, worksheet_write_number(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                              number, format));
}

void sheet_count(struct sheet *sheet, size_t column, size_t count, enum style style)
{
    write_number(sheet, column, (double)count, sheet->book->count_styles[style]);
}

size_t sheet_link(struct sheet *sheet, size_t column, struct span address, struct span text,
                  enum style style)
{
    bool is_link =
        address.length <= LONGEST_LINK && is_plain(address) && sheet->links++ < MOST_LINKS;
    if (is_link) {
        g_autofree char *link = span_dup(address);
        sheet_check(sheet, worksheet_write_url(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                               link, NULL));
    }
    enum style unlinked = looks[style].wraps ? STYLE_WRAPPED : STYLE_TEXT;
    return sheet_text(sheet, column, text, is_link ? style : unlinked);
}

size_t sheet_cell(struct sheet *sheet, size_t column, const struct cell *cell, enum style style)
{
    struct book *book = sheet->book;
    switch (cell->type) {
    case CELL_COUNT:
        write_number(sheet, column, cell_number(cell), book->count_styles[style]);
        return cell->text.length;
    case CELL_LINE:
    case CELL_NUMBER:
        write_number(sheet, column, cell_number(cell), book->number_style);
        return cell->text.length;
    case CELL_SHARE:
        write_number(sheet, column, cell_number(cell), book->share_style);
        return (size_t)g_snprintf(NULL, 0, "%.0f%%", cell_number(cell) * 100);
    case CELL_LINK:
        return sheet_link(sheet, column, cell->text, cell->text, STYLE_LINK);
    default:
        return sheet_text(sheet, column, cell->text, style);
    }
}

void sheet_set_column(struct sheet *sheet, size_t column, size_t characters, bool hidden)
{
    sheet_check(sheet, worksheet_set_column_opt(sheet->worksheet, (lxw_col_t)column,
                                                (lxw_col_t)column, (double)characters, NULL,
                                                &(lxw_row_col_options){.hidden = hidden}));
}

void sheet_set_height(struct sheet *sheet, double points)
{
    sheet_check(sheet, worksheet_set_row(sheet->worksheet, sheet->row, points, NULL));
}
