#include "runner/list.h"

#include "base/table.h"
#include "input/lines.h"
#include "parse/suite.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TYPE_PREFIX "CL_DEVICE_TYPE_"
#define HEADING_WORDS                                                                              \
    "command commands commandline command_line command-line cmd cmdline executable exe path "      \
    "program binary invocation test tests list"

enum {
    MOST_BYTES = 1 << 20 /* the official lists have 7 KB */
};

static const char *const device_types[] = {"DEFAULT", "CPU", "GPU", "ACCELERATOR", "CUSTOM", "ALL"};

struct numbered_line {
    char *text;
    uint64_t number;
};

struct reader {
    const char *name;
    ARRAY(struct numbered_line) lines;
};

void list_release(struct list *list)
{
    ARRAY_EACH(struct list_row, row, list->rows) {
        g_free(row->device_type);
        g_free(row->title);
        g_free(row->command);
        g_strfreev(row->words);
    }
    ARRAY_RELEASE(list->rows);
}

static bool is_remark(struct span line)
{
    (void)span_strip_prefix(&line, "\"");
    return span_starts(line, "#") || span_starts(line, "sep=");
}

static bool gather_lines(struct reader *reader, const struct stream *stream, GError **error)
{
    const struct limits limits = LIMITS_DEFAULT;
    struct lines lines;
    lines_init(&lines, stream, &limits);
    size_t bytes = 0;
    struct span line;
    while (bytes <= MOST_BYTES && lines_next(&lines, &line, error)) {
        bytes += line.length + 1;
        (void)span_strip_prefix(&line, BYTE_ORDER_MARK);
        if (!is_remark(span_trim(line))) {
            char *text = g_utf8_make_valid(line.data, (gssize)line.length);
            (void)ARRAY_PUSH(reader->lines, ((struct numbered_line){text, lines.number}));
        }
    }
    lines_release(&lines);
    if (bytes > MOST_BYTES) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: too large for a test list (over %d bytes)",
                    reader->name, MOST_BYTES);
    }
    return *error == NULL;
}

/* The cells that are not empty. The CTS's lists know no quoting, so quotes may be a command's. */
static GPtrArray *split(const char *line, char separator)
{
    GPtrArray *cells = table_split_row(span_of(line), separator);
    if (!cells) {
        cells = g_ptr_array_new_with_free_func(g_free);
        g_auto(GStrv) parts = g_strsplit(line, (char[]){separator, '\0'}, -1);
        for (char **part = parts; *part; part++) {
            g_ptr_array_add(cells, g_strstrip(g_strdup(*part)));
        }
    }
    for (guint index = cells->len; index-- > 0;) {
        if (!*table_cell(cells, index)) {
            g_ptr_array_remove_index(cells, index);
        }
    }
    return cells;
}

static bool names_device_type(const GPtrArray *cells)
{
    return g_ascii_strncasecmp(table_cell(cells, 0), TYPE_PREFIX, strlen(TYPE_PREFIX)) == 0;
}

static bool is_row(const GPtrArray *cells)
{
    return cells->len == (names_device_type(cells) ? 3 : 2);
}

/* The one that makes the most rows; a comma in a tie. */
static char choose_separator(const struct reader *reader)
{
    char best = ',';
    size_t most = 0;
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        size_t rows = 0;
        ARRAY_EACH(const struct numbered_line, line, reader->lines) {
            g_autoptr(GPtrArray) cells = split(line->text, *separator);
            rows += is_row(cells);
        }
        if (rows > most) {
            most = rows;
            best = *separator;
        }
    }
    return best;
}

static bool names_executable(const char *cell)
{
    return strstr(cell, "/test_") || strstr(cell, "\\test_");
}

/* A title or the columns' names, as a spreadsheet may have above the rows. */
static bool is_heading(const GPtrArray *cells)
{
    struct span last = span_of(table_cell(cells, cells->len - 1));
    if (names_executable(last.data) || span_starts(last, "test_")) {
        return false;
    }
    /* Two cells may be a row with a program of the user's own, which must not be dropped. */
    struct span word;
    while (cells->len > 1 && span_next_token(&last, &word) && !span_contains(word, "/")) {
        if (span_is_one_of(word, HEADING_WORDS)) {
            return true;
        }
    }
    return cells->len == 1;
}

static const char *find_device_type(const char *name)
{
    TABLE_EACH(const char *const, type, device_types) {
        if (g_ascii_strcasecmp(name, *type) == 0) {
            return *type;
        }
    }
    return NULL;
}

/* Returns what is wrong with the row, or NULL. */
static const char *add_row(struct list *list, const GPtrArray *cells)
{
    if (!is_row(cells)) {
        return cells->len < 3 ? "expected a title and a command"
                              : "more cells than a title and a command; put quotes around a cell "
                                "that has the separator in it";
    }
    struct list_row *row = ARRAY_PUSH(list->rows, (struct list_row){0});
    row->title = g_strdup(table_cell(cells, cells->len - 2));
    row->command = g_strdup(table_cell(cells, cells->len - 1));
    if (names_executable(row->title) && !names_executable(row->command)) {
        return "the title must come before the command";
    }
    if (names_device_type(cells)) {
        row->device_type = g_strdup(find_device_type(table_cell(cells, 0) + strlen(TYPE_PREFIX)));
        if (!row->device_type) {
            return "unknown device type";
        }
    }
    /* The Direct3D list spells its paths as Windows does. */
    for (char *next = row->command; *next && !is_blank(*next); next++) {
        if (*next == '\\' && next[1] != ' ') {
            *next = '/';
        }
    }
    if (!g_shell_parse_argv(row->command, NULL, &row->words, NULL)) {
        return "the command is empty, or a quote in it is not closed";
    }
    return NULL;
}

static bool read_rows(struct list *list, const struct reader *reader, GError **error)
{
    char separator = choose_separator(reader);
    ARRAY_EACH(const struct numbered_line, line, reader->lines) {
        g_autoptr(GPtrArray) cells = split(line->text, separator);
        if (cells->len == 0 || (list->rows.count == 0 && is_heading(cells))) {
            continue;
        }
        const char *problem = add_row(list, cells);
        if (problem) {
            return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": %s", reader->name, line->number,
                        problem);
        }
    }
    return list->rows.count > 0 ||
           FAIL(error, ERROR_BAD_INPUT, "%s: no rows such as \"Basic,basic/test_basic\" in it",
                reader->name);
}

bool list_read(struct list *list, const char *path, GError **error)
{
    *list = (struct list){0};
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    struct reader reader = {.name = stream.name};
    bool whole = gather_lines(&reader, &stream, error) && read_rows(list, &reader, error);
    ARRAY_EACH(struct numbered_line, line, reader.lines) {
        g_free(line->text);
    }
    ARRAY_RELEASE(reader.lines);
    stream_close(&stream);
    return whole;
}

static bool has_namesake(const struct list *list, const struct list_row *row)
{
    g_autofree char *path = g_canonicalize_filename(row->words[0], "/");
    ARRAY_EACH(const struct list_row, other, list->rows) {
        g_autofree char *other_path = g_canonicalize_filename(other->words[0], "/");
        if (span_same(span_basename(span_of(path)), span_basename(span_of(other_path))) &&
            strcmp(path, other_path) != 0) {
            return true;
        }
    }
    return false;
}

char *list_row_suite(const struct list *list, const struct list_row *row,
                     const struct catalogue *catalogue)
{
    g_autoptr(owned_run) run = run_new();
    struct parse_context context = {.catalogue = catalogue, .run = run};
    struct execution execution = execution_make(run->pool);
    suite_from_executable(&context, &execution, span_of(row->words[0]));
    const char *name = execution.suite->length > 0 ? execution.suite->text : SUITE_UNKNOWN;
    if (catalogue_suite(catalogue, span_of(name)) || !has_namesake(list, row)) {
        return g_strdup(name);
    }
    /* Under one name, a pass in one would count as a retry of a failure in the other. */
    g_autofree char *path = g_canonicalize_filename(row->words[0], "/");
    g_autofree char *folder = g_path_get_dirname(path);
    return folder[1] ? g_strjoin(".", g_strdelimit(folder + 1, "/", '.'), name, NULL)
                     : g_strdup(name);
}

const char *list_requested_device_type(GError **error)
{
    const char *value = g_getenv("CL_DEVICE_TYPE");
    if (!value) {
        return "";
    }
    TABLE_EACH(const char *const, type, device_types) {
        g_autofree char *brief = g_ascii_strdown(*type, -1);
        g_autofree char *full = g_strconcat(TYPE_PREFIX, *type, NULL);
        if (strcmp(value, brief) == 0 || strcmp(value, full) == 0) {
            return *type;
        }
    }
    error_set(error, ERROR_USAGE,
              "CL_DEVICE_TYPE is '%s', which the CTS refuses; it takes such as gpu or "
              "CL_DEVICE_TYPE_GPU",
              value);
    return NULL;
}

bool list_row_is_for(const struct list_row *row, const char *device_type)
{
    return !row->device_type ||
           strcmp(row->device_type, *device_type ? device_type : "DEFAULT") == 0;
}

bool list_fail_other_types(const char *path, GError **error)
{
    return FAIL(error, ERROR_USAGE, "%s: all its rows are for other values of CL_DEVICE_TYPE",
                path);
}
