/* A matrix has a row for each test, and a set of columns for each of its own. */
#include "view/matrix.h"

#include "view/tables/tables.h"

static void fill_key(struct row_maker *row)
{
    const struct matrix_row *test = row->topic.entry->row;
    row_add_atom(row, test->test->execution->suite);
    row_add_text(row, CELL_TEXT, test->args);
    row_add_atom(row, test->test->name);
    row_add_text(row, CELL_WORD, spread_name(test->spread));
    if (test->same_cause == SAME_CAUSE_UNKNOWN) {
        row_add_atom(row, NULL);
    } else {
        row_add_flag(row, test->same_cause == SAME_CAUSE_YES);
    }
}
static const struct column_group key = {"suite args test spread same_cause", FOR_ALL, fill_key,
                                        NULL};

static void fill_name(struct row_maker *row)
{
    row_add_text(row, CELL_TEXT, row->topic.entry->row->name);
}
static const struct column_group name = {"test", FOR_CSV_AND_SHEET, fill_name, NULL};

static void fill_note(struct row_maker *row)
{
    const struct matrix_row *test = row->topic.entry->row;
    GString *note = row_scratch(row);
    g_string_append(note, matrix_note(row->view, test));
    g_string_append(note, matrix_row_is_common_fault(test)
                              ? "; that points at the CTS or at code they share"
                              : "");
    row_add_scratch(row, CELL_TEXT);
}
static const struct column_group note = {"note", FOR_ALL, fill_note, NULL};

static void name_by_letter(const struct view *view, GPtrArray *names)
{
    ARRAY_EACH(const struct side, side, view->sides) {
        g_ptr_array_add(names, g_strdup(side->title));
    }
}

static void name_statuses(const struct view *view, GPtrArray *names)
{
    ARRAY_EACH(const struct side, side, view->sides) {
        g_ptr_array_add(names, g_strdup(side->name));
    }
}

static void fill_statuses(struct row_maker *row)
{
    for (size_t column = 0; column < row->view->sides.count; column++) {
        row_add_text(row, CELL_WORD, row->topic.entry->row->cells[column].status);
    }
}
static const struct column_group statuses = {NULL, FOR_CSV_AND_SHEET, fill_statuses, name_statuses};
static const struct column_group lettered = {NULL, FOR_CSV_AND_SHEET, fill_statuses,
                                             name_by_letter};

static void name_values(const struct view *view, GPtrArray *names)
{
    ARRAY_EACH(const struct side, side, view->sides) {
        g_ptr_array_add(names, g_strconcat("values: ", side->name, NULL));
    }
    ARRAY_EACH(const struct side, side, view->sides) {
        g_ptr_array_add(names, g_strconcat("cause: ", side->name, NULL));
    }
}

static void fill_values(struct row_maker *row)
{
    const struct matrix_cell *cells = row->topic.entry->row->cells;
    for (size_t column = 0; column < row->view->sides.count; column++) {
        row_add_text(row, CELL_TEXT, matrix_evidence(row->view, &cells[column], true));
    }
    for (size_t column = 0; column < row->view->sides.count; column++) {
        row_add_text(row, CELL_TEXT,
                     cells[column].failure ? cells[column].failure->cause->title : NULL);
    }
}
static const struct column_group values = {NULL, FOR_CSV_AND_SHEET, fill_values, name_values};

const struct table_plan plan_matrix = {"Matrix", walk_entries, {&key, &note, &statuses, &values}};
const struct table_plan plan_matrix_grid = {"Matrix", walk_entries, {&name, &lettered}};

static void fill_column(struct row_maker *row)
{
    const struct matrix_column *column = row->topic.other;
    row_add_text(row, CELL_TEXT, column->name);
    row_add_atom(row, column->run->name);
    row_add_atom(row, column->device->length > 0 ? column->device : NULL);
    row_add_statuses(row, column->totals.by_status);
    row_add_count(row, column->totals.mismatches);
}
static const struct column_group totals = {"name source device pass fail crash skip mismatches",
                                           FOR_ALL, fill_column, NULL};

static void walk_columns(struct row_maker *row)
{
    ARRAY_EACH(const struct matrix_column, column, row->view->report.matrix->columns) {
        row_emit(row, (struct topic){.other = column});
    }
}

const struct table_plan plan_matrix_columns = {"Drivers", walk_columns, {&totals}};
