#include "view/row.h"

#include <math.h>

enum {
    COUNT_DIGITS = 20,
    EXACT_DIGITS = 15, /* that a spreadsheet keeps */
};

double cell_number(const struct cell *cell)
{
    g_autofree char *digits = span_dup(cell->text);
    return g_ascii_strtod(digits, NULL);
}

struct table table_of_plan(const struct view *view, const struct table_plan *plan,
                           enum table_use use)
{
    struct table table = {.view = view,
                          .plan = plan,
                          .use = use,
                          .title = plan->title,
                          .columns = g_ptr_array_new_with_free_func(g_free)};
    for (const struct column_group *const *group = plan->groups; *group; group++) {
        if (!((*group)->uses & use)) {
            continue;
        }
        if ((*group)->name_columns) {
            (*group)->name_columns(view, table.columns);
            continue;
        }
        struct span rest = span_of((*group)->names);
        for (struct span name; span_next_token(&rest, &name);) {
            g_ptr_array_add(table.columns, span_dup(name));
        }
    }
    return table;
}

static void move_column(struct table *table, guint from, guint to)
{
    size_t place = table->order[from];
    memmove(&table->order[to + 1], &table->order[to], (from - to) * sizeof *table->order);
    table->order[to] = place;
    g_ptr_array_insert(table->columns, (gint)to, g_ptr_array_steal_index(table->columns, from));
}

size_t table_move_to_front(struct table *table, const char *names)
{
    if (!table->order) {
        table->order = g_new0(size_t, table->columns->len);
        for (guint index = 0; index < table->columns->len; index++) {
            table->order[index] = index;
        }
    }
    guint moved = 0;
    struct span rest = span_of(names);
    for (struct span name; span_next_token(&rest, &name);) {
        for (guint index = moved; index < table->columns->len; index++) {
            if (span_is(name, table->columns->pdata[index])) {
                move_column(table, index, moved++);
                break;
            }
        }
    }
    return moved;
}

void table_release(struct table *table)
{
    g_free(table->order);
    g_ptr_array_unref(table->columns);
}

static struct row_maker row_maker_make(const struct table *table, row_taker *take, void *state)
{
    struct row_maker row = {.table = table, .view = table->view, .take = take, .state = state};
    row.cells = g_new(struct cell, table->columns->len);
    row.moved = g_new(struct cell, table->columns->len);
    row.scratch = g_new(GString *, table->columns->len);
    for (guint index = 0; index < table->columns->len; index++) {
        row.scratch[index] = g_string_new(NULL);
    }
    return row;
}

static void row_maker_release(struct row_maker *row)
{
    for (guint index = 0; index < row->table->columns->len; index++) {
        g_string_free(row->scratch[index], TRUE);
    }
    g_free((gpointer)row->scratch);
    g_free(row->cells);
    g_free(row->moved);
}

void table_walk(const struct table *table, row_taker *take, void *state)
{
    struct row_maker row = row_maker_make(table, take, state);
    table->plan->walk(&row);
    row_maker_release(&row);
}

void row_emit(struct row_maker *row, struct topic topic)
{
    row->topic = topic;
    row->count = 0;
    for (const struct column_group *const *group = row->table->plan->groups; *group; group++) {
        if ((*group)->uses & row->table->use) {
            (*group)->fill(row);
        }
    }
    const size_t *order = row->table->order;
    for (size_t index = 0; order && index < row->count; index++) {
        row->moved[index] = row->cells[order[index]];
    }
    row->take(row->state, &(struct row){order ? row->moved : row->cells, row->count, topic});
}

static void add_digits(struct row_maker *row, enum cell_type type, uint64_t value)
{
    char digits[COUNT_DIGITS];
    char *start = digits + COUNT_DIGITS;
    do {
        *--start = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    span_append(row_scratch(row), span_between(start, digits + COUNT_DIGITS));
    row_add_scratch(row, type);
}

void row_add_count(struct row_maker *row, uint64_t count)
{
    add_digits(row, CELL_COUNT, count);
}

void row_add_flag(struct row_maker *row, bool flag)
{
    row_add_text(row, CELL_FLAG, flag ? "true" : "false");
}

void row_add_link(struct row_maker *row, const struct expectation *issue)
{
    const char *link = issue && *issue->link ? issue->link : NULL;
    row_add_text(row, link && link_is_web(link) ? CELL_LINK : CELL_TEXT, link);
}

void row_add_place(struct row_maker *row, const struct atom *file, uint64_t line)
{
    row_add_atom(row, file);
    if (line > 0) {
        add_digits(row, CELL_LINE, line);
    } else {
        row_add_atom(row, NULL);
    }
}

void row_add_printed(struct row_maker *row, struct span text)
{
    struct span rest = text;
    (void)span_strip_prefix(&rest, "-");
    struct span whole = span_digits(rest);
    rest = span_drop(rest, whole.length);
    if (span_strip_prefix(&rest, ".")) {
        rest = span_drop(rest, span_digits(rest).length);
    }
    bool is_number = whole.length > 0 && whole.length <= EXACT_DIGITS && rest.length == 0;
    row_add(row, is_number ? CELL_NUMBER : CELL_TEXT, text);
}

void row_add_real(struct row_maker *row, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(number)) {
        g_string_append(row_scratch(row), g_ascii_formatd(digits, sizeof digits, "%.15g", number));
        row_add_scratch(row, CELL_NUMBER);
    } else {
        row_add_atom(row, NULL);
    }
}

void row_add_share(struct row_maker *row, double share)
{
    row_add_real(row, share);
    row->cells[row->count - 1].type = isfinite(share) ? CELL_SHARE : CELL_NULL;
}

void row_end_list_item(const struct row_maker *row, GString *list)
{
    if (row->table->use == FOR_JSON) {
        g_string_append_c(list, '\0');
    } else {
        g_string_append(list, ", ");
    }
}

void row_add_list(struct row_maker *row)
{
    struct span list = span_of_string(row->scratch[row->count]);
    if (row->table->use != FOR_JSON) {
        (void)span_strip_suffix(&list, ", ");
    }
    row_add(row, row->table->use == FOR_JSON ? CELL_LIST : CELL_TEXT, list);
}
