/* Decides whether a test is red or green. Nothing else does; docs/comparing.md has it in words. */
#ifndef CTSDIFF_DIFF_GATE_H
#define CTSDIFF_DIFF_GATE_H

#include "diff/comparison.h"

/* The ways to break a rule. A comparison has a set of them. */
enum breach {
    /* Rule 1: what was seen to pass is seen to pass again. */
    BREACH_TEST_ABSENT = 1 << 0,
    BREACH_TEST_STOPPED_PASSING = 1 << 1,
    BREACH_CASE_ABSENT = 1 << 2,
    BREACH_CASE_SKIPPED = 1 << 3,
    BREACH_CASE_STOPPED_PASSING = 1 << 4,
    BREACH_CASE_CRASHED = 1 << 5,
    BREACH_CASE_CUT_OFF = 1 << 6, /* a crash kept it from running */
    /* Rule 2: what fails now failed before, or the old run died before it. */
    BREACH_NEW_FAILURE = 1 << 7,
    BREACH_NEW_CRASH = 1 << 8,
    BREACH_NEW_FAILING_CASE = 1 << 9,
    BREACH_NEW_MISMATCH = 1 << 10,
    /* It keeps both rules, but --strict or --fail-on names its label. */
    BREACH_ASKED_FOR = 1 << 11,
};

/* Each rule has all the bits from its first up to the first of what follows it. */
#define BREACHES_OF_RULE_1 ((uint32_t)BREACH_NEW_FAILURE - 1)
#define BREACHES_OF_RULE_2 ((uint32_t)BREACH_ASKED_FOR - BREACH_NEW_FAILURE)

enum exception {
    EXCEPTION_PARTIAL,
    EXCEPTION_TIMEOUT,
    EXCEPTION_FILTER,
    EXCEPTION_FAIL_ON,
    EXCEPTION_FLAKE,
    EXCEPTION_KNOWN_ISSUE,
    EXCEPTION_COUNT,

    FIRST_LATE_EXCEPTION = EXCEPTION_FILTER, /* from here on, they apply after the label is given */
};

#define EXCEPTION_BIT(exception) (UINT32_C(1) << (exception))

struct gate_options {
    bool partial;
    bool allow_flakes;
    bool strict;
    uint32_t fail_on; /* CHANGE_BIT()s */
};

/* The first step: sets `breaches`, less those that only say how much of the test was run. */
void gate_apply_rules(struct comparison *comparison, const struct gate_options *options);

/* The second, once it has its label and its known issues: the other exceptions, and `gates`. */
void gate_decide(struct comparison *comparison, const struct gate_options *options);

/*
 * Whether a baseline may take the new result, as --strict demands: it breaks no rule, leaves no
 * case out, and is not merely absent behind a crash.
 */
bool comparison_is_improvement(const struct comparison *comparison);

/* The breaches of one of the comparison's cases. */
uint32_t gate_case_breaches(const struct comparison *comparison, const struct case_change *change);

/* A word for programs, such as "allow-flakes". */
const char *exception_name(enum exception exception);

#endif
