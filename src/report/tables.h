/* A report's tables as rows of cells, for the formats that are spreadsheets. */
#ifndef CTSDIFF_REPORT_TABLES_H
#define CTSDIFF_REPORT_TABLES_H

#include "report/report.h"

struct cell {
    struct span text;
    const struct atom *atom; /* the same text, if it is an atom: a key for caching */
    bool is_count;           /* digits that are a count or a line number, not text from a log */
};

struct table_sink {
    /* Gets the header first. The cells are valid during the call. */
    void (*row)(void *state, const struct cell *cells, size_t count);
    void *state;
};

/* A diff's TABLE_TESTS holds its changes. A history has one table, whichever is asked for. */
void tables_emit(const struct report *report, enum report_table table,
                 const struct table_sink *sink);

/* Every test of a diff, unchanged ones too. */
void tables_emit_comparisons(const struct diff *diff, const struct table_sink *sink);

/* A run's or diff's totals: one row per suite, its name first and then only counts. */
void tables_emit_suites(const struct report *report, const struct table_sink *sink);

#endif
