#include "diff/matrix.h"

#include "api/api.h"

ctsdiff_matrix *ctsdiff_matrix_new(const ctsdiff_run *const *runs, size_t count,
                                   const ctsdiff_options *options, ctsdiff_error **error)
{
    GError *problem = NULL;
    g_autofree const struct run **inner = g_new(const struct run *, count);
    for (size_t index = 0; index < count; index++) {
        inner[index] = runs[index]->run;
    }
    bool has_runs = count > 0 || FAIL(&problem, ERROR_USAGE, "a matrix needs at least one run");
    struct matrix *matrix =
        has_runs ? matrix_new(inner, count, api_settings(options, CTSDIFF_SETTING_ONLY), &problem)
                 : NULL;
    api_pass_error(problem, error);
    return (ctsdiff_matrix *)matrix;
}

void ctsdiff_matrix_free(ctsdiff_matrix *matrix)
{
    matrix_free((struct matrix *)matrix);
}

const char *ctsdiff_matrix_column(const ctsdiff_matrix *matrix, size_t index)
{
    const struct matrix *inner = (const struct matrix *)matrix;
    return index < inner->columns.count ? inner->columns.items[index].name : NULL;
}

static const struct matrix_row *row_at(const ctsdiff_matrix *matrix, size_t row)
{
    const struct matrix *inner = (const struct matrix *)matrix;
    return row < inner->rows.count ? &inner->rows.items[row] : NULL;
}

static const struct matrix_cell *cell_at(const ctsdiff_matrix *matrix, size_t row, size_t column)
{
    const struct matrix_row *found = row_at(matrix, row);
    return found && ctsdiff_matrix_column(matrix, column) ? &found->cells[column] : NULL;
}

const char *ctsdiff_matrix_text(const ctsdiff_matrix *matrix, size_t row,
                                enum ctsdiff_row_field field)
{
    static const char *const answers[] = {
        [SAME_CAUSE_UNKNOWN] = "", [SAME_CAUSE_YES] = "yes", [SAME_CAUSE_NO] = "no"};
    const struct matrix_row *found = row_at(matrix, row);
    if (!found) {
        return NULL;
    }
    const char *texts[] = {
        [CTSDIFF_ROW_SUITE] = found->test->execution->suite->text,
        [CTSDIFF_ROW_ARGS] = found->args,
        [CTSDIFF_ROW_TEST] = found->test->name->text,
        [CTSDIFF_ROW_SPREAD] = spread_name(found->spread),
        [CTSDIFF_ROW_SAME_CAUSE] = answers[found->same_cause],
    };
    return API_FIELD(texts, field);
}

const char *ctsdiff_matrix_status(const ctsdiff_matrix *matrix, size_t row, size_t column)
{
    const struct matrix_cell *cell = cell_at(matrix, row, column);
    return cell ? comparison_status(cell->status) : NULL;
}

const ctsdiff_test *ctsdiff_matrix_test(const ctsdiff_matrix *matrix, size_t row, size_t column)
{
    const struct matrix_cell *cell = cell_at(matrix, row, column);
    return cell ? (const ctsdiff_test *)cell->test : NULL;
}
