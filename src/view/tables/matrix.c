/* A matrix has a row for each test, and a set of columns for each of its own. */
#include "view/matrix.h"

#include "view/tables/tables.h"

enum {
    CELLS_PER_DRIVER = 3
};

static void add_driver_columns(const struct view *view, GPtrArray *names)
{
    static const char *const prefixes[CELLS_PER_DRIVER] = {"", "values: ", "cause: "};
    TABLE_EACH(const char *const, prefix, prefixes) {
        ARRAY_EACH(const struct side, side, view->sides) {
            g_ptr_array_add(names, g_strconcat(*prefix, side->name, NULL));
        }
    }
}

/* These are set by position, since a driver may have the name of another column. */
static void set_driver_cells(struct row_maker *row, const struct matrix_row *test)
{
    size_t count = row->view->sides.count;
    struct cell *statuses = row->cells + row->table->columns->len - CELLS_PER_DRIVER * count;
    struct cell *values = statuses + count;
    struct cell *causes = values + count;
    for (size_t column = 0; column < count; column++) {
        const struct matrix_cell *cell = &test->cells[column];
        statuses[column] = cell_of_text(CELL_WORD, cell->status);
        values[column] = cell_of_text(CELL_TEXT, matrix_evidence(row->view, cell, true));
        causes[column] =
            cell_of_text(CELL_TEXT, cell->failure ? cell->failure->cause->title : NULL);
    }
}

static void make_matrix(struct row_maker *row)
{
    const struct view *view = row->view;
    ARRAY_EACH(const struct entry, entry, view->entries) {
        const struct matrix_row *test = entry->row;
        row_put_atom(row, "suite", test->test->execution->suite);
        row_put_text(row, "args", test->args);
        row_put_atom(row, "test", test->test->name);
        row_put_word(row, "spread", spread_name(test->spread));
        if (test->same_cause == SAME_CAUSE_UNKNOWN) {
            row_put_text(row, "same_cause", NULL);
        } else {
            row_put_flag(row, "same_cause", test->same_cause == SAME_CAUSE_YES);
        }
        const char *hint =
            matrix_row_is_common_fault(test) ? "that points at the CTS or at code they share" : "";
        row_put_text(row, "note", view_join(view, matrix_note(view, test), "; ", hint));
        if (row->table->use != FOR_JSON) {
            set_driver_cells(row, test);
        }
        row_end_about(row, entry, NULL);
    }
}

const struct table_plan plan_matrix = {
    .title = "Matrix",
    .make_rows = make_matrix,
    .columns = "suite args test spread same_cause note",
    .add_columns = add_driver_columns,
    .json_columns = "suite args test spread same_cause note",
    .frozen = 3,
};

static void add_letter_columns(const struct view *view, GPtrArray *names)
{
    ARRAY_EACH(const struct side, side, view->sides) {
        g_ptr_array_add(names, g_strdup(side->title));
    }
}

static void make_grid(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        row_put_text(row, "test", entry->row->name);
        for (size_t column = 0; column < row->view->sides.count; column++) {
            row->cells[1 + column] = cell_of_text(CELL_WORD, entry->row->cells[column].status);
        }
        row_end(row);
    }
}

const struct table_plan plan_matrix_grid = {.title = "Matrix",
                                            .make_rows = make_grid,
                                            .columns = "test",
                                            .add_columns = add_letter_columns};

static void make_drivers(struct row_maker *row)
{
    ARRAY_EACH(const struct matrix_column, column, row->view->report.matrix->columns) {
        row_put_text(row, "name", column->name);
        row_put_atom(row, "source", column->run->name);
        row_put_atom(row, "device", column->device->length > 0 ? column->device : NULL);
        row_put_statuses(row, column->totals.by_status);
        row_put_count(row, "mismatches", column->totals.mismatches);
        row_end(row);
    }
}

const struct table_plan plan_matrix_columns = {
    .title = "Drivers",
    .make_rows = make_drivers,
    .columns = "name source device pass fail crash skip mismatches"};
