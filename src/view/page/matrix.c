/* The cells of a matrix's row. */
#include "view/page/page.h"
#include "view/words.h"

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

static void add_failure(struct page_cell *shown, const struct view *view, const struct run *run,
                        const struct matrix_cell *cell)
{
    g_autoptr(GString) note = g_string_new(NULL);
    struct entry entry = {.test = cell->test, .now = cell->test};
    shown->fails = true;
    ARRAY_EACH(const struct symptom, symptom, cell->failure->symptoms) {
        if (symptom->cause->explained) {
            words_separate(note, 0, "; ");
            g_string_append(note, symptom->cause->title);
        }
    }
    shown->note = note->len > 0 ? view_take_text(view, note) : cell->test->message->text;
    shown->result = page_result_make(view, run, &entry, cell->failure);
}

struct page_cells page_cells_make(const struct view *view, const struct entry *entry)
{
    struct page_cells cells = {g_new(struct page_cell, view->sides.count), view->sides.count};
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    for (size_t column = 0; column < cells.count; column++) {
        const struct matrix_cell *cell = &entry->row->cells[column];
        struct page_cell *shown = &cells.items[column];
        *shown = (struct page_cell){.status = comparison_status(cell->status), .note = ""};
        if (!cell->failure) {
            continue;
        }
        add_failure(shown, view, view->sides.items[column].run, cell);
        if (entry->row->same_cause == SAME_CAUSE_NO) {
            shown->cause_number = number_of_cause(cell->failure, distinct);
        }
    }
    return cells;
}

void page_cells_release(struct page_cells *cells)
{
    ARRAY_EACH(struct page_cell, cell, *cells) {
        page_result_release(&cell->result);
    }
    g_free(cells->items);
}
