/* A test's cases in a phrase. The functions append to `out`, and may append nothing. */
#ifndef CTSDIFF_VIEW_CASES_H
#define CTSDIFF_VIEW_CASES_H

#include "diff/diff.h"

/* "fail", "pass, 1.44 of 6 ulp" or, for NULL, "absent". */
void case_append_state(GString *out, const struct test *test, const struct test_case *test_case);

/* Which fail: "fp16 only", "3 of 56 formats". */
void cases_append_failing(GString *out, const struct test *test);

/* "fp32 0.52 of 4 ulp, fp64 0.60 of 4 ulp" */
void cases_append_errors(GString *out, const struct test *test);

/* "fp32 now fails; 3 formats passed and no longer run" */
void cases_append_changes(GString *out, const struct comparison *comparison);

/* Of that, only the cases that passed and no longer run. */
void cases_append_lost(GString *out, const struct comparison *comparison);

/* "fp64: 1.37 -> 1.44 of 6 ulp", the case that uses most of its limit first. */
void cases_append_drift(GString *out, const struct comparison *comparison);

/* The largest share of its limit that a drifting case uses; negative if none has a limit. */
double cases_drift_share(const struct comparison *comparison);

/* The same among all of a test's cases. */
double cases_largest_share(const struct test *test);

#endif
