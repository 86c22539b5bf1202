/* How tables are defined: a plan says what each row is about, and which groups of columns it has.
 */
#ifndef CTSDIFF_VIEW_ROW_H
#define CTSDIFF_VIEW_ROW_H

#include "view/table.h"

#define FOR_CSV_AND_SHEET (FOR_CSV | FOR_SHEET)
#define FOR_ALL (FOR_CSV_AND_SHEET | FOR_JSON)

enum {
    MOST_GROUPS = 24
};

struct row_maker {
    const struct table *table;
    const struct view *view;
    row_taker *take;
    void *state;
    struct topic topic;
    struct cell *cells;
    size_t count;
    GString **scratch;         /* one for each cell */
    struct cell *moved;        /* the cells in the table's order */
    const struct cause *cause; /* the one that a row last named */
    const struct atom *cause_id;
    const struct atom *cause_title;
};

struct column_group {
    const char *names; /* blank-separated; NULL if `name_columns` gives them */
    unsigned uses;     /* the enum table_use bits for which it has these columns */
    void (*fill)(struct row_maker *row); /* adds a cell for each name, from the row's topic */
    void (*name_columns)(const struct view *view, GPtrArray *names);
};

struct table_plan {
    const char *title;
    void (*walk)(struct row_maker *row); /* calls row_emit() for each topic */
    const struct column_group *groups[MOST_GROUPS];
};

/* Moves the blank-separated columns to the front, in that order. Returns their number. */
size_t table_move_to_front(struct table *table, const char *names);

void row_emit(struct row_maker *row, struct topic topic);

static inline void row_add(struct row_maker *row, enum cell_type type, struct span text)
{
    row->cells[row->count++] = (struct cell){text, NULL, type};
}

static inline void row_add_atom(struct row_maker *row, const struct atom *atom)
{
    row->cells[row->count++] = atom ? (struct cell){atom_span(atom), atom, CELL_TEXT}
                                    : (struct cell){span_of(""), NULL, CELL_NULL};
}

/* NULL gives CELL_NULL, as it does for an atom. */
static inline void row_add_text(struct row_maker *row, enum cell_type type, const char *text)
{
    row_add(row, text ? type : CELL_NULL, span_of(text ? text : ""));
}

/* An empty text for the next cell to be written into; row_add_scratch() then adds it. */
static inline GString *row_scratch(struct row_maker *row)
{
    return string_clear(row->scratch[row->count]);
}

static inline void row_add_scratch(struct row_maker *row, enum cell_type type)
{
    row_add(row, type, span_of_string(row->scratch[row->count]));
}

void row_add_count(struct row_maker *row, uint64_t count);
void row_add_flag(struct row_maker *row, bool flag);

/* `issue` may be NULL. */
void row_add_link(struct row_maker *row, const struct expectation *issue);

/* Two cells; line 0 is unknown. */
void row_add_place(struct row_maker *row, const struct atom *file, uint64_t line);

/* A number if a spreadsheet can hold it as it is printed, else text. */
void row_add_printed(struct row_maker *row, struct span text);

/* Nothing if it is not finite. */
void row_add_real(struct row_maker *row, double number);
void row_add_share(struct row_maker *row, double share);

/* Ends an item of a list in a scratch text, which row_add_list() adds. */
void row_end_list_item(const struct row_maker *row, GString *list);
void row_add_list(struct row_maker *row);

#endif
