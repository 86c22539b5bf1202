#include "report/json/document.h"

static struct json_writer *new_line(struct document *document, const char *indented)
{
    output_spill(document->output);
    span_append(document->output->text, span_drop(span_of(indented), !document->json.needs_comma));
    document->json.needs_comma = false;
    return &document->json;
}

struct json_writer *doc_member(struct document *document)
{
    return new_line(document, ",\n ");
}

struct json_writer *doc_item(struct document *document)
{
    return new_line(document, ",\n  ");
}

void doc_begin_list(struct document *document, const char *key)
{
    jsonw_open(doc_member(document), key, '[');
}

void doc_end_list(struct document *document)
{
    g_string_append(document->output->text, document->json.needs_comma ? "\n " : "");
    jsonw_close(&document->json, ']');
}

void doc_texts(struct document *document, const char *key, const char *const *texts, size_t count)
{
    doc_begin_list(document, key);
    for (size_t index = 0; index < count; index++) {
        jsonw_text(doc_item(document), NULL, texts[index]);
    }
    doc_end_list(document);
}

static void write_cell(struct json_writer *json, const char *key, const struct cell *cell)
{
    if (cell->atom) {
        jsonw_atom(json, key, cell->atom);
    } else if (cell->type == CELL_NULL) {
        jsonw_text(json, key, NULL);
    } else if (cell->type == CELL_COUNT || cell->type == CELL_LINE) {
        jsonw_integer(json, key, span_to_integer(cell->text));
    } else if (cell->type == CELL_NUMBER) {
        jsonw_real(json, key, cell_number(cell));
    } else if (cell->type == CELL_FLAG) {
        jsonw_bool(json, key, span_is(cell->text, "true"));
    } else if (cell->type == CELL_LIST) {
        jsonw_open(json, key, '[');
        for (const char *item = cell->text.data; item < span_end(cell->text);
             item += strlen(item) + 1) {
            jsonw_text(json, NULL, item);
        }
        jsonw_close(json, ']');
    } else {
        jsonw_span(json, key, cell->text);
    }
}

struct rows {
    struct document *document;
    row_extender *extend;
    const char **keys; /* NULL where a column is taken */
};

static void write_row(void *state, const struct row *row)
{
    const struct rows *rows = state;
    struct json_writer *json = doc_item(rows->document);
    jsonw_open(json, NULL, '{');
    for (size_t index = 0; index < row->count; index++) {
        if (rows->keys[index]) {
            write_cell(json, rows->keys[index], &row->cells[index]);
        }
    }
    if (rows->extend) {
        rows->extend(rows->document, &row->topic);
    }
    jsonw_close(json, '}');
}

void doc_table(struct document *document, const char *key, enum report_table which,
               row_extender *extend, const char *taken)
{
    g_auto(owned_table) table = table_make(document->view, which, SHAPE_NESTED);
    g_autofree const char **keys = g_new(const char *, table.columns->len);
    for (guint index = 0; index < table.columns->len; index++) {
        const char *name = table.columns->pdata[index];
        keys[index] = span_is_one_of(span_of(name), taken) ? NULL : name;
    }
    doc_begin_list(document, key);
    table_walk(&table, write_row, &(struct rows){document, extend, keys});
    doc_end_list(document);
}
