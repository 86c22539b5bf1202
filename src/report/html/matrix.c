/* The entries of a matrix, with a cell for each column. */
#include "report/html/page.h"

static void put_cell(struct page_data *data, const struct page_cell *cell)
{
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "status", cell->status);
    page_put_text(data, "note", cell->note);
    page_put_number(data, "causeNumber", cell->cause_number);
    if (cell->fails) {
        page_put_result(data, &cell->result);
    }
    jsonw_close(&data->json, '}');
}

static void put_row(struct page_data *data, const struct entry *entry)
{
    struct page_cells cells = page_cells_make(data->view, entry);
    page_open_entry(data, entry);
    jsonw_open(&data->json, "cells", '[');
    ARRAY_EACH(const struct page_cell, cell, cells) {
        put_cell(data, cell);
    }
    jsonw_close(&data->json, ']');
    jsonw_close(&data->json, '}');
    page_cells_release(&cells);
}

void page_put_matrix(struct page_data *data)
{
    jsonw_open(&data->json, "entries", '[');
    ARRAY_EACH(const struct entry, entry, data->view->entries) {
        put_row(data, entry);
    }
    jsonw_close(&data->json, ']');
}
