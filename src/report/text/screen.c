#include "report/text/screen.h"

#include "base/printable.h"

enum row_kind {
    ROW_ENTRY,
    ROW_PATTERN,
    ROW_REMARK,
    ROW_KINDS,
};

enum {
    COLUMNS = 4,
    LONGEST_NOTE = 96,
    LONGEST_TITLE = 76,
    LONGEST_EXAMPLE = 80,
    LONGEST_LIST = 56,
    WIDEST_PADDING = 56, /* one long cell must not push every other row to the right */
};

struct screen screen_make(const struct report *report, struct output *output)
{
    return (struct screen){.output = output, .colour = report->colour, .all = report->all};
}

static void append_toned(const struct screen *screen, enum tone tone, const char *text)
{
    static const char *const codes[] = {"", "1", "1;31", "1;32", "1;33", "2"};
    if (screen->colour && tone != TONE_PLAIN && *text) {
        g_string_append_printf(screen->output->text, "\x1b[%sm%s\x1b[0m", codes[tone], text);
    } else {
        g_string_append(screen->output->text, text);
    }
}

static size_t width_of(const char *text)
{
    return (size_t)g_utf8_strlen(text, -1);
}

static void write_row(const struct screen *screen, const struct screen_row *row,
                      const size_t widths[COLUMNS])
{
    GString *out = screen->output->text;
    size_t padding = row->kind == ROW_ENTRY ? 2 : 6;
    for (size_t column = 0; column < COLUMNS; column++) {
        const char *cell = row->cells[column];
        size_t spare = widths[column] - MIN(widths[column], width_of(cell));
        bool right_aligned = row->kind == ROW_PATTERN && column == 0;
        if (*cell) {
            g_string_append_printf(out, "%*s", (int)(padding + (right_aligned ? spare : 0)), "");
            append_toned(screen, column == COLUMNS - 1 ? TONE_FAINT : TONE_PLAIN, cell);
            padding = 0;
        }
        padding += widths[column] == 0 ? 0 : (right_aligned ? 0 : spare) + 2;
    }
    g_string_append_c(out, '\n');
    output_spill(screen->output);
}

static void end_section(struct screen *screen)
{
    size_t widths[ROW_KINDS][COLUMNS] = {{0}};
    ARRAY_EACH(const struct screen_row, row, screen->rows) {
        for (size_t column = 0; column < COLUMNS; column++) {
            size_t *widest = &widths[row->kind][column];
            size_t width = width_of(row->cells[column]);
            *widest = MAX(*widest, width <= WIDEST_PADDING ? width : 1);
        }
    }
    ARRAY_EACH(struct screen_row, row, screen->rows) {
        write_row(screen, row, widths[row->kind]);
        TABLE_EACH(char *, cell, row->cells) {
            g_free(*cell);
        }
    }
    ARRAY_RELEASE(screen->rows);
}

static char *fitted(const struct screen *screen, const char *text, size_t most)
{
    GString *cell = g_string_new(NULL);
    printable_append(cell, span_of(text), screen->all ? UNLIMITED : most);
    return g_string_free(cell, FALSE);
}

void screen_line(struct screen *screen, enum tone tone, const char *format, ...)
{
    end_section(screen);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = fitted(screen, text, UNLIMITED);
    append_toned(screen, tone, line);
    g_string_append_c(screen->output->text, '\n');
}

void screen_heading(struct screen *screen, enum tone tone, const char *title, size_t count)
{
    screen_line(screen, tone, "%s (%zu)", title, count);
}

static void add_row(struct screen *screen, enum row_kind kind, const char *const cells[COLUMNS])
{
    static const size_t longest[ROW_KINDS][COLUMNS] = {
        [ROW_ENTRY] = {UNLIMITED, UNLIMITED, LONGEST_NOTE, UNLIMITED},
        [ROW_PATTERN] = {UNLIMITED, LONGEST_TITLE, LONGEST_EXAMPLE, UNLIMITED},
        [ROW_REMARK] = {UNLIMITED},
    };
    struct screen_row row = {.kind = kind};
    for (size_t column = 0; column < COLUMNS; column++) {
        row.cells[column] = fitted(screen, cells[column], longest[kind][column]);
    }
    (void)ARRAY_PUSH(screen->rows, row);
}

void screen_entry(struct screen *screen, const char *name, const char *state, const char *note,
                  const char *place)
{
    add_row(screen, ROW_ENTRY, (const char *const[]){name, state, note, place});
}

void screen_remark(struct screen *screen, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_row(screen, ROW_REMARK, (const char *const[]){text, "", "", ""});
}

static void add_pattern(struct screen *screen, const struct tally *tally, bool name_test)
{
    g_autofree char *count = g_strdup_printf("%zu", tally->count);
    g_autoptr(GString) example = g_string_new(NULL);
    g_autoptr(GString) place = g_string_new(NULL);
    digest_example(example, tally);
    if (name_test) {
        bool has_case = !g_str_has_prefix(example->str, "expected ");
        g_string_prepend(example, example->len == 0 ? "" : has_case ? " " : ": ");
        g_string_prepend(example, tally->test->name->text);
    }
    g_string_prepend(example, example->len > 0 && tally->count > 1 ? "e.g. " : "");
    digest_place(place, tally->example->file, tally->example->line);
    add_row(screen, ROW_PATTERN,
            (const char *const[]){count, digest_title(tally), example->str, place->str});
}

void screen_patterns(struct screen *screen, struct tallies *tallies, size_t most, bool name_tests)
{
    tallies_sort(tallies);
    size_t count = tallies->list.count;
    size_t shown =
        screen->all || count <= most + 1 ? count : most; /* "1 more" would save no line */
    size_t rest = tallies->total;
    for (size_t index = 0; index < shown; index++) {
        add_pattern(screen, &tallies->list.items[index], name_tests);
        rest -= tallies->list.items[index].count;
    }
    if (shown < count) {
        g_autofree char *number = g_strdup_printf("%zu", rest);
        g_autofree char *title = g_strdup_printf("in %zu more patterns", count - shown);
        add_row(screen, ROW_PATTERN, (const char *const[]){number, title, "", ""});
        screen->left_out = true;
    }
    tallies_release(tallies);
}

void screen_test(struct screen *screen, const struct test *test, const char *name,
                 const char *state, const char *note, struct tallies *tallies, size_t most)
{
    g_autoptr(GString) place = g_string_new(NULL);
    const struct tally *only = tallies->total == 1 ? tallies->list.items : NULL;
    const char *case_name = only ? only->example->case_name->text : "";
    if (only && (*note == '\0' ||
                 (*case_name && g_str_has_prefix(note, case_name) && !strchr(note, ',')))) {
        g_autoptr(GString) example = g_string_new(NULL);
        digest_example(example, only);
        if (*note && g_str_has_prefix(example->str, case_name)) { /* "fp32" becomes "fp32 only" */
            g_string_insert(example, (gssize)strlen(case_name), note + strlen(case_name));
        }
        if (!strstr(example->str, "expected ")) {
            g_string_append_printf(example, "%s%s", example->len ? ": " : "", digest_title(only));
        }
        digest_place(place, only->example->file, only->example->line);
        screen_entry(screen, name, state, example->str, place->str);
        tallies_release(tallies);
        return;
    }
    if (test && tallies->total == 0) {
        digest_place(place, test->file, test->line);
    }
    screen_entry(screen, name, state, note, place->str);
    screen_patterns(screen, tallies, most, false);
}

void screen_list_name(struct screen *screen, GString *list, const char *name, size_t index,
                      size_t total)
{
    if (span_ends(span_of_string(list), " more")) {
        return;
    }
    if (index > 0 && index + 1 < total && list->len + strlen(name) > LONGEST_LIST) {
        g_string_append_printf(list, " and %zu more", total - index);
        screen->left_out = true;
    } else {
        g_string_append_printf(list, "%s%s", index > 0 ? ", " : "", name);
    }
}

void screen_finish(struct screen *screen, enum tone tone, const char *last_line)
{
    if (screen->rows.count > 0 || !span_ends(span_of_string(screen->output->text), "\n\n")) {
        screen_line(screen, TONE_PLAIN, "%s", "");
    }
    if (screen->left_out) {
        screen_line(screen, TONE_FAINT, "Shortened to fit; --all shows everything.");
    }
    screen_line(screen, tone, "%s", last_line);
}

const struct format format_text = {
    "text", "txt text log", {text_write_run, text_write_diff, text_write_history}, false};
