#include "diff/gate.h"

/* Rule 1: every check that was seen to pass in the old run is seen to pass in the new one. */

static uint32_t test_must_pass_again(const struct comparison *test)
{
    if (!test->before.passed || test->after.passed) {
        return 0;
    }
    return test->after.known ? BREACH_TEST_STOPPED_PASSING : BREACH_TEST_ABSENT;
}

static uint32_t case_must_pass_again(const struct comparison *test, const struct case_change *each)
{
    if (!test_case_passed(test->old_test, each->old_case) ||
        test_case_passed(test->new_test, each->new_case)) {
        return 0;
    }
    if (!each->new_case && !result_is(test->after, STATUS_SKIP)) {
        return each->behind_crash ? BREACH_CASE_CUT_OFF : BREACH_CASE_ABSENT;
    }
    if (!each->new_case || each->new_case->status == STATUS_SKIP) {
        return BREACH_CASE_SKIPPED;
    }
    return each->new_case->status == STATUS_CRASH ? BREACH_CASE_CRASHED
                                                  : BREACH_CASE_STOPPED_PASSING;
}

/* Rule 2: every fault of the new run was in the old one too, or the old run died before it. */

/* A suite that crashed only at exit, and now does before its last test, has a new crash. */
static bool now_dies_before_its_end(const struct comparison *test)
{
    return !comparison_lacks_records(test) && test_is_suite(test->new_test) &&
           test->new_test->ends_suite && !test->old_test->ends_suite;
}

static uint32_t test_must_not_newly_fail(const struct comparison *test)
{
    if (!result_fails(test->after) || test->behind_old_crash) {
        return 0;
    }
    bool crashed_before = result_is(test->before, STATUS_CRASH) && !now_dies_before_its_end(test);
    bool is_new_crash = result_is(test->after, STATUS_CRASH) && !crashed_before;
    return (result_fails(test->before) ? 0U : BREACH_NEW_FAILURE) |
           (is_new_crash ? BREACH_NEW_CRASH : 0U);
}

/* A case in which the process died is the test's crash, which is judged above. */
static uint32_t case_must_not_newly_fail(const struct case_change *each)
{
    bool fails = each->new_case && each->new_case->status == STATUS_FAIL;
    bool failed = each->old_case && status_is_failing(each->old_case->status);
    return fails && !failed && !each->behind_crash ? BREACH_NEW_FAILING_CASE : 0U;
}

static uint32_t mismatch_must_not_be_new(const struct mismatch_change *each)
{
    bool is_new = each->change == RECORD_NEW && !each->mismatch->anonymous;
    return is_new && !each->behind_crash ? BREACH_NEW_MISMATCH : 0U;
}

uint32_t gate_case_breaches(const struct comparison *comparison, const struct case_change *change)
{
    return case_must_pass_again(comparison, change) | case_must_not_newly_fail(change);
}

static uint32_t find_breaches(const struct comparison *test)
{
    uint32_t breaches = test_must_pass_again(test) | test_must_not_newly_fail(test);
    if (comparison_lacks_records(test)) {
        return breaches;
    }
    ARRAY_EACH(const struct case_change, each, test->cases) {
        breaches |= gate_case_breaches(test, each);
    }
    ARRAY_EACH(const struct mismatch_change, each, test->mismatches) {
        breaches |= mismatch_must_not_be_new(each);
    }
    return breaches;
}

/* The exceptions. Each returns the breaches that it lets through. */

#define EVERY_BREACH UINT32_MAX

static uint32_t outside_partial_run(const struct comparison *test G_GNUC_UNUSED,
                                    const struct gate_options *options)
{
    return options->partial ? BREACH_TEST_ABSENT | BREACH_CASE_ABSENT | BREACH_CASE_CUT_OFF : 0U;
}

static uint32_t timed_out_on_both_sides(const struct comparison *test,
                                        const struct gate_options *options G_GNUC_UNUSED)
{
    bool both = test->old_test && test->new_test && test_timed_out(test->old_test) &&
                test_timed_out(test->new_test);
    return both ? BREACH_CASE_CRASHED | BREACH_CASE_CUT_OFF : 0U;
}

static uint32_t outside_filter(const struct comparison *test,
                               const struct gate_options *options G_GNUC_UNUSED)
{
    return test->not_chosen ? EVERY_BREACH : 0U;
}

bool comparison_is_improvement(const struct comparison *comparison)
{
    const uint32_t incomplete = EXCEPTION_BIT(EXCEPTION_PARTIAL) | EXCEPTION_BIT(EXCEPTION_TIMEOUT);
    return (CHANGES_THAT_IMPROVE & CHANGE_BIT(comparison->change)) &&
           !(comparison->exceptions & incomplete) && !comparison->blocker;
}

static bool label_is_asked_for(const struct comparison *test, const struct gate_options *options)
{
    return (options->fail_on & CHANGE_BIT(test->change)) ||
           (options->strict && comparison_is_improvement(test));
}

static uint32_t label_left_out(const struct comparison *test, const struct gate_options *options)
{
    return label_is_asked_for(test, options) ? 0U : EVERY_BREACH;
}

/*
 * A fault that breaks no part of rule 2 was there before. A changed one is another fault, and so is
 * a failure where the test only crashed.
 */
static bool has_old_fault_in_its_only_attempt(const struct comparison *test)
{
    return test->old_test && test->new_test && result_fails(test->after) &&
           test_attempt_count(test->new_test) == 1 &&
           test_count_attempts(test->old_test, test->after.status) > 0 &&
           !(test->breaches & BREACHES_OF_RULE_2) &&
           comparison_count_mismatches(test, RECORD_CHANGED) == 0 &&
           !test_prints_other_lines(test->old_test, test->new_test);
}

static uint32_t flake(const struct comparison *test, const struct gate_options *options)
{
    if (!options->allow_flakes) {
        return 0;
    }
    bool is_flaky_now = result_fails(test->after) && test->after.passed;
    if (is_flaky_now) {
        return BREACHES_OF_RULE_2 | BREACH_ASKED_FOR;
    }
    /* What was flaky before may have been unlucky, if it had no second attempt. */
    uint32_t of_flaky_test =
        BREACH_TEST_STOPPED_PASSING | BREACH_CASE_CRASHED | BREACH_CASE_CUT_OFF;
    return has_old_fault_in_its_only_attempt(test)
               ? BREACH_CASE_STOPPED_PASSING | (test->before.passed ? of_flaky_test : 0U)
               : 0U;
}

static uint32_t known_issue(const struct comparison *test,
                            const struct gate_options *options G_GNUC_UNUSED)
{
    return test->covered;
}

static const struct {
    const char *name;
    uint32_t (*lets_through)(const struct comparison *, const struct gate_options *);
} exceptions[EXCEPTION_COUNT] = {
    [EXCEPTION_PARTIAL] = {"partial", outside_partial_run},
    [EXCEPTION_TIMEOUT] = {"timeout", timed_out_on_both_sides},
    [EXCEPTION_FILTER] = {"filter", outside_filter},
    [EXCEPTION_FAIL_ON] = {"fail-on", label_left_out},
    [EXCEPTION_FLAKE] = {"allow-flakes", flake},
    [EXCEPTION_KNOWN_ISSUE] = {"known-issue", known_issue},
};

const char *exception_name(enum exception exception)
{
    return exceptions[exception].name;
}

static void apply_exceptions(struct comparison *test, const struct gate_options *options,
                             enum exception first, enum exception end)
{
    for (enum exception each = first; each < end && test->breaches; each++) {
        uint32_t lifted = test->breaches & exceptions[each].lets_through(test, options);
        test->breaches &= ~lifted;
        test->exceptions |= lifted ? EXCEPTION_BIT(each) : 0U;
    }
}

void gate_apply_rules(struct comparison *comparison, const struct gate_options *options)
{
    comparison->breaches = find_breaches(comparison);
    apply_exceptions(comparison, options, 0, FIRST_LATE_EXCEPTION);
}

void gate_decide(struct comparison *comparison, const struct gate_options *options)
{
    if (!comparison->breaches && label_is_asked_for(comparison, options)) {
        comparison->breaches = BREACH_ASKED_FOR;
    }
    apply_exceptions(comparison, options, FIRST_LATE_EXCEPTION, EXCEPTION_COUNT);
    comparison->gates = comparison->breaches != 0;
    if (!(comparison->exceptions & EXCEPTION_BIT(EXCEPTION_KNOWN_ISSUE)) || comparison->gates) {
        comparison->excuse = NULL;
    }
    comparison->allowed_flake = !comparison->gates && !comparison->excuse &&
                                (comparison->exceptions & EXCEPTION_BIT(EXCEPTION_FLAKE));
}
