#include "view/notes.h"
#include "view/row.h"
#include "view/words.h"

#include <math.h>

enum {
    COUNT_DIGITS = 20
};

double cell_number(const struct cell *cell)
{
    g_autofree char *digits = span_dup(cell->text);
    return g_ascii_strtod(digits, NULL);
}

struct table table_of_plan(const struct view *view, const struct table_plan *plan,
                           enum table_use use)
{
    const char *const names[] = {
        [FOR_JSON] = plan->json_columns, [FOR_SHEET] = plan->sheet_columns};
    struct table table = {view, plan, use, g_ptr_array_new_with_free_func(g_free)};
    struct span rest = span_of(names[use] ? names[use] : plan->columns);
    for (struct span name; span_next_token(&rest, &name);) {
        g_ptr_array_add(table.columns, span_dup(name));
    }
    if (plan->add_columns && !names[use]) {
        plan->add_columns(view, table.columns);
    }
    return table;
}

void table_release(struct table *table)
{
    g_ptr_array_unref(table->columns);
}

static struct row_slot *add_slot(struct row_maker *row)
{
    return ARRAY_PUSH(row->slots, (struct row_slot){.scratch = g_string_new(NULL)});
}

void table_walk(const struct table *table, row_taker *take, void *state)
{
    g_autofree struct cell *cells = g_new0(struct cell, table->columns->len + 1);
    struct row_maker row = {
        .table = table, .view = table->view, .cells = cells, .take = take, .state = state};
    row.slot = add_slot(&row);
    table->plan->make_rows(&row);
    ARRAY_EACH(struct row_slot, slot, row.slots) {
        g_string_free(slot->scratch, TRUE);
    }
    ARRAY_RELEASE(row.slots);
}

void row_end_about(struct row_maker *row, const struct entry *entry,
                   const struct mismatch *mismatch)
{
    row->take(row->state, &(struct row){row->cells, row->table->columns->len, entry, mismatch});
    row->slot = row->slots.items;
}

void row_end(struct row_maker *row)
{
    row_end_about(row, NULL, NULL);
}

void row_name_slot(struct row_maker *row, const char *name)
{
    guint column = 0;
    bool found = g_ptr_array_find_with_equal_func(row->table->columns, name, g_str_equal, &column);
    row->slot->name = name;
    row->slot->cell = &row->cells[found ? column : row->table->columns->len];
    if (row->slot == ARRAY_LAST(row->slots)) {
        row->slot = add_slot(row) - 1;
    }
}

GString *row_scratch(struct row_maker *row)
{
    return string_clear(row->slot->scratch);
}

void row_put_text(struct row_maker *row, const char *name, const char *text)
{
    row_put(row, name, cell_of_text(CELL_TEXT, text));
}

void row_put_word(struct row_maker *row, const char *name, const char *word)
{
    row_put(row, name, cell_of_text(CELL_WORD, word));
}

static struct cell cell_of_digits(struct row_maker *row, enum cell_type type, uint64_t value)
{
    char digits[COUNT_DIGITS];
    char *start = digits + COUNT_DIGITS;
    do {
        *--start = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    GString *text = row_scratch(row);
    span_append(text, span_between(start, digits + COUNT_DIGITS));
    return (struct cell){span_of_string(text), NULL, type};
}

void row_put_count(struct row_maker *row, const char *name, uint64_t count)
{
    row_put(row, name, cell_of_digits(row, CELL_COUNT, count));
}

void row_put_flag(struct row_maker *row, const char *name, bool flag)
{
    row_put(row, name, cell_of_text(CELL_FLAG, flag ? "true" : "false"));
}

void row_put_real(struct row_maker *row, const char *name, enum cell_type type, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *text = NULL;
    if (isfinite(number)) {
        text = g_string_append(row_scratch(row),
                               g_ascii_formatd(digits, sizeof digits, "%.15g", number))
                   ->str;
    }
    row_put(row, name, cell_of_text(type, text));
}

void row_add_to_list(const struct row_maker *row, GString *list, const char *item)
{
    if (row->table->use == FOR_JSON) {
        g_string_append_c(g_string_append(list, item), '\0');
    } else {
        words_add(list, ", ", item);
    }
}

void row_put_list(struct row_maker *row, const char *name, const GString *list)
{
    row_put_span(row, name, row->table->use == FOR_JSON ? CELL_LIST : CELL_TEXT,
                 span_of_string(list));
}

void row_put_key(struct row_maker *row, const struct test *test)
{
    row_put_atom(row, "suite", test->execution->suite);
    row_put_atom(row, "args", test->execution->label);
    row_put_atom(row, "test", test->name);
    row_put_atom(row, "device", test->origin->device);
}

void row_put_place(struct row_maker *row, const struct atom *file, uint64_t line)
{
    row_put_atom(row, "file", file);
    row_put(row, "line",
            line > 0 ? cell_of_digits(row, CELL_LINE, line) : cell_of_text(CELL_NULL, NULL));
}

void row_put_issue(struct row_maker *row, const struct expectation *issue)
{
    const char *link = issue && *issue->link ? issue->link : NULL;
    row_put_text(row, "reason", issue ? issue->reason : NULL);
    row_put(row, "link", cell_of_text(issue_web_link(issue) ? CELL_LINK : CELL_TEXT, link));
}

void row_put_statuses(struct row_maker *row, const size_t *statuses)
{
    row_put_count(row, "pass", statuses[STATUS_PASS]);
    row_put_count(row, "fail", statuses[STATUS_FAIL]);
    row_put_count(row, "crash", statuses[STATUS_CRASH]);
    row_put_count(row, "skip", statuses[STATUS_SKIP]);
}
