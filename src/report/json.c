/* One JSON object, with a member, or an item of a list, on each line. */
#include "report/report.h"
#include "report/writeup.h"
#include "view/document.h"

struct json_report {
    const struct view *view;
    struct output *output;
    struct json_writer json;
    const struct document_member *member; /* the one being written */
    const char **keys;                    /* of its table's cells; NULL for one to leave out */
};

static struct json_writer *new_line(struct json_report *writer, const char *comma_and_indent)
{
    output_spill(writer->output);
    span_append(writer->output->text,
                span_drop(span_of(comma_and_indent), !writer->json.needs_comma));
    writer->json.needs_comma = false;
    return &writer->json;
}

static void write_cell(struct json_writer *json, const char *key, const struct cell *cell)
{
    if (cell->atom) {
        jsonw_atom(json, key, cell->atom);
    } else if (cell->type == CELL_NULL) {
        jsonw_text(json, key, NULL);
    } else if (cell->type == CELL_COUNT || cell->type == CELL_LINE) {
        jsonw_integer(json, key, span_to_integer(cell->text));
    } else if (cell->type == CELL_NUMBER || cell->type == CELL_SHARE) {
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

static void write_as_object(void *state, const struct row *row)
{
    struct json_report *writer = state;
    struct json_writer *json = new_line(writer, ",\n  ");
    jsonw_open(json, NULL, '{');
    for (size_t index = 0; index < row->count; index++) {
        if (writer->keys[index]) {
            write_cell(json, writer->keys[index], &row->cells[index]);
        }
    }
    if (writer->member->add_members) {
        writer->member->add_members(json, writer->view, &row->topic);
    }
    jsonw_close(json, '}');
}

static void write_as_value(void *state, const struct row *row)
{
    write_cell(new_line(state, ",\n  "), NULL, row->cells);
}

static void write_list(struct json_report *writer)
{
    const struct document_member *member = writer->member;
    g_auto(owned_table) table = table_of_plan(writer->view, member->plan, FOR_JSON);
    writer->keys = g_new(const char *, table.columns->len);
    for (guint index = 0; index < table.columns->len; index++) {
        const char *name = table.columns->pdata[index];
        bool is_replaced = member->replaced && span_is_one_of(span_of(name), member->replaced);
        writer->keys[index] = is_replaced ? NULL : name;
    }
    jsonw_open(&writer->json, member->key, '[');
    table_walk(&table, member->bare_values ? write_as_value : write_as_object, writer);
    g_string_append(writer->output->text, writer->json.needs_comma ? "\n " : "");
    jsonw_close(&writer->json, ']');
    g_free((gpointer)writer->keys);
}

static bool write_json(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    struct document document = document_of(view);
    struct json_report writer = {.view = view, .output = output, .json = jsonw_make(output->text)};
    jsonw_open(&writer.json, NULL, '{');
    jsonw_text(&writer.json, "format", document.format);
    jsonw_integer(&writer.json, "version", DOCUMENT_VERSION);
    for (writer.member = document.members; writer.member->key; writer.member++) {
        struct json_writer *json = new_line(&writer, ",\n ");
        if (writer.member->plan) {
            write_list(&writer);
        } else {
            writer.member->write(json, writer.member->key, view);
        }
    }
    g_string_append(output->text, "}\n");
    jsonw_release(&writer.json);
    return true;
}

const struct format format_json = {
    "json",
    "json",
    {write_json, write_json, write_json, write_json, write_json, writeup_as_json},
    false};
