/* The data that every page has, and the pieces that its entries share. */
#include "report/html/page.h"
#include "view/notes.h"
#include "view/rerun.h"

/* These columns of a mismatch are the same throughout its test, which says them once. */
#define TEST_COLUMNS "suite args test device cause cause_title"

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

void page_put_scratch(struct page_data *data, const char *key)
{
    if (data->scratch->len > 0) {
        jsonw_span(&data->json, key, span_of_string(data->scratch));
    }
    string_clear(data->scratch);
}

size_t page_string_position(struct page_data *data, const struct atom *string)
{
    size_t position = 0;
    if (!atom_table_get_index(data->string_positions, string, &position)) {
        position = data->strings.count;
        atom_table_set_index(data->string_positions, string, position);
        (void)ARRAY_PUSH(data->strings, string);
    }
    return position;
}

static const struct atom *record_cell(struct page_data *data, const struct row *row, size_t column)
{
    const char *name = data->records.columns->pdata[column];
    struct record record = row->topic.record;
    if (strcmp(name, "details") == 0) {
        return record.mismatch->details; /* one on each line, so that the page can part them */
    }
    if (strcmp(name, "file") == 0) {
        view_append_place(data->scratch, data->view, record.run, record.mismatch->file, 0);
        const struct atom *file = pool_intern(data->pool, span_of_string(data->scratch));
        string_clear(data->scratch);
        return file;
    }
    const struct cell *cell = &row->cells[column];
    return cell->atom ? cell->atom : pool_intern(data->pool, cell->text);
}

void page_take_record(void *state, const struct row *row)
{
    struct page_data *data = state;
    jsonw_open(&data->json, NULL, '[');
    ARRAY_EACH(const size_t, column, data->record_columns) {
        size_t position = page_string_position(data, record_cell(data, row, *column));
        jsonw_integer(&data->json, NULL, (int64_t)position);
    }
    jsonw_close(&data->json, ']');
    page_flush(data);
}

void page_open_entry(struct page_data *data, const struct entry *entry)
{
    page_flush(data);
    jsonw_open(&data->json, NULL, '{');
    entry_append_name(data->scratch, entry);
    const struct atom *test = entry->timeline ? entry->timeline->test : entry->test->name;
    jsonw_span(&data->json, "suite",
               span_take(span_of_string(data->scratch), data->scratch->len - test->length - 1));
    page_put_scratch(data, "name");
    entry_append_note(data->scratch, data->view, entry);
    page_put_scratch(data, "note");
}

void page_put_source(struct page_data *data, const struct run *run, const struct entry *entry)
{
    const struct test *test = entry->now;
    if (test) {
        view_append_place(data->scratch, data->view, run, test->file, 0);
        page_put_scratch(data, "file");
        jsonw_integer(&data->json, "line", (int64_t)test->line);
    }
    if (test && test->excerpt->length > 0) {
        jsonw_span(&data->json, "excerpt", atom_span(test->excerpt));
        jsonw_integer(&data->json, "excerptLine", (int64_t)test->excerpt_line);
    }
    g_autofree char *command = rerun_of_entry(entry);
    if (command) {
        jsonw_text(&data->json, "rerun", command);
    }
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
    jsonw_text(&data->json, "scope", view->scope);
    page_put_texts(data, "notices", view->notices.items, view->notices.count);
    page_put_texts(data, "warnings", view->warnings.items, view->warnings.count);
    jsonw_open(&data->json, "sides", '[');
    ARRAY_EACH(const struct side, side, view->sides) {
        jsonw_open(&data->json, NULL, '{');
        jsonw_text(&data->json, "title", side->title);
        jsonw_text(&data->json, "name", side->name);
        jsonw_text(&data->json, "summary", side->summary);
        jsonw_open(&data->json, "facts", '{');
        ARRAY_EACH(const struct fact, fact, side->facts) {
            jsonw_key(&data->json, span_of(fact->label));
            jsonw_text(&data->json, NULL, fact->value);
        }
        jsonw_close(&data->json, '}');
        jsonw_close(&data->json, '}');
    }
    jsonw_close(&data->json, ']');
}

static void put_columns(struct page_data *data)
{
    jsonw_open(&data->json, "columns", '[');
    for (size_t column = 0; column < data->records.columns->len; column++) {
        const char *name = data->records.columns->pdata[column];
        if (!span_is_one_of(span_of(name), TEST_COLUMNS)) {
            (void)ARRAY_PUSH(data->record_columns, column);
            jsonw_text(&data->json, NULL, name);
        }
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
        jsonw_open(&data->json, "members", '[');
        ARRAY_EACH(const struct entry *const, entry, section->entries) {
            jsonw_integer(&data->json, NULL, *entry - data->view->entries.items);
        }
        jsonw_close(&data->json, ']');
        jsonw_close(&data->json, '}');
    }
    jsonw_close(&data->json, ']');
}

static void put_strings(struct page_data *data)
{
    jsonw_open(&data->json, "strings", '[');
    ARRAY_EACH(const struct atom *const, string, data->strings) {
        jsonw_span(&data->json, NULL, atom_span(*string));
        page_flush(data);
    }
    jsonw_close(&data->json, ']');
}

void page_write_data(const struct view *view, struct output *output)
{
    static const struct {
        const char *name;
        void (*put)(struct page_data *data);
    } kinds[SUBJECT_COUNT] = {[SUBJECT_RUN] = {"run", page_put_tests},
                              [SUBJECT_DIFF] = {"diff", page_put_tests},
                              [SUBJECT_HISTORY] = {"history", page_put_history},
                              [SUBJECT_MATRIX] = {"matrix", page_put_matrix}};
    g_autoptr(GString) json = g_string_new(NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    struct page_data data = {.view = view,
                             .output = output,
                             .json = jsonw_make(json),
                             .scratch = scratch,
                             .records = table_of_records(view),
                             .pool = pool_new(),
                             .string_positions = atom_table_new()};
    jsonw_open(&data.json, NULL, '{');
    jsonw_text(&data.json, "kind", kinds[view->subject].name);
    put_heading(&data);
    put_columns(&data);
    put_sections(&data);
    kinds[view->subject].put(&data);
    put_strings(&data);
    jsonw_close(&data.json, '}');
    page_flush(&data);

    jsonw_release(&data.json);
    table_release(&data.records);
    ARRAY_RELEASE(data.record_columns);
    ARRAY_RELEASE(data.strings);
    g_hash_table_unref(data.string_positions);
    pool_free(data.pool);
}
