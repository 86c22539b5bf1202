#include "runner/list.h"

#include "base/table.h"
#include "input/lines.h"
#include "parse/suite.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define TYPE_PREFIX "CL_DEVICE_TYPE_"
#define COLUMN_WORDS                                                                               \
    "command commands commandline command_line command-line cmd cmdline executable exe path "      \
    "program binary invocation test tests list"
#define HEADING_WORDS                                                                              \
    "line full quick name to run of the with and args arguments options relative cts opencl "      \
    "conformance"

enum {
    MOST_BYTES = 1 << 20 /* the official lists have 7 KB */
};

static const char *const device_types[] = {"DEFAULT", "CPU", "GPU", "ACCELERATOR", "CUSTOM", "ALL"};

struct numbered_line {
    char *text;
    uint64_t number;
};

struct list_text {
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

static bool gather_lines(struct list_text *file, const struct stream *stream, GError **error)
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
            (void)ARRAY_PUSH(file->lines, ((struct numbered_line){text, lines.number}));
        }
    }
    lines_release(&lines);
    if (bytes > MOST_BYTES) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: too large for a test list (over %d bytes)",
                    file->name, MOST_BYTES);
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

/* The separator that makes the most rows; a comma in a tie. */
static char choose_separator(const struct list_text *file)
{
    char best = ',';
    size_t most = 0;
    for (const char *separator = TABLE_SEPARATORS; *separator; separator++) {
        size_t rows = 0;
        ARRAY_EACH(const struct numbered_line, line, file->lines) {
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

/*
 * A title or the columns' names, as a spreadsheet may have above the rows. Two cells may also be a
 * row with a program of the user's own, so every word of the second must be one that headings use.
 */
static bool is_heading(const GPtrArray *cells)
{
    struct span last = span_of(table_cell(cells, cells->len - 1));
    if (cells->len == 1) {
        return !names_executable(last.data) && !span_starts(last, "test_");
    }
    bool names_column = false;
    for (struct span word; span_next_token(&last, &word);) {
        (void)span_strip_prefix(&word, "(");
        (void)(span_strip_suffix(&word, ")") || span_strip_suffix(&word, ":"));
        if (span_is_one_of(word, COLUMN_WORDS)) {
            names_column = true;
        } else if (!span_is_one_of(word, HEADING_WORDS)) {
            return false;
        }
    }
    return names_column;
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

static bool read_rows(struct list *list, const struct list_text *file, GError **error)
{
    char separator = choose_separator(file);
    ARRAY_EACH(const struct numbered_line, line, file->lines) {
        g_autoptr(GPtrArray) cells = split(line->text, separator);
        if (cells->len == 0 || (list->rows.count == 0 && is_heading(cells))) {
            continue;
        }
        const char *problem = add_row(list, cells);
        if (problem) {
            return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": %s", file->name, line->number,
                        problem);
        }
    }
    return list->rows.count > 0 ||
           FAIL(error, ERROR_BAD_INPUT, "%s: no rows such as \"Basic,basic/test_basic\" in it",
                file->name);
}

bool list_read(struct list *list, const char *path, GError **error)
{
    *list = (struct list){.name = path};
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    struct list_text file = {.name = stream.name};
    bool whole = gather_lines(&file, &stream, error) && read_rows(list, &file, error);
    ARRAY_EACH(struct numbered_line, line, file.lines) {
        g_free(line->text);
    }
    ARRAY_RELEASE(file.lines);
    stream_close(&stream);
    return whole;
}

struct list list_of_command(const char *name, const char *title, char **words)
{
    GString *command = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        g_string_append_printf(command, "%s%s", word == words ? "" : " ", quoted);
    }
    struct list_row row = {.title = g_strdup(title),
                           .command = g_string_free(command, FALSE),
                           .words = g_strdupv(words)};
    struct list list = {.name = name};
    (void)ARRAY_PUSH(list.rows, row);
    return list;
}

/* The file names that the list has in more than one folder. */
static GHashTable *find_namesakes(const struct list *list)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTable *namesakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct list_row, row, list->rows) {
        char *path = g_canonicalize_filename(row->words[0], "/");
        char *name = g_path_get_basename(path);
        const char *earlier = g_hash_table_lookup(paths, name);
        if (earlier && strcmp(earlier, path) != 0) {
            g_hash_table_add(namesakes, g_strdup(name));
        }
        g_hash_table_insert(paths, name, path);
    }
    return namesakes;
}

static char *suite_of(const struct list_row *row, struct parse_context *context,
                      GHashTable *namesakes)
{
    struct execution execution = execution_make(context->run->pool);
    suite_from_executable(context, &execution, span_of(row->words[0]));
    const char *name = execution.suite->length > 0 ? execution.suite->text : SUITE_UNKNOWN;
    g_autofree char *path = g_canonicalize_filename(row->words[0], "/");
    g_autofree char *file = g_path_get_basename(path);
    if (catalogue_suite(context->catalogue, span_of(name)) ||
        !g_hash_table_contains(namesakes, file)) {
        return g_strdup(name);
    }
    /* Under one name, a pass in one would count as a retry of a failure in the other. */
    g_autofree char *folder = g_path_get_dirname(path);
    return folder[1] ? g_strjoin(".", g_strdelimit(folder + 1, "/", '.'), name, NULL)
                     : g_strdup(name);
}

GPtrArray *list_suites(const struct list *list, const struct catalogue *catalogue)
{
    g_autoptr(owned_run) run = run_new();
    struct parse_context context = {.catalogue = catalogue, .run = run};
    g_autoptr(GHashTable) namesakes = find_namesakes(list);
    GPtrArray *suites = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct list_row, row, list->rows) {
        g_ptr_array_add(suites, suite_of(row, &context, namesakes));
    }
    return suites;
}

const char *list_device_type(const char *value, GError **error)
{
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

bool list_fail_other_types(const struct list *list, GError **error)
{
    return FAIL(error, ERROR_USAGE, "%s: all its rows are for other values of CL_DEVICE_TYPE",
                list->name);
}
