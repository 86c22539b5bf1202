#include "diff/classify.h"

#include "diff/records.h"

struct side {
    const struct execution *execution; /* NULL if the run lacks the suite */
    GHashTable *tests;
    const struct test *suite_test;
    const struct test *blocker; /* what kept later tests from running */
    bool unlisted_pass;
    bool uniform; /* it has statuses only, and all are `status` */
    enum status status;
};

static struct side side_make(const struct run *run, const struct execution *execution)
{
    struct side side = {.execution = execution,
                        .tests = atom_table_new(),
                        .unlisted_pass = run->unlisted_pass,
                        .uniform = execution != NULL};
    for (size_t index = 0; execution && index < execution->tests.count; index++) {
        struct test *test = &execution->tests.items[index];
        g_hash_table_insert(side.tests, (gpointer)test->name, test);
        side.suite_test = test_is_suite(test) ? test : side.suite_test;
        side.blocker = test->ends_suite && !side.blocker ? test : side.blocker;
        side.status = execution->tests.items->status;
        side.uniform = side.uniform && test->status_only && test->status == side.status;
    }
    return side;
}

static enum change of_statuses(enum status before, enum status after)
{
    static const enum change table[STATUS_COUNT][STATUS_COUNT] = {
        /* now:           skip            pass          fail              crash */
        [STATUS_SKIP] = {CHANGE_NONE, CHANGE_ADDED, CHANGE_REGRESSED, CHANGE_REGRESSED},
        [STATUS_PASS] = {CHANGE_LOST, CHANGE_NONE, CHANGE_REGRESSED, CHANGE_REGRESSED},
        [STATUS_FAIL] = {CHANGE_REMOVED, CHANGE_FIXED, CHANGE_NONE, CHANGE_REGRESSED},
        [STATUS_CRASH] = {CHANGE_REMOVED, CHANGE_FIXED, CHANGE_BETTER, CHANGE_NONE},
    };
    return table[before][after];
}

static enum change of_findings(enum status status, struct findings findings)
{
    if (status == STATUS_FAIL) {
        if (findings.new_fault || findings.gone_fault) {
            return findings.new_fault ? CHANGE_WORSE : CHANGE_BETTER;
        }
        return findings.other_values ? CHANGE_CHANGED : CHANGE_NONE;
    }
    if (findings.lost_case) {
        return CHANGE_LOST;
    }
    if (findings.new_fault || findings.gone_fault || findings.other_values) {
        return CHANGE_CHANGED;
    }
    return findings.drift ? CHANGE_DRIFT : CHANGE_NONE;
}

/*
 * One source says "the suite was skipped" or "failed at start-up" where the CTS's JSON gives every
 * test that status, and a console says "the suite passed" where a log names the tests.
 */
static bool is_same_fact(const struct test *test, const struct side *own, const struct side *other)
{
    if (test_is_suite(test)) {
        return other->execution &&
               (test->status == STATUS_PASS || (other->uniform && other->status == test->status));
    }
    return own->uniform && other->suite_test && other->suite_test->status == test->status &&
           other->execution->tests.count == 1;
}

/* A test that runs before the one that used to crash was not hidden by that crash. */
static bool was_hidden(const struct test *test, const struct side *old_side,
                       const struct side *new_side)
{
    if (!old_side->blocker) {
        return false;
    }
    const struct test *blocker_now = g_hash_table_lookup(new_side->tests, old_side->blocker->name);
    return !blocker_now || test->status_only || test > blocker_now;
}

static enum change of_arrival(struct comparison *comparison, const struct side *old_side,
                              const struct side *new_side)
{
    const struct test *test = comparison->new_test;
    if (old_side->unlisted_pass && !test_is_suite(test)) {
        comparison->old_status = status_name(STATUS_PASS);
        return status_is_failing(test->status) ? CHANGE_REGRESSED : CHANGE_NONE;
    }
    if (is_same_fact(test, new_side, old_side)) {
        return CHANGE_NONE;
    }
    if (!status_is_failing(test->status)) {
        return CHANGE_ADDED;
    }
    bool revealed =
        test->status == STATUS_FAIL && !test_is_suite(test) && was_hidden(test, old_side, new_side);
    return revealed ? CHANGE_REVEALED : CHANGE_NEW_FAILURE;
}

static enum change of_absence(struct comparison *comparison, const struct side *old_side,
                              const struct side *new_side)
{
    const struct test *test = comparison->old_test;
    bool is_build = atom_is(test->execution->suite, SUITE_TOOLCHAIN);
    if (new_side->unlisted_pass && !test_is_suite(test) && !is_build) {
        comparison->new_status = status_name(STATUS_PASS);
        return status_is_failing(test->status) ? CHANGE_FIXED : CHANGE_NONE;
    }
    if (is_same_fact(test, old_side, new_side)) {
        return CHANGE_NONE;
    }
    comparison->blocker = test_is_suite(test) ? NULL : new_side->blocker;
    /* A build log with no diagnostics left in it makes no test, so its absence is no loss. */
    return test->status == STATUS_PASS && !is_build ? CHANGE_LOST : CHANGE_REMOVED;
}

static void classify(struct diff *diff, struct comparison comparison, const struct side *old_side,
                     const struct side *new_side, bool partial)
{
    const struct test *before = comparison.old_test;
    const struct test *after = comparison.new_test;
    comparison.old_status = before ? status_name(before->status) : NULL;
    comparison.new_status = after ? status_name(after->status) : NULL;
    if (before && after) {
        /* A suite that used to crash at exit now crashes before it is done. */
        bool crashes_sooner = test_is_suite(after) && after->ends_suite && !before->ends_suite &&
                              !before->status_only;
        comparison.change = crashes_sooner && before->status == after->status
                                ? CHANGE_REGRESSED
                                : of_statuses(before->status, after->status);
    } else {
        comparison.change = after ? of_arrival(&comparison, old_side, new_side)
                                  : of_absence(&comparison, old_side, new_side);
    }
    if (comparison.change != CHANGE_NONE) {
        (void)records_compare(diff, &comparison, partial);
    } else if (before && after && !before->status_only && !after->status_only &&
               (after->status == STATUS_PASS || after->status == STATUS_FAIL)) {
        comparison.change = of_findings(after->status, records_compare(diff, &comparison, partial));
    }
    if (comparison.change == CHANGE_NONE) {
        ARRAY_RELEASE(comparison.cases);
        ARRAY_RELEASE(comparison.mismatches);
    }
    (void)ARRAY_PUSH(diff->comparisons, comparison);
}

static bool are_two_builds(struct pair pair)
{
    return pair.old_side && pair.new_side && atom_is(pair.new_side->suite, SUITE_TOOLCHAIN) &&
           pair.old_side->tests.count == 1 && pair.new_side->tests.count == 1;
}

bool classify_pair(struct diff *diff, struct pair pair, bool partial)
{
    struct side old_side = side_make(diff->old_run, pair.old_side);
    struct side new_side = side_make(diff->new_run, pair.new_side);
    bool two_builds = are_two_builds(pair); /* they pair up whatever their files are called */
    bool in_common =
        (pair.old_side && new_side.suite_test) || old_side.unlisted_pass || new_side.unlisted_pass;
    for (size_t index = 0; pair.new_side && index < pair.new_side->tests.count; index++) {
        const struct test *after = &pair.new_side->tests.items[index];
        const struct test *before = two_builds ? pair.old_side->tests.items
                                               : g_hash_table_lookup(old_side.tests, after->name);
        in_common = in_common || before;
        classify(diff, (struct comparison){.old_test = before, .new_test = after}, &old_side,
                 &new_side, partial);
    }
    bool skipped_whole = new_side.suite_test && new_side.suite_test->status == STATUS_SKIP;
    bool reports_absent = pair.old_side && !two_builds && (!partial || skipped_whole);
    for (size_t index = 0; reports_absent && index < pair.old_side->tests.count; index++) {
        const struct test *before = &pair.old_side->tests.items[index];
        if (!g_hash_table_contains(new_side.tests, before->name)) {
            classify(diff, (struct comparison){.old_test = before}, &old_side, &new_side, partial);
        }
    }
    g_hash_table_unref(old_side.tests);
    g_hash_table_unref(new_side.tests);
    return in_common;
}
