#include "diff/ulp.h"

#include "base/embedded.h"
#include "model/details.h"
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

/* A NaN where a number belongs is further off than any number. */
static bool raise_to(double *largest, struct span errors)
{
    bool any = false;
    for (struct number error; number_next(&errors, &error); any = true) {
        *largest = isnan(error.real) ? (double)INFINITY : fmax(*largest, fabs(error.real));
    }
    return any;
}

bool ulp_largest_error(const struct test *test, const struct test_case *test_case, double *error)
{
    double largest = 0;
    bool is_known = raise_to(&largest, atom_span(test_case->max_ulp));
    for (size_t index = 0; status_is_failing(test_case->status) && index < test->mismatches.count;
         index++) {
        const struct mismatch *mismatch = &test->mismatches.items[index];
        if (atom_same(mismatch->case_name, test_case->name)) {
            is_known = raise_to(&largest, details_find(mismatch->details, "ulp")) || is_known;
        }
    }
    *error = is_known ? largest : *error;
    return is_known;
}

bool ulp_share(const struct test *test, const struct test_case *test_case, double *share)
{
    double limit = 0;
    double error = 0;
    if (!ulp_limit(test, test_case, &limit) || !ulp_largest_error(test, test_case, &error)) {
        return false;
    }
    /* A correctly rounded result is up to half a step from the true one. */
    *share = error / fmax(limit, 0.5);
    return true;
}
