/* The entries of a matrix, with a cell for each column. */
#include "view/matrix.h"

#include "report/html/page.h"

enum {
    MOST_CELL_RECORDS = 20 /* so that the page does not grow as the sum of all its runs */
};

static void put_record(struct page_data *data, const struct entry *entry, const struct run *run,
                       const struct mismatch *mismatch)
{
    struct topic topic = {.entry = entry, .record = {mismatch, run, NULL}};
    table_take(&data->records, topic, page_take_record, data);
}

/* The example, then the first of the others. */
static void put_records(struct page_data *data, const struct entry *entry, const struct run *run,
                        const struct mismatch *example)
{
    size_t count = 1;
    jsonw_open(&data->json, "rows", '[');
    put_record(data, entry, run, example);
    for (size_t index = 0; index < entry->now->mismatches.count && count < MOST_CELL_RECORDS;
         index++) {
        if (&entry->now->mismatches.items[index] != example) {
            put_record(data, entry, run, &entry->now->mismatches.items[index]);
            count++;
        }
    }
    jsonw_close(&data->json, ']');
    jsonw_integer(&data->json, "omitted", (int64_t)(entry->now->mismatches.count - count));
}

static gboolean agree(gconstpointer a, gconstpointer b)
{
    return causes_agree(a, b);
}

/* `distinct` has a failure for each cause that the row has shown so far. */
static void put_cause(struct page_data *data, const struct failure *failure, GPtrArray *distinct)
{
    guint index = distinct->len;
    if (!g_ptr_array_find_with_equal_func(distinct, failure, agree, &index)) {
        g_ptr_array_add(distinct, (gpointer)failure);
    }
    jsonw_integer(&data->json, "causeNumber", (int64_t)index + 1);
    jsonw_text(&data->json, "cause", failure->cause->id);
    jsonw_text(&data->json, "note", failure->cause->title);
}

static void put_failure(struct page_data *data, const struct matrix_cell *cell,
                        const struct run *run, GPtrArray *distinct)
{
    struct entry entry = {.test = cell->test, .now = cell->test};
    if (cell->failure->cause->explained) {
        put_cause(data, cell->failure, distinct);
    } else {
        jsonw_atom(&data->json, "note", cell->test->message);
    }
    page_put_source(data, run, &entry);
    if (matrix_cell_example(cell)) {
        put_records(data, &entry, run, matrix_cell_example(cell));
    }
}

static void put_row(struct page_data *data, const struct entry *entry)
{
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    page_open_entry(data, entry);
    jsonw_open(&data->json, "cells", '[');
    for (size_t column = 0; column < data->view->sides.count; column++) {
        const struct matrix_cell *cell = &entry->row->cells[column];
        jsonw_open(&data->json, NULL, '{');
        jsonw_text(&data->json, "status", comparison_status(cell->status));
        if (cell->failure) {
            put_failure(data, cell, data->view->sides.items[column].run, distinct);
        }
        jsonw_close(&data->json, '}');
    }
    jsonw_close(&data->json, ']');
    jsonw_close(&data->json, '}');
}

void page_put_matrix(struct page_data *data)
{
    jsonw_open(&data->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, data->view->entries) {
        put_row(data, entry);
    }
    jsonw_close(&data->json, ']');
}
