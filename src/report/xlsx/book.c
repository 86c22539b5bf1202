#include "report/xlsx/book.h"

#include "base/printable.h"

enum {
    LONGEST_CELL = 32767, /* UTF-16 units */
    INK = 0x1F2937,
    NAVY = 0x1F3864,
    GREY = 0x6B7280,
    PALE_GREEN = 0xD5F0DC,
    GREEN = 0x14632E,
    PALE_RED = 0xFBD9D9,
    RED = 0xA31515,
    PALE_AMBER = 0xFFF0C2,
    AMBER = 0x7A5200,
};

#define AS_TEXT "@" /* it stays text even after someone edits the cell */

static const struct look {
    const char *number_format;
    lxw_color_t ink;
    lxw_color_t fill; /* 0 for none */
    uint8_t size;     /* 0 for the default */
    bool bold;
    bool right;
} looks[STYLES] = {
    [STYLE_TEXT] = {.number_format = AS_TEXT, .ink = INK},
    [STYLE_WRAPPED] = {.number_format = "General", .ink = INK},
    [STYLE_LINE] = {.number_format = AS_TEXT, .ink = GREY},
    [STYLE_HEADER] = {.number_format = AS_TEXT, .ink = LXW_COLOR_WHITE, .fill = NAVY, .bold = true},
    [STYLE_COUNT_HEADER] = {.number_format = AS_TEXT,
                            .ink = LXW_COLOR_WHITE,
                            .fill = NAVY,
                            .bold = true,
                            .right = true},
    [STYLE_TITLE] = {.number_format = AS_TEXT, .ink = NAVY, .size = 18, .bold = true},
    [STYLE_HEADING] = {.number_format = AS_TEXT, .ink = NAVY, .size = 13, .bold = true},
    [STYLE_FAINT] = {.number_format = AS_TEXT, .ink = GREY},
    [STYLE_GOOD] = {.number_format = AS_TEXT, .ink = GREEN, .fill = PALE_GREEN},
    [STYLE_BAD] = {.number_format = AS_TEXT, .ink = RED, .fill = PALE_RED},
    [STYLE_CRASH] = {.number_format = AS_TEXT, .ink = LXW_COLOR_WHITE, .fill = RED, .bold = true},
    [STYLE_NOTICE] = {.number_format = AS_TEXT, .ink = AMBER, .fill = PALE_AMBER},
    [STYLE_GOOD_VERDICT] =
        {.number_format = AS_TEXT, .ink = GREEN, .fill = PALE_GREEN, .size = 12, .bold = true},
    [STYLE_BAD_VERDICT] =
        {.number_format = AS_TEXT, .ink = RED, .fill = PALE_RED, .size = 12, .bold = true},
};

static lxw_format *add_style(lxw_workbook *workbook, const struct look *look)
{
    lxw_format *format = workbook_add_format(workbook);
    format_set_num_format(format, look->number_format);
    format_set_font_color(format, look->ink);
    format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
    format_set_align(format, look->right ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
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
    return format;
}

bool book_open(struct book *book, const struct output *output, GError **error)
{
    if (!package_open(&book->package, output, error)) {
        return false;
    }
    for (enum style style = STYLE_TEXT; style < STYLES; style++) {
        book->styles[style] = add_style(book->package.workbook, &looks[style]);
        struct look count = looks[style];
        count.number_format = style == STYLE_LINE ? "0" : "#,##0";
        count.right = style != STYLE_LINE;
        book->count_styles[style] = add_style(book->package.workbook, &count);
    }
    format_set_text_wrap(book->styles[STYLE_WRAPPED]);
    format_set_text_wrap(book->styles[STYLE_GOOD_VERDICT]);
    format_set_text_wrap(book->styles[STYLE_BAD_VERDICT]);
    book->text = g_string_new(NULL);
    return true;
}

bool book_close(struct book *book, struct output *output, GError **error)
{
    g_string_free(book->text, TRUE);
    return package_close(&book->package, output, error);
}

enum style book_style_of(struct span word)
{
    static const struct colouring {
        const char *words;
        enum style style;
    } colourings[] = {
        {"new fail regressed worse new-failure lost true regressions", STYLE_BAD},
        {"pass gone fixed better", STYLE_GOOD},
        {"crash", STYLE_CRASH},
        {"changed revealed drift excused", STYLE_NOTICE},
        {"skip unchanged false", STYLE_FAINT},
    };
    TABLE_EACH(const struct colouring, colouring, colourings) {
        if (span_is_one_of(word, colouring->words)) {
            return colouring->style;
        }
    }
    return STYLE_TEXT;
}

struct sheet book_add_sheet(struct book *book, const char *name)
{
    lxw_worksheet *worksheet = package_add_sheet(&book->package, name);
    if (!worksheet) {
        return (struct sheet){.book = book};
    }
    worksheet_fit_to_pages(worksheet, 1, 0);
    package_check(&book->package, worksheet_set_footer(worksheet, "&L&A&R&P / &N"));
    /* Excel would flag every value such as 1e5 and offer to convert it. */
    package_check(&book->package, worksheet_ignore_errors(
                                      worksheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:Z1048576"));
    return (struct sheet){book, worksheet, 0};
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
    if (!sheet->worksheet || text.length == 0) {
        return 0;
    }
    size_t length = prepare(book->text, text);
    package_check(&book->package,
                  worksheet_write_string(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                         book->text->str, book->styles[style]));
    return length;
}

void sheet_wide_text(struct sheet *sheet, size_t column, size_t last, struct span text,
                     enum style style)
{
    struct book *book = sheet->book;
    if (sheet->worksheet) {
        (void)prepare(book->text, text);
        package_check(&book->package,
                      worksheet_merge_range(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                            sheet->row, (lxw_col_t)last, book->text->str,
                                            book->styles[style]));
    }
}

void sheet_count(struct sheet *sheet, size_t column, struct span digits, enum style style)
{
    if (sheet->worksheet) {
        package_check(&sheet->book->package,
                      worksheet_write_number(sheet->worksheet, sheet->row, (lxw_col_t)column,
                                             (double)span_to_integer(digits),
                                             sheet->book->count_styles[style]));
    }
}

void sheet_set_width(struct sheet *sheet, size_t column, size_t characters)
{
    if (sheet->worksheet) {
        package_check(&sheet->book->package,
                      worksheet_set_column(sheet->worksheet, (lxw_col_t)column, (lxw_col_t)column,
                                           (double)characters, NULL));
    }
}

void sheet_set_height(struct sheet *sheet, double points)
{
    if (sheet->worksheet) {
        package_check(&sheet->book->package,
                      worksheet_set_row(sheet->worksheet, sheet->row, points, NULL));
    }
}
