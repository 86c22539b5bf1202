#include "diff/ulp.h"

#include "base/embedded.h"
#include "model/number.h"

#include <math.h>

EMBEDDED_DECLARE(ulp_limits_tsv);

/* The columns after the function's name: these for the full profile, then for the embedded one. */
static const char *const precisions[] = {"fp16", "fp32", "fp32 rlx", "fp64"};

static bool find_row(const struct test *test, struct span *cells)
{
    g_autofree char *start = g_strdup_printf("\n%s\t", test->name->text);
    const char *row = strstr(EMBEDDED(ulp_limits_tsv), start);
    if (row) {
        row += strlen(start);
        *cells = (struct span){row, strcspn(row, "\n")};
    }
    return row != NULL;
}

bool ulp_limit(const struct test *test, const struct test_case *test_case, double *limit)
{
    size_t column = 0;
    while (column < G_N_ELEMENTS(precisions) && !atom_is(test_case->name, precisions[column])) {
        column++;
    }
    struct span cells;
    struct span cell;
    if (column == G_N_ELEMENTS(precisions) || !find_row(test, &cells)) {
        return false;
    }
    column += test->execution->embedded_profile ? G_N_ELEMENTS(precisions) : 0;
    for (size_t index = 0; index <= column; index++) {
        if (!span_next_token(&cells, &cell)) {
            return false;
        }
    }
    *limit = g_ascii_strtod(cell.data, NULL);
    return is_digit(cell.data[0]);
}

bool ulp_share(const struct test *test, const struct test_case *test_case, double *share)
{
    double limit = 0;
    if (test_case->max_ulp->length == 0 || !ulp_limit(test, test_case, &limit)) {
        return false;
    }
    struct span rest = atom_span(test_case->max_ulp);
    struct number error;
    double largest = 0;
    while (number_next(&rest, &error)) {
        largest = isnan(error.real) ? (double)INFINITY : fmax(largest, fabs(error.real));
    }
    /* A correctly rounded result is up to half a step from the true one. */
    *share = largest / fmax(limit, 0.5);
    return true;
}
