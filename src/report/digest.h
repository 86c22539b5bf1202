/* Sums results up in words, for every report that people read. Texts are raw: escape them. */
#ifndef CTSDIFF_REPORT_DIGEST_H
#define CTSDIFF_REPORT_DIGEST_H

#include "diff/diff.h"
#include "diff/history.h"

struct tally {
    const struct pattern *pattern;
    size_t count;
    const struct mismatch *example; /* the first one */
    const struct test *test;        /* that the example belongs to */
    const struct atom *old_actual;  /* of the example, if it changed */
    size_t order;
};

/* Mismatches counted by pattern. Start from all zeros. */
struct tallies {
    ARRAY(struct tally) list;
    size_t total;
    GHashTable *positions;
};

void tallies_add_test(struct tallies *tallies, const struct run *run, const struct test *test);

/* The mismatches that explain the change: the gone ones if it got better, else the new ones. */
void tallies_add_comparison(struct tallies *tallies, const struct diff *diff,
                            const struct comparison *comparison);

/* Most telling first: wrong values before bare errors, then by count. Add nothing afterwards. */
void tallies_sort(struct tallies *tallies);
void tallies_release(struct tallies *tallies);

/* The pattern's title; for a line that no rule matched, the line as it was printed. */
const char *digest_title(const struct tally *tally);

/* "flaky: <reason>" or "known failure: <reason>" */
void digest_excuse(GString *out, const struct expectation *excuse);

/* Appends the separator unless nothing has been written since `start`. */
void digest_separate(GString *out, size_t start, const char *separator);

/* "1 test", "2 tests" */
void digest_count(GString *out, size_t count, const char *one, const char *many);

/* What sets an example apart within its pattern: "fp32: expected 0x1p+0, got nan". May be empty. */
void digest_example(GString *out, const struct tally *tally);

/* "logs/api.log:12"; nothing if the file is unknown. */
void digest_place(GString *out, const struct atom *file, uint64_t line);

/* Which cases fail: "fp16 only", "3 of 56 formats". Nothing if none does. */
void digest_failing_cases(GString *out, const struct test *test);

/* The test's message and failing cases. */
void digest_test(GString *out, const struct test *test);

/* What a change amounts to: "162 new mismatches", "fp64 is gone", "fp32: 1.08 -> 3.08 ulp". */
void digest_change(GString *out, const struct comparison *comparison);

/* "Regressed", "New failure"... */
const char *digest_change_title(enum change change);

/* "FAIL: 2 regressions, 1 fixed, 311 unchanged" */
void digest_verdict(GString *out, const struct diff *diff);

/* "271 tests: 240 pass, 9 fail, 1 crash, 21 skip; 12 mismatches in 7 patterns" */
void digest_run(GString *out, const struct run *run);

/* "Broke", "Likely flaky"... */
const char *digest_trend_title(enum trend trend);

/* "last good 6.0, first bad 7.1", after the number of flips if the test is flaky. May be empty. */
void digest_timeline(GString *out, const struct history *history, const struct timeline *timeline);

#endif
