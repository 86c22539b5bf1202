/* RFC 4180, through libcsv. */
#include "report/report.h"
#include "view/table.h"

#include <csv.h>

enum {
    CACHE_SLOTS = 8192
};

/* Rows repeat the same few atoms, and quoting is most of the work. */
struct cached {
    const struct atom *atom;
    struct span text; /* of `quoted` */
    GString *quoted;
};

struct csv_report {
    struct output *output;
    struct cached *cache;
    GString *scratch;
};

static bool would_run_as_formula(struct span text)
{
    if (span_at(text, 0) == '\t' || span_at(text, 0) == '\r') {
        return true;
    }
    while (g_ascii_isspace(span_at(text, 0))) {
        text = span_drop(text, 1);
    }
    char first = span_at(text, 0);
    if (first != '+' && first != '-') {
        return first == '=' || first == '@';
    }
    /* -1.5e-3 and -0x1p+3 are numbers; -inf would be looked up as a name. */
    g_autofree char *copy = span_dup(text);
    char *end = NULL;
    (void)g_ascii_strtod(copy, &end);
    return *end != '\0' || !(is_digit(copy[1]) || copy[1] == '.');
}

static void append_quoted(GString *out, struct span text)
{
    g_autofree char *guarded =
        would_run_as_formula(text) ? g_strdup_printf("'%.*s", SPAN_ARGS(text)) : NULL;
    text = guarded ? span_of(guarded) : text;
    size_t start = out->len;
    size_t most = text.length * 2 + 2;
    g_string_set_size(out, start + most);
    g_string_truncate(out, start + csv_write(out->str + start, most, text.data, text.length));
}

static struct span quoted_atom(struct csv_report *writer, const struct atom *atom)
{
    struct cached *cached = &writer->cache[atom->hash % CACHE_SLOTS];
    /* A pattern and its cause often have the same title, as atoms of two pools. */
    if (!cached->atom || !atom_same(cached->atom, atom)) {
        cached->atom = atom;
        cached->quoted = cached->quoted ? string_clear(cached->quoted) : g_string_new(NULL);
        append_quoted(cached->quoted, atom_span(atom));
        cached->text = span_of_string(cached->quoted);
    }
    return cached->text;
}

/* libcsv quotes everything; statuses and numbers read better bare. */
static struct span written_form(struct csv_report *writer, const struct cell *cell)
{
    if (cell->atom) {
        return quoted_atom(writer, cell->atom);
    }
    if ((cell->type != CELL_TEXT && cell->type != CELL_LINK) || span_is_word(cell->text)) {
        return cell->text;
    }
    append_quoted(string_clear(writer->scratch), cell->text);
    return span_of_string(writer->scratch);
}

/* Room is made once for the whole row, which is quicker than appending each cell. */
static void write_row(void *state, const struct row *row)
{
    struct csv_report *writer = state;
    GString *out = writer->output->text;
    const struct cell *end = row->cells + row->count;
    size_t start = out->len;
    size_t most = strlen("\n");
    for (const struct cell *cell = row->cells; cell < end; cell++) {
        most += cell->text.length * 2 + strlen("\"'\",");
    }
    char *at = g_string_set_size(out, start + most)->str + start;
    for (const struct cell *cell = row->cells; cell < end; cell++) {
        if (cell->text.length > 0) {
            struct span text = written_form(writer, cell);
            at = mempcpy(at, text.data, text.length);
        }
        *at++ = cell + 1 < end ? ',' : '\r';
    }
    *at++ = '\n';
    g_string_truncate(out, (size_t)(at - out->str));
    output_spill(writer->output);
}

static bool write_table(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    g_auto(owned_table) table = table_make(view, view->report.table, FOR_CSV);
    for (guint index = 0; index < table.columns->len; index++) {
        struct span name = span_of(table.columns->pdata[index]);
        if (span_is_word(name)) {
            span_append(output->text, name);
        } else {
            append_quoted(output->text, name);
        }
        g_string_append(output->text, index + 1 < table.columns->len ? "," : "\r\n");
    }
    g_autoptr(GString) scratch = g_string_new(NULL);
    struct csv_report writer = {output, g_new0(struct cached, CACHE_SLOTS), scratch};
    table_walk(&table, write_row, &writer);
    for (size_t slot = 0; slot < CACHE_SLOTS; slot++) {
        if (writer.cache[slot].quoted) {
            g_string_free(writer.cache[slot].quoted, TRUE);
        }
    }
    g_free(writer.cache);
    return true;
}

const struct format format_csv = {"csv", "csv", ALL_VIEWS, .write = write_table};
