/* The cells of a matrix's row. */
#include "view/matrix.h"

#include "view/page/writer.h"

static gboolean agree(gconstpointer a, gconstpointer b)
{
    return causes_agree(a, b);
}

/* `distinct` has a failure for each cause that the row has shown so far. */
static size_t number_of_cause(const struct failure *failure, GPtrArray *distinct)
{
    if (!failure->cause->explained) {
        return 0;
    }
    guint index = distinct->len;
    if (!g_ptr_array_find_with_equal_func(distinct, failure, agree, &index)) {
        g_ptr_array_add(distinct, (gpointer)failure);
    }
    return (size_t)index + 1;
}

void page_put_cells(struct page_writer *page, const struct entry *entry)
{
    const struct view *view = page->view;
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    jsonw_open(page->json, "cells", '[');
    for (size_t column = 0; column < view->sides.count; column++) {
        const struct matrix_cell *cell = &entry->row->cells[column];
        jsonw_open(page->json, NULL, '{');
        jsonw_text(page->json, "status", comparison_status(cell->status));
        if (cell->failure) {
            const char *causes = matrix_cause_titles(view, cell->failure);
            page_put_text(page, "note", *causes ? causes : cell->test->message->text);
            if (entry->row->same_cause == SAME_CAUSE_NO) {
                page_put_number(page, "causeNumber", number_of_cause(cell->failure, distinct));
            }
            struct entry result = {.test = cell->test,
                                   .now = cell->test,
                                   .run = view->sides.items[column].run,
                                   .failure = cell->failure};
            page_put_result(page, &result);
        }
        jsonw_close(page->json, '}');
    }
    jsonw_close(page->json, ']');
}
