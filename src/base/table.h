/* Reads CSV rows through libcsv, as spreadsheets save them: with commas, semicolons or tabs. */
#ifndef CTSDIFF_BASE_TABLE_H
#define CTSDIFF_BASE_TABLE_H

#include "base/span.h"

#define TABLE_SEPARATORS ",;\t|"

/*
 * The trimmed cells of one row, as a new array of strings. NULL if its quotes do not balance,
 * which is also the case for the first line of a row that has a line break in a quoted cell.
 */
GPtrArray *table_split_row(struct span row, char separator);

/* The cell, or "" past the end of the row. */
const char *table_cell(const GPtrArray *cells, size_t column);

bool table_row_is_empty(const GPtrArray *cells);

#endif
