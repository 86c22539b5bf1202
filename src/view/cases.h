/* A test's cases in a phrase. */
#ifndef CTSDIFF_VIEW_CASES_H
#define CTSDIFF_VIEW_CASES_H

#include "view/view.h"

/* "fail", "pass, 1.44 of 6 ulp" or, for NULL, "absent". */
const char *case_state(const struct view *view, const struct test *test,
                       const struct test_case *test_case);

/* Which fail: "fp16 only", "3 of 56 formats". */
const char *cases_failing(const struct view *view, const struct test *test);

/* "fp32 0.52 of 4 ulp, fp64 0.60 of 4 ulp" */
const char *cases_errors(const struct view *view, const struct test *test);

/* "fp32 now fails; 3 formats passed and no longer run", or only the latter kind. */
const char *cases_changes(const struct view *view, const struct comparison *comparison,
                          bool only_lost);

/* "fp64: 1.37 -> 1.44 of 6 ulp", the case that uses most of its limit first. */
const char *cases_drift(const struct view *view, const struct comparison *comparison);

/* The largest share of its limit that a drifting case uses; negative if none has a limit. */
double cases_drift_share(const struct comparison *comparison);

/* The same among all of a test's cases. */
double cases_largest_share(const struct test *test);

#endif
