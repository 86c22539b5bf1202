/* The OpenCL specification's limits on the error of math functions, from data/ulp/. */
#ifndef CTSDIFF_DIFF_ULP_H
#define CTSDIFF_DIFF_ULP_H

#include "model/run.h"

/*
 * A math case's limit in ULP, on its execution's profile. It is 0 for a result that must be exact
 * or correctly rounded. False if the specification sets none, or sets it in other terms.
 */
bool ulp_limit(const struct test *test, const struct test_case *test_case, double *limit);

/* The case's largest error over its limit: 1 is all of it. False if either is unknown. */
bool ulp_share(const struct test *test, const struct test_case *test_case, double *share);

#endif
