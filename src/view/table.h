/* A view's tables, as rows of cells. The files of tables/ say which columns each has. */
#ifndef CTSDIFF_VIEW_TABLE_H
#define CTSDIFF_VIEW_TABLE_H

#include "view/view.h"

enum table_use {
    FOR_CSV,  /* and for any other table in plain text */
    FOR_JSON, /* without the members that the model's encoders write, and with real lists */
    FOR_SHEET,
};

enum cell_type {
    CELL_NULL,
    CELL_TEXT,
    CELL_WORD,   /* one of the program's own; see tone_of_word() */
    CELL_COUNT,  /* digits */
    CELL_LINE,   /* digits that are no quantity */
    CELL_NUMBER, /* decimal and finite */
    CELL_SHARE,  /* likewise, and 1 is the whole */
    CELL_FLAG,   /* "true" or "false" */
    CELL_LINK,   /* a web address */
    CELL_LIST,   /* texts that each end in a NUL; only in FOR_JSON */
};

struct cell {
    struct span text;
    const struct atom *atom; /* the same text, if it is an atom: a key for caching */
    enum cell_type type;
};

/* Of a cell that holds a count, a line, a number or a share. */
double cell_number(const struct cell *cell);

/* It is valid while it is being taken. */
struct row {
    const struct cell *cells; /* one for each column */
    size_t count;
    const struct entry *entry;       /* that it is about, if the JSON report adds to such rows */
    const struct mismatch *mismatch; /* likewise */
};

typedef void row_taker(void *state, const struct row *row);

struct row_maker;

/* Defines a table. The names of columns are separated by blanks, and new ones go last. */
struct table_plan {
    const char *title;
    void (*make_rows)(struct row_maker *row); /* see row.h */
    const char *columns;
    const char *json_columns;  /* NULL if they are the same */
    const char *sheet_columns; /* likewise */
    /* Adds to `columns` those whose names depend on the view. May be NULL. */
    void (*add_columns)(const struct view *view, GPtrArray *names);
    size_t leading; /* on a sheet, so many columns must be in view without scrolling */
    size_t frozen;  /* and so many stay in view while the others scroll */
    bool optional;  /* it is left out of a workbook if it has no rows */
};

struct table {
    const struct view *view;
    const struct table_plan *plan;
    enum table_use use;
    GPtrArray *columns; /* their names */
};

struct table table_of_plan(const struct view *view, const struct table_plan *plan,
                           enum table_use use);
struct table table_make(const struct view *view, enum report_table which, enum table_use use);
void table_release(struct table *table);
typedef struct table owned_table;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_table, table_release)

void table_walk(const struct table *table, row_taker *take, void *state);

/* The tables of the view's workbook, up to a NULL. */
const struct table_plan *const *table_plans_of_workbook(const struct view *view);

#endif
