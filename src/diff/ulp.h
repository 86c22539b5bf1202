/* The OpenCL specification's limits on the error of math functions, from data/ulp/. */
#ifndef CTSDIFF_DIFF_ULP_H
#define CTSDIFF_DIFF_ULP_H

#include "model/run.h"

/*
 * A math case's limit in ULP, on its execution's profile. It is 0 for a result that must be exact
 * or correctly rounded. False if the specification sets none, or sets it in other terms.
 */
bool ulp_limit(const struct test *test, const struct test_case *test_case, double *limit);

/* As the case's row gives it or, for one that fails, as its mismatches do. It may be infinite. */
bool ulp_largest_error(const struct test *test, const struct test_case *test_case, double *error);

/* The case's largest error over its limit: 1 is all of it. False if either is unknown. */
bool ulp_share(const struct test *test, const struct test_case *test_case, double *share);

#endif
