#include "store/expectations.h"

#include "base/date.h"
#include "base/table.h"
#include "input/lines.h"

enum {
    MOST_LINES_PER_ROW = 100
};

struct expectations_reader {
    struct expectations *expectations;
    uint64_t line;
};

static bool fail_row(const struct expectations_reader *reader, const char *value,
                     const char *problem, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": '%s' %s", reader->expectations->file,
                reader->line, value, problem);
}

/* A heading in lower case, without signs or a remark: "Cause ID (hex)" is "causeid". */
static char *letters_of(const char *cell)
{
    GString *letters = g_string_new(NULL);
    for (const char *at = cell; *at && (at == cell || !strchr("([", *at)); at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append_c(letters, g_ascii_tolower(*at));
        }
    }
    return g_string_free(letters, FALSE);
}

/* "Until", "Valid until" and "Expiry date" name the deadline; "Runtime" does not. */
static bool names_deadline(struct span heading)
{
    static const char *const fillers[] = {"date", "day", "on", "at", "after", "by"};
    static const char *const names[] = {"until",  "untill",  "expire",    "expires",
                                        "expiry", "expired", "expiration"};
    TABLE_EACH(const char *const, filler, fillers) {
        (void)span_strip_suffix(&heading, *filler);
    }
    TABLE_EACH(const char *const, name, names) {
        if (span_ends(heading, *name)) {
            return true;
        }
    }
    return false;
}

/* Other spellings count, since a deadline in a column that is not read would never expire. */
static bool names_column(const char *cell, enum expectation_column column)
{
    static const char *const others[EXPECTATION_COLUMNS][3] = {
        [EXPECTATION_TEST] = {"tests", "testname"},
        [EXPECTATION_EXPECT] = {"expected", "expectation"},
        [EXPECTATION_CAUSE] = {"causeid", "causes"},
        [EXPECTATION_REASON] = {"reasons"},
        [EXPECTATION_LINK] = {"links", "url"}};
    g_autofree char *heading = letters_of(cell);
    if (column == EXPECTATION_UNTIL) {
        return names_deadline(span_of(heading));
    }
    return strcmp(heading, expectation_column_name(column)) == 0 ||
           g_strv_contains(others[column], heading);
}

/* A heading that is spelt exactly beats one that only looks like it. */
static size_t find_column(const GPtrArray *cells, enum expectation_column column)
{
    size_t found = SIZE_MAX;
    for (size_t position = 0; position < cells->len; position++) {
        const char *cell = table_cell(cells, position);
        if (g_ascii_strcasecmp(cell, expectation_column_name(column)) == 0) {
            return position;
        }
        if (found == SIZE_MAX && names_column(cell, column)) {
            found = position;
        }
    }
    return found;
}

/* A header may come again further down, as when a report's rows are pasted with theirs. */
static bool read_header(struct span text, struct expectations_layout *layout)
{
    g_autofree char *lower = g_ascii_strdown(text.data, (gssize)text.length);
    if (!strstr(lower, expectation_column_name(EXPECTATION_EXPECT))) {
        return false;
    }
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        g_autoptr(GPtrArray) cells = table_split_row(text, *separator);
        if (!cells) {
            continue;
        }
        struct expectations_layout found = {.separator = *separator, .width = cells->len};
        for (enum expectation_column column = 0; column < EXPECTATION_COLUMNS; column++) {
            found.positions[column] = find_column(cells, column);
        }
        if (found.positions[EXPECTATION_TEST] != SIZE_MAX &&
            found.positions[EXPECTATION_EXPECT] != SIZE_MAX) {
            *layout = found;
            return true;
        }
    }
    return false;
}

static const char *cell_of(const struct expectations_reader *reader, const GPtrArray *cells,
                           enum expectation_column column)
{
    return table_cell(cells, reader->expectations->layout.positions[column]);
}

static bool read_expect(const struct expectations_reader *reader, const char *text,
                        enum expect *expect, GError **error)
{
    if (*text == '\0') {
        return fail_row(reader, "expect", "is empty; a note's row starts with #", error);
    }
    for (*expect = 0; *expect < EXPECT_COUNT; (*expect)++) {
        if (g_ascii_strcasecmp(text, expect_name(*expect)) == 0) {
            return true;
        }
    }
    return fail_row(reader, text,
                    "in column 'expect' is neither fail, flaky, crash, skip nor exclude", error);
}

static bool read_cause(const struct expectations_reader *reader, const GPtrArray *cells,
                       struct expectation *row, GError **error)
{
    const char *cause = cell_of(reader, cells, EXPECTATION_CAUSE);
    if (*cause != '\0' && !is_cause_id(cause)) {
        return fail_row(reader, cause,
                        "in column 'cause' is no cause's id, which is 8 hex digits; words belong "
                        "under 'reason'",
                        error);
    }
    if (*cause != '\0' && (row->expect == EXPECT_SKIP || row->expect == EXPECT_EXCLUDE)) {
        return fail_row(reader, cause, "is a cause, but a skipped test has none", error);
    }
    for (size_t index = 0; cause[index]; index++) {
        row->cause[index] = g_ascii_tolower(cause[index]);
    }
    /* A row for a cause that is read without it would excuse every test. */
    const char *glob = cell_of(reader, cells, EXPECTATION_TEST);
    bool matches_all = strspn(glob, "*/") == strlen(glob);
    for (size_t position = 0; *cause == '\0' && matches_all && position < cells->len; position++) {
        const char *cell = table_cell(cells, position);
        if (is_cause_id(cell) && strpbrk(cell, "abcdf")) {
            return fail_row(reader, cell, "looks like a cause's id, but is not in a column 'cause'",
                            error);
        }
    }
    return true;
}

static bool read_until(const struct expectations_reader *reader, const char *text, char **until,
                       GError **error)
{
    const char *problem = NULL;
    g_autoptr(GDateTime) date = *text ? date_parse(text, &problem) : NULL;
    *until = date ? g_date_time_format(date, "%Y-%m-%d") : NULL;
    return date || !*text || fail_row(reader, text, problem, error);
}

static bool read_row(struct expectations_reader *reader, const GPtrArray *cells, GError **error)
{
    const char *test = cell_of(reader, cells, EXPECTATION_TEST);
    const char *expect = cell_of(reader, cells, EXPECTATION_EXPECT);
    if (table_row_is_empty(cells) || *table_cell(cells, 0) == '#') {
        return true;
    }
    struct expectation row = {.line = reader->line};
    if (!read_expect(reader, expect, &row.expect, error)) {
        return false;
    }
    if (*test == '\0') {
        return fail_row(reader, expect, "has no test beside it", error);
    }
    for (size_t position = reader->expectations->layout.width; position < cells->len; position++) {
        if (*table_cell(cells, position)) {
            return fail_row(reader, table_cell(cells, position),
                            "is past the last column; quote a cell that holds the separator",
                            error);
        }
    }
    if (!read_cause(reader, cells, &row, error) ||
        !read_until(reader, cell_of(reader, cells, EXPECTATION_UNTIL), &row.until, error)) {
        return false;
    }
    g_autofree char *today = row.until ? date_today() : NULL;
    row.expired = row.until && strcmp(row.until, today) < 0;
    row.glob = g_utf8_make_valid(test, -1);
    row.reason = g_utf8_make_valid(cell_of(reader, cells, EXPECTATION_REASON), -1);
    row.link = g_utf8_make_valid(cell_of(reader, cells, EXPECTATION_LINK), -1);
    (void)ARRAY_PUSH(reader->expectations->rows, row);
    return true;
}

static bool read_rows(struct expectations_reader *reader, struct lines *lines, GError **error)
{
    g_autoptr(GString) row = g_string_new(NULL);
    struct expectations_layout *layout = &reader->expectations->layout;
    bool has_text = false;
    size_t row_lines = 0;
    struct span text;
    while (row_lines < MOST_LINES_PER_ROW && lines_next(lines, &text, error)) {
        (void)span_strip_prefix(&text, "\xEF\xBB\xBF");
        has_text = has_text || span_trim(text).length > 0;
        /* A title may stand above the header. */
        if ((row_lines == 0 && read_header(text, layout)) || !layout->separator) {
            continue;
        }
        reader->line = row_lines++ ? reader->line : lines->number;
        span_append(g_string_append(row, row->len ? "\n" : ""), text);
        g_autoptr(GPtrArray) cells = table_split_row(span_of_string(row), layout->separator);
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
    return layout->separator || !has_text ||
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
    struct lines lines;
    lines_init(&lines, &stream, &LIMITS_DEFAULT);
    bool whole =
        read_rows(&(struct expectations_reader){.expectations = expectations}, &lines, error);
    lines_release(&lines);
    stream_close(&stream);
    return whole;
}
