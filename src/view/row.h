/*
 * How a table's rows are made: put a cell for each column, by its name and in any order, and end
 * the row. A cell for a column that the table lacks is dropped, so tables can share their code.
 */
#ifndef CTSDIFF_VIEW_ROW_H
#define CTSDIFF_VIEW_ROW_H

#include "view/table.h"

/* Every row puts the same names in the same order, so each is looked up only for the first row. */
struct row_slot {
    const char *name;
    struct cell *cell;
    GString *scratch;
};

struct row_maker {
    const struct table *table;
    const struct view *view;
    struct cell *cells;           /* one for each column, and one more for those that are dropped */
    ARRAY(struct row_slot) slots; /* the last one is always unused */
    struct row_slot *slot;        /* for the next cell */
    row_taker *take;
    void *state;
};

/* NULL gives CELL_NULL. */
static inline struct cell cell_of_text(enum cell_type type, const char *text)
{
    return (struct cell){span_of(text ? text : ""), NULL, text ? type : CELL_NULL};
}

void row_name_slot(struct row_maker *row, const char *name);

static inline void row_put(struct row_maker *row, const char *name, struct cell cell)
{
    if (row->slot->name != name) {
        row_name_slot(row, name);
    }
    *row->slot->cell = cell;
    row->slot++;
}

static inline void row_put_span(struct row_maker *row, const char *name, enum cell_type type,
                                struct span text)
{
    row_put(row, name, (struct cell){text, NULL, type});
}

/* For these three, NULL gives CELL_NULL. */
static inline void row_put_atom(struct row_maker *row, const char *name, const struct atom *atom)
{
    row_put(row, name,
            atom ? (struct cell){atom_span(atom), atom, CELL_TEXT} : cell_of_text(CELL_NULL, NULL));
}
void row_put_text(struct row_maker *row, const char *name, const char *text);
void row_put_word(struct row_maker *row, const char *name, const char *word);

void row_put_count(struct row_maker *row, const char *name, uint64_t count);
void row_put_flag(struct row_maker *row, const char *name, bool flag);

/* The type is CELL_NUMBER or CELL_SHARE. A number that is not finite gives CELL_NULL. */
void row_put_real(struct row_maker *row, const char *name, enum cell_type type, double number);

/* An empty buffer for the next cell that is put. It lasts until the row ends. */
GString *row_scratch(struct row_maker *row);

/* A list is built in such a buffer. */
void row_add_to_list(const struct row_maker *row, GString *list, const char *item);
void row_put_list(struct row_maker *row, const char *name, const GString *list);

/* The columns that several tables share. */
void row_put_key(struct row_maker *row, const struct test *test); /* suite args test device */
void row_put_place(struct row_maker *row, const struct atom *file, uint64_t line); /* file line */
void row_put_issue(struct row_maker *row, const struct expectation *issue);        /* reason link */
void row_put_statuses(struct row_maker *row, const size_t *statuses); /* pass fail crash skip */

void row_end(struct row_maker *row);
void row_end_about(struct row_maker *row, const struct entry *entry,
                   const struct mismatch *mismatch);

#endif
