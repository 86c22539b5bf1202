#include "store/expectations.h"

#include "base/date.h"
#include "base/table.h"
#include "base/template.h"
#include "input/lines.h"

enum column {
    COLUMN_TEST,
    COLUMN_EXPECT,
    COLUMN_REASON,
    COLUMN_UNTIL,
    COLUMN_COUNT,
};

static const char *const column_names[COLUMN_COUNT] = {"test", "expect", "reason", "until"};

enum {
    MOST_LINES_PER_ROW = 100
};

struct reader {
    struct expectations *expectations;
    char separator; /* 0 until the header is found */
    size_t positions[COLUMN_COUNT];
    size_t width;
    uint64_t line;
};

static bool fail_row(const struct reader *reader, const char *value, const char *problem,
                     GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": '%s' %s", reader->expectations->file,
                reader->line, value, problem);
}

static bool names_column(const char *cell, size_t column)
{
    /* A deadline under a misspelt heading would otherwise never expire. */
    return g_ascii_strcasecmp(cell, column_names[column]) == 0 ||
           (column == COLUMN_UNTIL && template_search(span_of(cell), "<unti|expir>", NULL));
}

static void find_header(struct reader *reader, struct span text)
{
    for (const char *separator = TABLE_SEPARATORS; *separator && !reader->separator; separator++) {
        g_autoptr(GPtrArray) cells = table_split_row(text, *separator);
        for (size_t column = 0; cells && column < COLUMN_COUNT; column++) {
            reader->positions[column] = SIZE_MAX;
            for (size_t position = cells->len; position-- > 0;) {
                if (names_column(table_cell(cells, position), column)) {
                    reader->positions[column] = position;
                }
            }
        }
        if (cells && reader->positions[COLUMN_TEST] != SIZE_MAX &&
            reader->positions[COLUMN_EXPECT] != SIZE_MAX) {
            reader->separator = *separator;
            reader->width = cells->len;
        }
    }
}

static bool read_until(const struct reader *reader, const char *text, char **until, GError **error)
{
    const char *problem = NULL;
    g_autoptr(GDateTime) date = *text ? date_parse(text, &problem) : NULL;
    *until = date ? g_date_time_format(date, "%Y-%m-%d") : NULL;
    return date || !*text || fail_row(reader, text, problem, error);
}

static bool read_row(struct reader *reader, const GPtrArray *cells, GError **error)
{
    const char *test = table_cell(cells, reader->positions[COLUMN_TEST]);
    const char *expect = table_cell(cells, reader->positions[COLUMN_EXPECT]);
    bool repeats_header = g_ascii_strcasecmp(expect, column_names[COLUMN_EXPECT]) == 0;
    if (table_row_is_empty(cells) || *table_cell(cells, 0) == '#' || repeats_header) {
        return true;
    }
    struct expectation row = {.flaky = g_ascii_strcasecmp(expect, "flaky") == 0,
                              .line = reader->line};
    if (!row.flaky && g_ascii_strcasecmp(expect, "fail") != 0) {
        return fail_row(reader, expect, "in column 'expect' is neither 'flaky' nor 'fail'", error);
    }
    if (*test == '\0') {
        return fail_row(reader, expect, "has no test beside it", error);
    }
    for (size_t position = reader->width; position < cells->len; position++) {
        if (*table_cell(cells, position)) {
            return fail_row(reader, table_cell(cells, position),
                            "is past the last column; quote a cell that holds the separator",
                            error);
        }
    }
    if (!read_until(reader, table_cell(cells, reader->positions[COLUMN_UNTIL]), &row.until,
                    error)) {
        return false;
    }
    g_autofree char *today = row.until ? date_today() : NULL;
    row.expired = row.until && strcmp(row.until, today) < 0;
    row.glob = g_utf8_make_valid(test, -1);
    row.reason = g_utf8_make_valid(table_cell(cells, reader->positions[COLUMN_REASON]), -1);
    (void)ARRAY_PUSH(reader->expectations->rows, row);
    return true;
}

static bool read_rows(struct reader *reader, struct lines *lines, GError **error)
{
    g_autoptr(GString) row = g_string_new(NULL);
    bool has_text = false;
    size_t row_lines = 0;
    struct span text;
    while (row_lines < MOST_LINES_PER_ROW && lines_next(lines, &text, error)) {
        (void)span_strip_prefix(&text, "\xEF\xBB\xBF");
        has_text = has_text || span_trim(text).length > 0;
        if (!reader->separator) { /* a title may stand above the header */
            find_header(reader, text);
            continue;
        }
        reader->line = row_lines++ ? reader->line : lines->number;
        span_append(g_string_append(row, row->len ? "\n" : ""), text);
        g_autoptr(GPtrArray) cells = table_split_row(span_of_string(row), reader->separator);
        if (cells && !read_row(reader, cells, error)) {
            return false;
        }
        if (cells) { /* else a quoted cell goes on in the next line */
            string_clear(row);
            row_lines = 0;
        }
    }
    if (*error || row_lines > 0) {
        return fail_row(reader, "\"", "is not closed, or stands inside a cell that is not quoted",
                        error);
    }
    return reader->separator || !has_text ||
           FAIL(error, ERROR_BAD_INPUT, "%s:1: no header row with the columns test and expect",
                reader->expectations->file);
}

bool expectations_load(struct expectations *expectations, const char *path, GError **error)
{
    *expectations = (struct expectations){.file = g_strdup(path)};
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    struct limits limits = LIMITS_DEFAULT;
    struct lines lines;
    lines_init(&lines, &stream, &limits);
    bool whole = read_rows(&(struct reader){.expectations = expectations}, &lines, error);
    lines_release(&lines);
    stream_close(&stream);
    return whole;
}
