#include "report/xlsx/summary.h"

#include "view/outline.h"

enum {
    LAST_COLUMN = 6, /* that of the table of suites */
    NAME_WIDTH = 28,
    COUNT_WIDTH = 15,
    WHOLE_WIDTH = NAME_WIDTH + LAST_COLUMN * COUNT_WIDTH,
    LINE_HEIGHT = 15,
    MOST_LINES = 8, /* that a wrapped row grows to */
    TITLE_HEIGHT = 34,
};

/* Spreadsheets do not fit the height of merged cells by themselves. */
static void add_paragraph(struct sheet *sheet, const char *text, enum style style,
                          size_t least_height)
{
    if (*text) {
        size_t lines = MIN(strlen(text) / WHOLE_WIDTH + 1, MOST_LINES);
        sheet_set_height(sheet, (double)MAX(lines * LINE_HEIGHT, least_height));
        sheet_wide_text(sheet, 0, LAST_COLUMN, text, style);
        sheet->row++;
    }
}

static void add_heading(struct sheet *sheet, const char *text)
{
    sheet->row++;
    add_paragraph(sheet, text, STYLE_HEADING, LINE_HEIGHT * 3 / 2);
}

static void add_fact(struct sheet *sheet, const char *label, const char *value)
{
    (void)sheet_text(sheet, 0, span_of(label), STYLE_FAINT);
    sheet_wide_text(sheet, 1, LAST_COLUMN, value, STYLE_TEXT);
    sheet->row++;
}

static void add_block(struct sheet *sheet, const struct block *block)
{
    bool of_causes = block->kind == BLOCK_CAUSES;
    add_heading(sheet, block->title);
    add_paragraph(sheet, block->lead ? block->lead : "", STYLE_FAINT, 0);
    ARRAY_EACH(const struct item, item, block->items) {
        if (!of_causes && block->kind != BLOCK_ITEMS) {
            add_paragraph(sheet, item->name, STYLE_WRAPPED, 0);
            continue;
        }
        sheet_wide_text(sheet, 0, of_causes ? 3 : 1, item->name, STYLE_TEXT);
        if (of_causes) {
            sheet_wide_text(sheet, 4, LAST_COLUMN - 1, item->state, STYLE_TEXT);
            (void)sheet_text(sheet, LAST_COLUMN, span_of(item->id), STYLE_FAINT);
        } else {
            (void)sheet_text(sheet, 2, span_of(item->state), book_style_of(block->tone));
            sheet_wide_text(sheet, 3, LAST_COLUMN, item->note, STYLE_TEXT);
        }
        sheet->row++;
        if (of_causes) {
            add_fact(sheet, item->details.items->title, item->details.items->example);
        }
        add_paragraph(sheet, item->remark, STYLE_FAINT, 0);
    }
    if (block_left_out(block) > 0) {
        g_autofree char *text = g_strdup_printf("and %zu more", block_left_out(block));
        add_paragraph(sheet, text, STYLE_FAINT, 0);
    }
}

struct suites {
    struct sheet *sheet;
    const GPtrArray *columns;
};

static void add_suite(void *state, const struct row *row)
{
    const struct suites *suites = state;
    for (size_t index = 0; index < row->count && suites->sheet->row < LXW_ROW_MAX; index++) {
        bool is_zero = index > 0 && span_is(row->cells[index].text, "0");
        enum tone tone =
            is_zero ? TONE_QUIET : tone_of_word(span_of(suites->columns->pdata[index]));
        (void)sheet_cell(suites->sheet, index, &row->cells[index], book_style_of(tone));
    }
    suites->sheet->row++;
}

static void add_suites(struct sheet *sheet, const struct view *view)
{
    g_auto(owned_table) table = table_make(view, TABLE_OVERVIEW, SHAPE_FLAT);
    add_heading(sheet, table.title);
    for (guint index = 0; index < table.columns->len; index++) {
        (void)sheet_text(sheet, index, span_of(table.columns->pdata[index]),
                         index == 0 ? STYLE_HEADER : STYLE_COUNT_HEADER);
    }
    sheet->row++;
    table_walk(&table, add_suite, &(struct suites){sheet, table.columns});
}

void summary_add(struct book *book, const struct view *view)
{
    static const struct outline_options options = {.brevity = {.details = 1, .name_room = 50},
                                                   .most_items = 100,
                                                   .most_causes = 10,
                                                   .most_lines = 30,
                                                   .longest_command =
                                                       (size_t)MOST_LINES * WHOLE_WIDTH,
                                                   .with_warnings = true};
    struct sheet sheet = book_add_sheet(book, "Summary");
    if (!sheet.worksheet) {
        return;
    }
    worksheet_gridlines(sheet.worksheet, LXW_HIDE_ALL_GRIDLINES);
    for (size_t column = 0; column <= LAST_COLUMN; column++) {
        sheet_set_width(&sheet, column, column == 0 ? NAME_WIDTH : COUNT_WIDTH);
    }
    add_paragraph(&sheet, view->title, STYLE_TITLE, TITLE_HEIGHT);
    add_paragraph(&sheet, view->verdict,
                  view->tone == TONE_GOOD ? STYLE_GOOD_VERDICT : STYLE_BAD_VERDICT, TITLE_HEIGHT);
    ARRAY_EACH(const char *const, notice, view->notices) {
        add_paragraph(&sheet, *notice, STYLE_WRAPPED, 0);
    }
    ARRAY_EACH(const struct side, side, view->sides) {
        add_heading(&sheet, side->title);
        add_fact(&sheet, "source", side->name);
        ARRAY_EACH(const struct fact, fact, side->facts) {
            add_fact(&sheet, fact->label, fact->value);
        }
    }
    struct outline outline = outline_make(view, &options);
    ARRAY_EACH(const struct block, block, outline.blocks) {
        add_block(&sheet, block);
    }
    outline_release(&outline);
    if (view_run(view)) {
        add_suites(&sheet, view);
    }
}
