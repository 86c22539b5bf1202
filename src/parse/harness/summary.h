/* Checks a process's verdicts against the lines in which the harness counts them. */
#ifndef CTSDIFF_PARSE_HARNESS_SUMMARY_H
#define CTSDIFF_PARSE_HARNESS_SUMMARY_H

#include "parse/harness/marker.h"
#include "parse/harness/open_tests.h"

struct test_counts {
    size_t passed; /* "PASSED test." gives 1, though the harness prints it for none too */
    size_t failed;
    size_t skipped; /* a summary does not count them */
};

/* What is known of one process's summaries. All zeros at its start. */
struct summaries {
    size_t tests_counted; /* how many of its tests came before the latest summary */
    size_t counted_twice; /* the harness counts a test again if clFinish fails after it */
    bool undercounts;     /* after some failures, and with worker threads, it counts too few */
    bool in_groups;       /* the spir suite has a summary for each group, and counts kernels */
    const char *fault;    /* why SUITE_TEST fails though no verdict does (outcome.c); or NULL */
};

#define FAULT_UNNAMED "something failed, but no verdict says what"

struct test_counts summary_counts(const struct marker *summary);

/* The verdicts since the last summary. */
struct test_counts summary_verdicts(const struct summaries *summaries,
                                    const struct execution *execution);

/* Whether the counts are the same. */
bool summary_agrees(struct test_counts said, struct test_counts read);

void summary_warn(const struct parse_context *context, uint64_t line, struct test_counts said,
                  struct test_counts read);

/* Both are called once the tests are closed, and may set the fault. */
void summary_check(struct summaries *summaries, const struct open_tests *tests,
                   struct test_counts said, uint64_t line);

/* For a line that counts something else: sub-tests, or the spir suite's groups. */
void summary_check_parts(struct summaries *summaries, const struct open_tests *tests,
                         const struct marker *summary);

#endif
