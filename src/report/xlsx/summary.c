#include "report/xlsx/summary.h"

#include "report/digest.h"
#include "report/rerun.h"

enum {
    LAST_COLUMN = 6, /* that of the table of suites */
    NAME_WIDTH = 28,
    COUNT_WIDTH = 15,
    WHOLE_WIDTH = NAME_WIDTH + LAST_COLUMN * COUNT_WIDTH,
    LINE_HEIGHT = 15,
    MOST_LINES = 8, /* that a wrapped row grows to */
    TITLE_HEIGHT = 34,
    MOST_PATTERNS = 8,
    MOST_REGRESSIONS = 10,
    MOST_ROWS = 1000, /* of one list */
};

static void add_banner(struct sheet *sheet, const char *text, enum style style)
{
    sheet_set_height(sheet, TITLE_HEIGHT);
    sheet_wide_text(sheet, 0, LAST_COLUMN, span_of(text), style);
    sheet->row++;
}

static void add_heading(struct sheet *sheet, const char *text)
{
    sheet->row++;
    sheet_set_height(sheet, 1.5 * LINE_HEIGHT);
    (void)sheet_text(sheet, 0, span_of(text), STYLE_HEADING);
    sheet->row++;
}

/* Spreadsheets do not fit the height of merged cells by themselves. */
static void add_paragraph(struct sheet *sheet, const char *text)
{
    size_t lines = MIN(strlen(text) / WHOLE_WIDTH + 1, MOST_LINES);
    sheet_set_height(sheet, (double)(lines * LINE_HEIGHT));
    sheet_wide_text(sheet, 0, LAST_COLUMN, span_of(text), STYLE_WRAPPED);
    sheet->row++;
}

static void add_rest(struct sheet *sheet, size_t count, size_t shown)
{
    if (count > shown) {
        g_autofree char *text = g_strdup_printf("and %zu more", count - shown);
        (void)sheet_text(sheet, 0, span_of(text), STYLE_FAINT);
        sheet->row++;
    }
}

static void add_list(struct sheet *sheet, const char *heading, const GPtrArray *texts)
{
    if (texts->len > 0) {
        add_heading(sheet, heading);
    }
    for (guint index = 0; index < MIN(texts->len, MOST_ROWS); index++) {
        add_paragraph(sheet, texts->pdata[index]);
    }
    add_rest(sheet, texts->len, MOST_ROWS);
}

static void add_fact(struct sheet *sheet, const char *label, const char *value)
{
    if (*value) {
        (void)sheet_text(sheet, 0, span_of(label), STYLE_FAINT);
        sheet_wide_text(sheet, 1, LAST_COLUMN, span_of(value), STYLE_TEXT);
        sheet->row++;
    }
}

static void add_facts(struct sheet *sheet, const char *heading, const struct run *run)
{
    add_heading(sheet, heading);
    add_fact(sheet, "Source", run->name->text);
    add_fact(sheet, "Device", run->device->text);
    add_fact(sheet, "Driver version", run->driver_version->text);
    add_fact(sheet, "Revision", run->revision->text);
    add_fact(sheet, "CTS version", run->cts_version->text);
}

static void add_diff_facts(struct sheet *sheet, const char *heading, const struct run *run)
{
    g_autoptr(GString) results = g_string_new(NULL);
    digest_run(results, run);
    add_facts(sheet, heading, run);
    add_fact(sheet, "Results", results->str);
}

/* Releases the tallies. */
static void add_patterns(struct sheet *sheet, const char *heading, struct tallies *tallies)
{
    tallies_sort(tallies);
    if (tallies->total > 0) {
        add_heading(sheet, heading);
        sheet_wide_text(sheet, 0, LAST_COLUMN - 1, span_of("pattern"), STYLE_HEADER);
        (void)sheet_text(sheet, LAST_COLUMN, span_of("mismatches"), STYLE_COUNT_HEADER);
        sheet->row++;
    }
    for (size_t index = 0; index < MIN(tallies->list.count, MOST_PATTERNS); index++) {
        const struct tally *tally = &tallies->list.items[index];
        g_autofree char *count = g_strdup_printf("%zu", tally->count);
        sheet_wide_text(sheet, 0, LAST_COLUMN - 1, span_of(digest_title(tally)), STYLE_TEXT);
        sheet_count(sheet, LAST_COLUMN, span_of(count), STYLE_TEXT);
        sheet->row++;
    }
    add_rest(sheet, tallies->list.count, MOST_PATTERNS);
    tallies_release(tallies);
}

struct suites {
    struct sheet *sheet;
    size_t rows; /* with the header */
    enum style styles[LAST_COLUMN + 1];
};

static void add_suite(void *state, const struct cell *cells, size_t count)
{
    struct suites *suites = state;
    bool is_header = suites->rows == 0;
    if (suites->rows++ > MOST_ROWS) {
        return;
    }
    (void)sheet_text(suites->sheet, 0, cells->text, is_header ? STYLE_HEADER : STYLE_TEXT);
    for (size_t column = 1; column < MIN(count, LAST_COLUMN + 1); column++) {
        struct span text = cells[column].text;
        if (is_header) {
            suites->styles[column] = book_style_of(text);
            (void)sheet_text(suites->sheet, column, text, STYLE_COUNT_HEADER);
        } else {
            sheet_count(suites->sheet, column, text,
                        span_is(text, "0") ? STYLE_FAINT : suites->styles[column]);
        }
    }
    suites->sheet->row++;
}

static void add_suites(struct sheet *sheet, const struct report *report)
{
    struct suites suites = {.sheet = sheet};
    add_heading(sheet, "Suites");
    tables_emit_suites(report, &(struct table_sink){add_suite, &suites});
    add_rest(sheet, suites.rows, MOST_ROWS + 1);
}

static void add_regression(struct sheet *sheet, const struct comparison *comparison)
{
    g_autoptr(GString) name = g_string_new(NULL);
    test_append_name(name, comparison_test(comparison));
    const char *words[] = {change_name(comparison->change),
                           comparison_status(comparison->old_status),
                           comparison_status(comparison->new_status)};
    size_t column = LAST_COLUMN - G_N_ELEMENTS(words);
    sheet_wide_text(sheet, 0, column, span_of_string(name), STYLE_TEXT);
    TABLE_EACH(const char *, word, words) {
        (void)sheet_text(sheet, ++column, span_of(*word), book_style_of(span_of(*word)));
    }
    sheet->row++;
}

static void add_regressions(struct sheet *sheet, const struct diff *diff)
{
    static const char *const columns[] = {"change", "old", "new"};
    add_heading(sheet, "Regressions");
    size_t column = LAST_COLUMN - G_N_ELEMENTS(columns);
    sheet_wide_text(sheet, 0, column, span_of("test"), STYLE_HEADER);
    TABLE_EACH(const char *const, name, columns) {
        (void)sheet_text(sheet, ++column, span_of(*name), STYLE_HEADER);
    }
    sheet->row++;
    struct tallies tallies = {0};
    size_t count = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->gates) {
            tallies_add_comparison(&tallies, diff, comparison);
            if (++count <= MOST_REGRESSIONS) {
                add_regression(sheet, comparison);
            }
        }
    }
    add_rest(sheet, count, MOST_REGRESSIONS);
    add_patterns(sheet, "Their main patterns", &tallies);
}

static void summarise_run(struct sheet *sheet, const struct run *run)
{
    struct run_totals totals = run_totals(run);
    bool failing = totals.by_status[STATUS_FAIL] + totals.by_status[STATUS_CRASH] > 0;
    g_autoptr(GString) verdict = g_string_new(NULL);
    digest_run(verdict, run);
    add_banner(sheet, "OpenCL CTS results", STYLE_TITLE);
    add_banner(sheet, verdict->str, failing ? STYLE_BAD_VERDICT : STYLE_GOOD_VERDICT);
    add_facts(sheet, "Run", run);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new();
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        g_ptr_array_add(warnings, (gpointer)(*warning)->text);
    }
    add_list(sheet, "Warnings", warnings);
    struct tallies tallies = {0};
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            tallies_add_test(&tallies, run, test);
        }
    }
    add_patterns(sheet, "Main patterns", &tallies);
}

static void summarise_diff(struct sheet *sheet, const struct diff *diff)
{
    g_autoptr(GString) verdict = g_string_new(NULL);
    digest_verdict(verdict, diff);
    add_banner(sheet, "OpenCL CTS comparison", STYLE_TITLE);
    add_banner(sheet, verdict->str, diff->gating > 0 ? STYLE_BAD_VERDICT : STYLE_GOOD_VERDICT);
    add_diff_facts(sheet, "Old run", diff->old_run);
    add_diff_facts(sheet, "New run", diff->new_run);
    if (diff->gating > 0) {
        add_regressions(sheet, diff);
    }
    add_list(sheet, "Warnings", diff->warnings);
    g_autoptr(GPtrArray) commands = rerun_commands(diff);
    add_list(sheet, "Rerun", commands);
}

void summary_add(struct book *book, const struct report *report)
{
    struct sheet sheet = book_add_sheet(book, "Summary");
    if (!sheet.worksheet) {
        return;
    }
    worksheet_gridlines(sheet.worksheet, LXW_HIDE_ALL_GRIDLINES);
    for (size_t column = 0; column <= LAST_COLUMN; column++) {
        sheet_set_width(&sheet, column, column == 0 ? NAME_WIDTH : COUNT_WIDTH);
    }
    if (report->diff) {
        summarise_diff(&sheet, report->diff);
    } else {
        summarise_run(&sheet, report->run);
    }
    add_suites(&sheet, report);
}
