/* The first sheet: the view's digest on one page, with a chart beside its counts. */
#include "report/xlsx/summary.h"

#include "view/digest.h"

#define SHEET_NAME "Summary"

/* Widths are in characters and heights in points. */
enum {
    MIDDLE_COLUMN = DIGEST_COLUMNS, /* the last one of counts */
    GAP_COLUMN,
    CHART_COLUMN,
    NAME_WIDTH = 24,
    WIDEST_NAME = 48,
    COUNT_WIDTH = 9,
    GAP_WIDTH = 2,
    CHART_WIDTH = 42,
    LINE_HEIGHT = 16,
    TITLE_HEIGHT = 34,
    MOST_LINES = 3, /* that a wrapped row grows to */
    LEAST_CHART_ROWS = 12,
    CHART_PIXELS = CHART_WIDTH * 7 + 5,
    A4 = 9,
};

#define MARGIN_INCHES 0.5

/* Text across some columns of the row being written. */
struct field {
    size_t first;
    size_t last;
    const char *text;
    enum style style;
};

struct summary {
    struct sheet sheet;
    const struct digest *digest;
    size_t widths[CHART_COLUMN + 1];
};

/* Spreadsheets do not fit the height of merged cells by themselves. */
static size_t lines_of(const struct summary *summary, const struct field *field)
{
    size_t width = 0;
    for (size_t column = field->first; column <= field->last; column++) {
        width += summary->widths[column];
    }
    return MIN(strlen(field->text) / width + 1, MOST_LINES);
}

static void add_fields(struct summary *summary, const struct field *fields, size_t count,
                       size_t least_height)
{
    size_t height = least_height;
    for (const struct field *field = fields; field < fields + count; field++) {
        height = MAX(height, lines_of(summary, field) * LINE_HEIGHT);
    }
    sheet_set_height(&summary->sheet, (double)height);
    for (const struct field *field = fields; field < fields + count; field++) {
        sheet_wide_text(&summary->sheet, field->first, field->last, field->text, field->style);
    }
}

static void add_paragraph(struct summary *summary, const char *text, enum style style,
                          size_t least_height)
{
    add_fields(summary, &(struct field){0, CHART_COLUMN, text, style}, 1, least_height);
    summary->sheet.row++;
}

/* One run takes the whole width; two stand side by side. */
static void add_side_by_side(struct summary *summary, const struct view *view, const char *label,
                             enum style style)
{
    struct field fields[] = {{0, 0, label ? label : "", label ? STYLE_FAINT : style},
                             {1, view->sides.count > 1 ? MIDDLE_COLUMN : CHART_COLUMN, "", style},
                             {GAP_COLUMN, CHART_COLUMN, "", style}};
    size_t count = MIN(1 + view->sides.count, G_N_ELEMENTS(fields));
    for (size_t index = 1; index < count; index++) {
        const struct side *side = &view->sides.items[index - 1];
        fields[index].text = label ? digest_fact(side, label) : side->title;
    }
    add_fields(summary, fields, count, 0);
    summary->sheet.row++;
}

static void add_facts(struct summary *summary, const struct view *view)
{
    if (summary->digest->labels.count > 0) {
        summary->sheet.row++;
        add_side_by_side(summary, view, NULL, STYLE_HEADER);
    }
    ARRAY_EACH(const char *const, label, summary->digest->labels) {
        add_side_by_side(summary, view, *label, STYLE_WRAPPED);
    }
}

static lxw_color_t colour_in_chart(enum tone tone)
{
    static const lxw_color_t colours[TONE_QUIET + 1] = {[TONE_BAD] = 0xD64545,
                                                        [TONE_CRASH] = 0x6E0F0F,
                                                        [TONE_GOOD] = 0x5BAF75,
                                                        [TONE_INFO] = 0x1F3864,
                                                        [TONE_QUIET] = 0xB4BAC4};
    return colours[tone];
}

static void add_series(const struct summary *summary, lxw_chart *chart, lxw_row_t header,
                       size_t column)
{
    lxw_row_t last = header + (lxw_row_t)summary->digest->chart_rows;
    lxw_col_t values = (lxw_col_t)(column + 1);
    lxw_chart_series *series = chart_add_series(chart, NULL, NULL);
    if (!series) {
        sheet_check(&summary->sheet, LXW_ERROR_MEMORY_MALLOC_FAILED);
        return;
    }
    chart_series_set_name(series, summary->digest->columns[column].title);
    chart_series_set_categories(series, SHEET_NAME, header + 1, 0, last, 0);
    chart_series_set_values(series, SHEET_NAME, header + 1, values, last, values);
    chart_series_set_fill(
        series, &(lxw_chart_fill){.color = colour_in_chart(summary->digest->series[column])});
}

static void add_chart(const struct summary *summary, lxw_row_t header, size_t rows_high)
{
    const struct digest *digest = summary->digest;
    uint8_t bars = digest->stacked ? LXW_CHART_BAR_STACKED : LXW_CHART_BAR;
    lxw_chart *chart = workbook_add_chart(summary->sheet.book->package.workbook,
                                          digest->over_time ? LXW_CHART_COLUMN : bars);
    if (!chart) {
        sheet_check(&summary->sheet, LXW_ERROR_MEMORY_MALLOC_FAILED);
        return;
    }
    size_t series_count = 0;
    size_t largest = 0;
    for (size_t column = 0; column < DIGEST_COLUMNS; column++) {
        if (digest->series[column] == TONE_PLAIN) {
            continue;
        }
        add_series(summary, chart, header, column);
        series_count++;
        for (size_t row = 0; row < digest->chart_rows; row++) {
            largest = MAX(largest, digest->rows.items[row].counts[column]);
        }
    }
    lxw_chart_font small = {.size = 9};
    chart_title_set_name(chart, digest->chart_title);
    chart_title_set_name_font(chart, &(lxw_chart_font){.size = 11, .bold = LXW_TRUE});
    chart_legend_set_position(chart,
                              series_count > 1 ? LXW_CHART_LEGEND_BOTTOM : LXW_CHART_LEGEND_NONE);
    chart_set_series_gap(chart, 50);
    /* In a chart of bars, the library calls the axis of names y. */
    lxw_chart_axis *names = digest->over_time ? chart->x_axis : chart->y_axis;
    lxw_chart_axis *counts = digest->over_time ? chart->y_axis : chart->x_axis;
    chart_axis_set_num_font(names, &small);
    chart_axis_set_num_font(counts, &small);
    chart_axis_set_min(counts, 0);
    chart_axis_major_gridlines_set_line(counts, &(lxw_chart_line){.color = 0xE5E7EB});
    if (!digest->over_time) {
        chart_axis_set_reverse(names);
    }
    if (largest < 8) { /* or the axis would count half tests */
        chart_axis_set_major_unit(counts, 1);
    }
    /* The library's chart is 480 by 288 pixels. It has forgotten the heights of the rows above, and
     * takes each for 20. */
    lxw_chart_options size = {.x_scale = CHART_PIXELS / 480.0,
                              .y_scale = (double)rows_high * 20 / 288};
    sheet_check(&summary->sheet, worksheet_insert_chart_opt(summary->sheet.worksheet, header,
                                                            CHART_COLUMN, chart, &size));
}

static void add_row(struct summary *summary, const struct digest_row *row)
{
    const struct digest_column *columns = summary->digest->columns;
    sheet_set_height(&summary->sheet, LINE_HEIGHT);
    (void)sheet_text(&summary->sheet, 0, span_of(row->name),
                     row->is_total ? STYLE_TOTAL : STYLE_TEXT);
    for (size_t column = 0; columns[column].title; column++) {
        enum style style =
            book_style_of(row->counts[column] > 0 ? columns[column].tone : TONE_QUIET);
        sheet_count(&summary->sheet, column + 1, row->counts[column],
                    row->is_total ? STYLE_TOTAL : style);
    }
    summary->sheet.row++;
}

static void add_counts(struct summary *summary)
{
    const struct digest *digest = summary->digest;
    lxw_row_t header = ++summary->sheet.row;
    sheet_set_height(&summary->sheet, 2 * LINE_HEIGHT);
    (void)sheet_text(&summary->sheet, 0, span_of(digest->rows_title), STYLE_HEADER);
    for (size_t column = 0; digest->columns[column].title; column++) {
        (void)sheet_text(&summary->sheet, column + 1, span_of(digest->columns[column].title),
                         STYLE_COUNT_HEADER);
    }
    summary->sheet.row++;
    ARRAY_EACH(const struct digest_row, row, digest->rows) {
        add_row(summary, row);
    }
    if (digest->chart_rows > 0) {
        size_t rows = MAX(digest->rows.count, LEAST_CHART_ROWS);
        for (; summary->sheet.row <= header + rows; summary->sheet.row++) {
            sheet_set_height(&summary->sheet, LINE_HEIGHT);
        }
        add_chart(summary, header, 1 + rows);
    }
}

static void add_points(struct summary *summary)
{
    enum {
        TESTS_COLUMN = MIDDLE_COLUMN - 1
    };
    const struct digest *digest = summary->digest;
    if (digest->points.count == 0) {
        return;
    }
    summary->sheet.row++;
    const struct field header[] = {
        {0, TESTS_COLUMN - 1, digest->points_title, STYLE_HEADER},
        {TESTS_COLUMN, TESTS_COLUMN, "Tests", STYLE_COUNT_HEADER},
        {MIDDLE_COLUMN, GAP_COLUMN, digest->has_causes ? "Id" : "", STYLE_HEADER},
        {CHART_COLUMN, CHART_COLUMN, digest->has_causes ? "Known issue" : "", STYLE_HEADER}};
    add_fields(summary, header, G_N_ELEMENTS(header), 0);
    summary->sheet.row++;
    ARRAY_EACH(const struct digest_point, point, digest->points) {
        const struct field fields[] = {{0, TESTS_COLUMN - 1, point->text, STYLE_WRAPPED},
                                       {MIDDLE_COLUMN, GAP_COLUMN, point->id, STYLE_FAINT},
                                       {CHART_COLUMN, CHART_COLUMN, point->remark, STYLE_WRAPPED}};
        add_fields(summary, fields, G_N_ELEMENTS(fields), 0);
        sheet_count(&summary->sheet, TESTS_COLUMN, point->tests, STYLE_TEXT);
        if (point->link) {
            (void)sheet_link(&summary->sheet, CHART_COLUMN, span_of(point->link),
                             span_of(point->remark), STYLE_WRAPPED_LINK);
        }
        summary->sheet.row++;
    }
}

static void lay_out_page(struct summary *summary)
{
    lxw_worksheet *worksheet = summary->sheet.worksheet;
    worksheet_gridlines(worksheet, LXW_HIDE_ALL_GRIDLINES);
    worksheet_set_paper(worksheet, A4);
    worksheet_fit_to_pages(worksheet, 1, 1);
    worksheet_set_margins(worksheet, MARGIN_INCHES, MARGIN_INCHES, MARGIN_INCHES,
                          2 * MARGIN_INCHES);
    size_t longest_name = 0;
    ARRAY_EACH(const struct digest_row, row, summary->digest->rows) {
        longest_name = MAX(longest_name, strlen(row->name));
    }
    summary->widths[0] = CLAMP(longest_name + 2, NAME_WIDTH, WIDEST_NAME);
    const struct digest_column *column = summary->digest->columns;
    for (size_t index = 1; index <= MIDDLE_COLUMN; index++, column += column->title != NULL) {
        bool is_one_word = column->title && !strchr(column->title, ' ');
        summary->widths[index] = MAX(is_one_word ? strlen(column->title) + 3 : 0, COUNT_WIDTH);
    }
    summary->widths[GAP_COLUMN] = GAP_WIDTH;
    summary->widths[CHART_COLUMN] = CHART_WIDTH;
    for (size_t index = 0; index <= CHART_COLUMN; index++) {
        sheet_set_column(&summary->sheet, index, summary->widths[index], false);
    }
}

static enum style style_of_verdict(enum tone tone)
{
    if (tone == TONE_NOTICE) {
        return STYLE_UNSURE_VERDICT;
    }
    return tone == TONE_GOOD ? STYLE_GOOD_VERDICT : STYLE_BAD_VERDICT;
}

void summary_add(struct book *book, const struct view *view)
{
    struct summary summary = {0};
    if (!book_add_sheet(book, SHEET_NAME, &summary.sheet)) {
        return;
    }
    struct digest digest = digest_make(view);
    summary.digest = &digest;
    lay_out_page(&summary);
    add_paragraph(&summary, digest.title, STYLE_TITLE, TITLE_HEIGHT);
    add_paragraph(&summary, view->brief_verdict, style_of_verdict(view->tone), TITLE_HEIGHT);
    ARRAY_EACH(const char *const, note, digest.notes) {
        add_paragraph(&summary, *note, STYLE_WRAPPED, 0);
    }
    add_facts(&summary, view);
    add_counts(&summary);
    add_points(&summary);
    summary.sheet.row++;
    ARRAY_EACH(const char *const, footnote, digest.footnotes) {
        add_paragraph(&summary, *footnote, STYLE_FAINT, 0);
    }
    digest_release(&digest);
}
