/* A view's tables, as rows of cells. The files of tables/ say which columns each has. */
#ifndef CTSDIFF_VIEW_TABLE_H
#define CTSDIFF_VIEW_TABLE_H

#include "view/records.h"

/* A table has somewhat different columns for each of its uses. */
enum table_use {
    FOR_CSV = 1,  /* and for any other table in plain text */
    FOR_JSON = 2, /* without the members that the model's encoders write, and with real lists */
    FOR_SHEET = 4,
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
    enum table_use use;
    const char *title;  /* "Mismatches" */
    GPtrArray *columns; /* their names */
    size_t *order;      /* for each column, its place in the plan; NULL if none was moved */
    size_t leading;     /* so many columns must be in view without scrolling */
    size_t frozen;      /* and so many stay in view while the others scroll */
    bool optional;      /* it is left out of a workbook if it has no rows */
};

struct table table_of_plan(const struct view *view, const struct table_plan *plan,
                           enum table_use use);
struct table table_make(const struct view *view, enum report_table which, enum table_use use);
void table_release(struct table *table);
typedef struct table owned_table;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(owned_table, table_release)

void table_walk(const struct table *table, row_taker *take, void *state);

/* A workbook's tables in order, from index 0 until this returns false. */
bool table_of_workbook(const struct view *view, size_t index, struct table *table);

#endif
