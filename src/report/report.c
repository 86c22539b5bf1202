#include "report/report.h"

#include "base/error.h"
#include "base/printable.h"

static const struct format *const formats[] = {
    &format_text,     &format_list, &format_csv,  &format_json,    &format_junit,
    &format_markdown, &format_html, &format_xlsx, &format_khronos,
};

static bool can_show(const struct format *format, enum report_subject subject)
{
    return subject == SUBJECT_WRITEUP ? format->write_writeup != NULL
                                      : (format->subjects & SUBJECT_BIT(subject)) != 0;
}

static bool is_wanted(const struct format *format, const char *name, const char *path)
{
    if (name || !path) {
        return g_ascii_strcasecmp(name ? name : format_text.name, format->name) == 0;
    }
    struct span file = span_basename(span_of(path));
    size_t dot = span_find_last(file, ".");
    return dot == SPAN_NOT_FOUND ? format == &format_text
                                 : span_is_one_of(span_drop(file, dot + 1), format->endings);
}

const struct format *format_find(const char *name, const char *path, enum report_subject subject,
                                 GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    TABLE_EACH(const struct format *const, format, formats) {
        if (!can_show(*format, subject)) {
            continue;
        }
        if (is_wanted(*format, name, path)) {
            return *format;
        }
        g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", (*format)->name);
    }
    if (name) {
        error_set(error, ERROR_USAGE, "'%s' is not a format of this command; choose from %s", name,
                  choices->str);
    } else {
        error_set(error, ERROR_USAGE,
                  "%s: its ending names no format of this command; give --format with one of %s",
                  path, choices->str);
    }
    return NULL;
}

char *format_choices(enum report_subject subject)
{
    GString *choices = g_string_new("text (default)");
    size_t last = 0;
    TABLE_EACH(const struct format *const, format, formats) {
        if (can_show(*format, subject) && *format != &format_text) {
            last = choices->len;
            g_string_append_printf(choices, ", %s", (*format)->name);
        }
    }
    g_string_insert(g_string_erase(choices, (gssize)last, 1), (gssize)last, " or");
    return g_string_free(choices, FALSE);
}

bool report_table_parse(const char *name, enum report_table *table, GError **error)
{
    static const char *const names[] = {[TABLE_MISMATCHES] = "mismatches",
                                        [TABLE_TESTS] = "tests",
                                        [TABLE_PATTERNS] = "patterns",
                                        [TABLE_CAUSES] = "causes",
                                        [TABLE_PRECISION] = "precision"};
    TABLE_EACH(const char *const, known, names) {
        if (g_ascii_strcasecmp(name, *known) == 0) {
            *table = (enum report_table)(known - names);
            return true;
        }
    }
    return FAIL(error, ERROR_USAGE,
                "unknown table '%s'; choose from mismatches, tests, patterns, causes, precision",
                name);
}

bool report_write(const struct report *report, const struct format *format, FILE *file,
                  const char *name, GError **error)
{
    struct output output = output_make(file, name);
    if (report->writeup) {
        format->write_writeup(report, output.text);
        return output_finish(&output, error);
    }
    g_autoptr(owned_view) view = view_new(report);
    bool written = format->write(view, &output, error);
    return output_finish(&output, error) && written;
}

void report_append_markup(GString *out, const char *text, size_t most)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    printable_append(printable, span_of(text), most);
    g_autofree char *escaped = g_markup_escape_text(printable->str, -1);
    g_string_append(out, escaped);
}
