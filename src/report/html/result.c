/* One result of one test. Mismatches share most of their texts, so each text is written once. */
#include "report/html/page.h"

static void put_string_position(struct page_data *data, const struct atom *string)
{
    size_t position = 0;
    if (string && string->length > 0 &&
        !atom_table_get_index(data->string_positions, string, &position)) {
        (void)ARRAY_PUSH(data->strings, string);
        position = data->strings.count;
        atom_table_set_index(data->string_positions, string, position);
    }
    jsonw_integer(&data->json, NULL, (int64_t)position);
}

static void put_cases(struct page_data *data, const struct page_case_list *list)
{
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "title", list->title);
    page_put_flag(data, "gates", list->gates);
    page_put_flag(data, "lost", list->lost);
    jsonw_open(&data->json, "cases", '[');
    ARRAY_EACH(const struct page_case, line, list->cases) {
        jsonw_open(&data->json, NULL, '[');
        jsonw_text(&data->json, NULL, line->name);
        page_put_text(data, NULL, line->old_state);
        jsonw_text(&data->json, NULL, line->state);
        jsonw_close(&data->json, ']');
    }
    jsonw_close(&data->json, ']');
    jsonw_close(&data->json, '}');
}

static void put_mismatches(struct page_data *data, const struct page_result *result)
{
    page_put_number(data, "example", result->example);
    jsonw_open(&data->json, "patterns", '[');
    ARRAY_EACH(const struct atom *const, title, result->patterns) {
        put_string_position(data, *title);
    }
    jsonw_close(&data->json, ']');
    jsonw_open(&data->json, "rows", '[');
    for (size_t index = 0; index < result->mismatches; index++) {
        struct page_mismatch row = page_result_mismatch(data->view, result, index);
        jsonw_open(&data->json, NULL, '[');
        TABLE_EACH(const struct atom *const, cell, row.cells) {
            put_string_position(data, *cell);
        }
        jsonw_close(&data->json, ']');
        page_flush(data);
    }
    jsonw_close(&data->json, ']');
}

void page_put_result(struct page_data *data, const struct page_result *result)
{
    page_put_text(data, "file", result->file);
    page_put_number(data, "line", result->line);
    if (result->excerpt) {
        jsonw_span(&data->json, "excerpt", atom_span(result->excerpt));
        page_put_number(data, "excerptLine", result->excerpt_line);
    }
    page_put_text(data, "rerun", result->rerun);
    if (result->causes.count > 0) {
        page_put_texts(data, "causes", result->causes.items, result->causes.count);
    }
    if (result->case_lists.count > 0) {
        jsonw_open(&data->json, "caseLists", '[');
        ARRAY_EACH(const struct page_case_list, list, result->case_lists) {
            put_cases(data, list);
        }
        jsonw_close(&data->json, ']');
    }
    if (result->mismatches > 0) {
        put_mismatches(data, result);
    }
}
