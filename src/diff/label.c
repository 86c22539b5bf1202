#include "diff/label.h"

#include "diff/gate.h"

static bool ran(const struct test_case *test_case)
{
    return test_case && test_case->status != STATUS_SKIP;
}

enum case_label label_case(const struct comparison *comparison, const struct case_change *change)
{
    const struct test_case *before = change->old_case;
    const struct test_case *after = change->new_case;
    if (!ran(after) && test_case_passed(comparison->old_test, before)) {
        return CASE_LOST;
    }
    if (!ran(after)) {
        /* Some suites name a case only when it fails, so in a test that ran its absence is a fix.
         */
        bool test_ran = comparison->new_test && comparison->new_test->status != STATUS_SKIP;
        return before->in_every_run || change->behind_crash || !test_ran ? CASE_REMOVED
                                                                         : CASE_FIXED;
    }
    if (after->status == STATUS_CRASH) {
        return CASE_NOW_CRASHES;
    }
    if (after->status == STATUS_FAIL) {
        return change->behind_crash ? CASE_REVEALED : CASE_NOW_FAILS;
    }
    if (!ran(before)) {
        return CASE_ADDED;
    }
    return before->status == STATUS_PASS ? CASE_DRIFTED : CASE_FIXED;
}

static enum change label_breaches(const struct comparison *comparison)
{
    const uint32_t wrong_results = BREACH_NEW_FAILING_CASE | BREACH_NEW_MISMATCH |
                                   BREACH_CASE_STOPPED_PASSING | BREACH_CASE_CRASHED;
    uint32_t breaches = comparison->breaches;
    if (!comparison->before.known) {
        return CHANGE_NEW_FAILURE;
    }
    if (breaches & (BREACH_NEW_FAILURE | BREACH_NEW_CRASH)) {
        return CHANGE_REGRESSED;
    }
    bool only_fails = (breaches & BREACH_TEST_STOPPED_PASSING) && result_fails(comparison->after);
    return only_fails || (breaches & wrong_results) ? CHANGE_WORSE : CHANGE_LOST;
}

/* How many of a test's records changed in each way. */
struct record_news {
    size_t cases[CASE_LABEL_COUNT];
    size_t revealed_mismatches;
    size_t gone_mismatches;
};

static struct record_news count_news(const struct comparison *comparison)
{
    struct record_news news = {0};
    if (comparison_lacks_records(comparison)) {
        return news;
    }
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        news.cases[label_case(comparison, change)]++;
    }
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        news.revealed_mismatches += change->behind_crash && !change->mismatch->anonymous;
        news.gone_mismatches += change->change == RECORD_GONE;
    }
    return news;
}

static enum change label_details(const struct comparison *comparison,
                                 const struct record_news *news)
{
    if (comparison_lacks_records(comparison) || !comparison->old_test || !comparison->new_test) {
        return CHANGE_NONE;
    }
    bool is_flake = comparison->before.passed && result_fails(comparison->before);
    if (comparison_count_mismatches(comparison, RECORD_CHANGED) > 0 ||
        (news->gone_mismatches > 0 && !is_flake) ||
        test_prints_other_lines(comparison->old_test, comparison->new_test)) {
        return CHANGE_CHANGED;
    }
    return news->cases[CASE_DRIFTED] > 0 ? CHANGE_DRIFT : CHANGE_NONE;
}

/* For a test that failed in every attempt, and has run again. */
static enum change label_old_failure(const struct comparison *comparison,
                                     const struct record_news *news, bool partial)
{
    enum status status = comparison->after.status;
    if (status == STATUS_PASS && news->cases[CASE_REMOVED] > 0) {
        /* It passes because its failing cases were left out. */
        return partial ? CHANGE_NONE : CHANGE_REMOVED;
    }
    if (status != comparison->before.status) {
        return status == STATUS_PASS ? CHANGE_FIXED : CHANGE_BETTER;
    }
    if (news->cases[CASE_REVEALED] + news->revealed_mismatches > 0) {
        return CHANGE_REVEALED;
    }
    /* How far a test gets before a timeout is chance, and a crash may have eaten its last lines. */
    bool is_chance =
        comparison->after.passed || (comparison->new_test && test_timed_out(comparison->new_test));
    size_t gains = news->cases[CASE_FIXED] + news->cases[CASE_ADDED] +
                   (status == STATUS_FAIL ? news->gone_mismatches : 0);
    if (gains > 0 && !is_chance) {
        return CHANGE_BETTER;
    }
    bool dropped = news->cases[CASE_REMOVED] > 0 && status == STATUS_FAIL && !partial;
    return dropped ? CHANGE_REMOVED : label_details(comparison, news);
}

static enum change label_without_breaches(const struct comparison *comparison, bool partial)
{
    struct result_seen before = comparison->before;
    struct result_seen after = comparison->after;
    if (!before.known) {
        return result_fails(after) ? CHANGE_REVEALED : CHANGE_ADDED;
    }
    if (!after.known) {
        return CHANGE_REMOVED;
    }
    if (before.status == STATUS_SKIP || after.status == STATUS_SKIP) {
        if (before.status == after.status) {
            return CHANGE_NONE;
        }
        return before.status == STATUS_SKIP ? CHANGE_ADDED : CHANGE_REMOVED;
    }
    struct record_news news = count_news(comparison);
    if (!before.passed) {
        return label_old_failure(comparison, &news, partial);
    }
    /* A flake that happens to pass is not fixed. */
    bool has_more_cases = before.status == STATUS_PASS && news.cases[CASE_ADDED] > 0;
    return has_more_cases ? CHANGE_ADDED : label_details(comparison, &news);
}

static void drop_cases_outside_part(struct comparison *comparison)
{
    size_t kept = 0;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (change->new_case || !change->old_case->in_every_run ||
            result_is(comparison->after, STATUS_SKIP)) {
            comparison->cases.items[kept++] = *change;
        }
    }
    comparison->cases.count = kept;
}

void label_comparison(struct comparison *comparison, bool partial)
{
    comparison->change = comparison->breaches ? label_breaches(comparison)
                                              : label_without_breaches(comparison, partial);
    if (comparison->change == CHANGE_NONE) {
        comparison_release(comparison);
    } else if (partial) {
        drop_cases_outside_part(comparison);
    }
}
