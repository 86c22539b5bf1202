/* The data that every page has, and the pieces that its entries share. */
#include "report/html/page.h"

/* In JSON a `<` occurs only inside strings, where its escape means the same. */
void page_flush(struct page_data *data)
{
    struct span rest = span_of_string(data->json.out);
    struct span before;
    while (span_split(rest, "<", &before, &rest)) {
        span_append(data->output->text, before);
        g_string_append(data->output->text, "\\u003c");
    }
    span_append(data->output->text, before);
    string_clear(data->json.out);
    output_spill(data->output);
}

void page_put_text(struct page_data *data, const char *key, const char *text)
{
    if (*text) {
        jsonw_text(&data->json, key, text);
    }
}

void page_put_flag(struct page_data *data, const char *key, bool flag)
{
    if (flag) {
        jsonw_bool(&data->json, key, true);
    }
}

void page_put_number(struct page_data *data, const char *key, uint64_t number)
{
    if (number > 0) {
        jsonw_integer(&data->json, key, (int64_t)number);
    }
}

void page_put_facts(struct page_data *data, const char *key, const struct fact *facts, size_t count)
{
    if (count == 0) {
        return;
    }
    jsonw_open(&data->json, key, '{');
    for (size_t index = 0; index < count; index++) {
        jsonw_key(&data->json, span_of(facts[index].label));
        jsonw_text(&data->json, NULL, facts[index].value);
    }
    jsonw_close(&data->json, '}');
}

void page_put_entry_list(struct page_data *data, const char *key, const struct entry_list *list)
{
    jsonw_open(&data->json, key, '[');
    ARRAY_EACH(const struct entry *const, entry, *list) {
        jsonw_integer(&data->json, NULL, *entry - data->view->entries.items);
    }
    jsonw_close(&data->json, ']');
}

void page_open_entry(struct page_data *data, const struct entry *entry)
{
    struct page_label label = page_label_of(data->view, entry);
    page_flush(data);
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "suite", label.suite);
    jsonw_text(&data->json, "name", label.name);
    page_put_text(data, "note", label.note);
}

void page_put_texts(struct page_data *data, const char *key, const char *const *texts, size_t count)
{
    jsonw_open(&data->json, key, '[');
    for (size_t index = 0; index < count; index++) {
        jsonw_text(&data->json, NULL, texts[index]);
    }
    jsonw_close(&data->json, ']');
}

static void put_heading(struct page_data *data)
{
    const struct view *view = data->view;
    g_autoptr(GPtrArray) warnings = view_other_warnings(view);
    page_put_texts(data, "warnings", (const char *const *)warnings->pdata, warnings->len);
    jsonw_open(&data->json, "sides", '[');
    ARRAY_EACH(const struct side, side, view->sides) {
        jsonw_open(&data->json, NULL, '{');
        jsonw_text(&data->json, "title", side->title);
        jsonw_text(&data->json, "name", side->name);
        jsonw_text(&data->json, "summary", side->summary);
        page_put_facts(data, "facts", side->facts.items, side->facts.count);
        jsonw_close(&data->json, '}');
    }
    jsonw_close(&data->json, ']');
}

static void put_columns(struct page_data *data)
{
    jsonw_open(&data->json, "columns", '[');
    for (enum mismatch_column column = COLUMN_CHANGE; column < MISMATCH_COLUMN_COUNT; column++) {
        jsonw_text(&data->json, NULL, mismatch_column_name(column));
    }
    jsonw_close(&data->json, ']');
}

static void put_sections(struct page_data *data)
{
    jsonw_open(&data->json, "sections", '[');
    ARRAY_EACH(const struct section, section, data->view->sections) {
        jsonw_open(&data->json, NULL, '{');
        jsonw_text(&data->json, "key", section->key);
        jsonw_text(&data->json, "title", section->title);
        jsonw_text(&data->json, "tone", tone_name(section->tone));
        jsonw_bool(&data->json, "open", section->weight < WEIGHT_REST);
        page_put_entry_list(data, "members", &section->entries);
        jsonw_close(&data->json, '}');
    }
    jsonw_close(&data->json, ']');
}

static void put_strings(struct page_data *data)
{
    jsonw_open(&data->json, "strings", '[');
    jsonw_text(&data->json, NULL, "");
    ARRAY_EACH(const struct atom *const, string, data->strings) {
        jsonw_span(&data->json, NULL, atom_span(*string));
        page_flush(data);
    }
    jsonw_close(&data->json, ']');
}

static void put_subject(struct page_data *data)
{
    enum report_subject subject = data->view->subject;
    if (subject == SUBJECT_HISTORY) {
        jsonw_text(&data->json, "kind", "history");
        page_put_history(data);
    } else if (subject == SUBJECT_MATRIX) {
        jsonw_text(&data->json, "kind", "matrix");
        page_put_matrix(data);
    } else {
        jsonw_text(&data->json, "kind", subject == SUBJECT_DIFF ? "diff" : "run");
        page_put_tests(data);
    }
}

void page_write_data(const struct view *view, struct output *output)
{
    g_autoptr(GString) json = g_string_new(NULL);
    struct page_data data = {.view = view,
                             .output = output,
                             .json = jsonw_make(json),
                             .string_positions = atom_table_new()};
    jsonw_open(&data.json, NULL, '{');
    put_heading(&data);
    put_columns(&data);
    put_sections(&data);
    put_subject(&data);
    put_strings(&data);
    jsonw_close(&data.json, '}');
    page_flush(&data);

    jsonw_release(&data.json);
    ARRAY_RELEASE(data.strings);
    g_hash_table_unref(data.string_positions);
}
