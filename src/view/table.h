/* A view's tables, as rows of cells. The files of tables/ say which columns each has. */
#ifndef CTSDIFF_VIEW_TABLE_H
#define CTSDIFF_VIEW_TABLE_H

#include "view/records.h"

enum table_shape {
    SHAPE_FLAT = 1,   /* CSV, a page */
    SHAPE_NESTED = 2, /* JSON: it leaves out what the codec writes, and keeps lists apart */
    SHAPE_SHEET = SHAPE_FLAT | 4, /* flat, and spells out what would only bloat a CSV file */
};

enum cell_type {
    CELL_NULL,
    CELL_TEXT,
    CELL_WORD,   /* one of the program's own; see tone_of_word() */
    CELL_COUNT,  /* digits */
    CELL_LINE,   /* digits that are no quantity */
    CELL_NUMBER, /* decimal and finite */
    CELL_FLAG,   /* "true" or "false" */
    CELL_LINK,   /* a web address */
    CELL_LIST,   /* texts that each end in a NUL; only in SHAPE_NESTED */
};

struct cell {
    struct span text;
    const struct atom *atom; /* the same text, if it is an atom: a key for caching */
    enum cell_type type;
};

/* Of a cell that holds a count, a line or a number. */
double cell_number(const struct cell *cell);

/* What a row is about. Whatever does not apply to its table is NULL. */
struct topic {
    const struct entry *entry;
    struct record record;
    const struct shown_cause *cause;
    const void *other;
};

/* It is valid while it is being taken. */
struct row {
    const struct cell *cells; /* one for each column */
    size_t count;
    struct topic topic;
};

typedef void row_taker(void *state, const struct row *row);

struct table {
    const struct view *view;
    const struct table_plan *plan;
    enum table_shape shape;
    const char *title;  /* "Mismatches" */
    GPtrArray *columns; /* their names */
};

struct table table_make(const struct view *view, enum report_table which, enum table_shape shape);
void table_release(struct table *table);
typedef struct table owned_table;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_table, table_release)

void table_walk(const struct table *table, row_taker *take, void *state);

/* For TABLE_MISMATCHES: the rows of entry_record(). */
void table_walk_entry(const struct table *table, const struct entry *entry, row_taker *take,
                      void *state);

/* The flat table of mismatches for any subject, a matrix too; and one row of a table. */
struct table table_of_records(const struct view *view);
void table_take(const struct table *table, struct topic topic, row_taker *take, void *state);

/* The tables that a workbook has, in order. Returns their number. */
size_t view_tables(const struct view *view, const enum report_table **tables);

#endif
