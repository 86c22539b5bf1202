#include "base/table.h"

#include <csv.h>

static void add_cell(void *text, size_t length, void *cells)
{
    g_ptr_array_add(cells, g_strstrip(span_dup((struct span){text, length})));
}

/* libcsv trims tabs by default, which would swallow them as separators. */
static int is_space(unsigned char c)
{
    return c == ' ';
}

GPtrArray *table_split_row(struct span row, char separator)
{
    struct csv_parser parser;
    if (csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI) != 0) {
        return NULL;
    }
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_space);
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    bool whole = csv_parse(&parser, row.data, row.length, add_cell, NULL, cells) == row.length &&
                 csv_fini(&parser, add_cell, NULL, cells) == 0;
    csv_free(&parser);
    if (!whole) {
        g_ptr_array_unref(cells);
        return NULL;
    }
    return cells;
}

const char *table_cell(const GPtrArray *cells, size_t column)
{
    return column < cells->len ? cells->pdata[column] : "";
}

bool table_row_is_empty(const GPtrArray *cells)
{
    for (size_t column = 0; column < cells->len; column++) {
        if (*table_cell(cells, column)) {
            return false;
        }
    }
    return true;
}
