/*
 * Several drivers side by side: a column for each run, or for each device in it, and a row for each
 * test that fails somewhere.
 */
#ifndef CTSDIFF_DIFF_MATRIX_H
#define CTSDIFF_DIFF_MATRIX_H

#include "causes/causes.h"

/* In the order that reports show them. */
enum spread {
    SPREAD_ALL, /* of the columns that gave a pass or a failure, and more than one */
    SPREAD_SOME,
    SPREAD_ONE,
};

enum same_cause {
    SAME_CAUSE_UNKNOWN, /* one column fails, or a failure shows no evidence */
    SAME_CAUSE_YES,
    SAME_CAUSE_NO,
};

struct matrix_column {
    const struct run *run;
    char *name;                  /* the source, and the device where the run has several; unique */
    const struct atom *device;   /* empty if unknown */
    const struct causes *causes; /* of its run */
    struct run_totals totals;    /* of its tests that the filter lets through */
};

struct matrix_cell {
    const struct test *test;       /* NULL if the column does not list it */
    const char *status;            /* NULL if absent; "pass" where a list of failures implies it */
    const struct failure *failure; /* its cause and best example; NULL unless it fails */
};

struct matrix_row {
    const struct test *test;   /* that names it: use its suite and name, and `args` */
    char *args;                /* tells it from other rows of its suite and test; mostly empty */
    char *name;                /* "suite/test" or "suite[args]/test" */
    struct matrix_cell *cells; /* one for each column */
    size_t failing;
    size_t passing;
    enum spread spread;
    enum same_cause same_cause;
};

struct matrix {
    ARRAY(struct matrix_column) columns;
    ARRAY(struct matrix_row) rows; /* by spread, then by name */
    size_t tests;                  /* all that any column has, failing or not */
    char *filter;                  /* "--only 'api/..'", or NULL */
    GPtrArray *warnings;           /* of all the runs, as strings */
    GPtrArray *causes;             /* of each run */
};

/* The runs must outlive it. `only` is NULL, or globs up to a NULL that must each match a test. */
struct matrix *matrix_new(const struct run *const *runs, size_t count, const char *const *only,
                          GError **error);
void matrix_free(struct matrix *matrix);

const char *spread_name(enum spread spread);

/* It fails on every column by one cause, which points at the CTS or a compiler that they share. */
static inline bool matrix_row_is_common_fault(const struct matrix_row *row)
{
    return row->spread == SPREAD_ALL && row->same_cause == SAME_CAUSE_YES;
}

#endif
