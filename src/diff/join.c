#include "diff/join.h"

#include "diff/records.h"

static struct result_seen seen_of(const struct test *test)
{
    return test ? (struct result_seen){true, test->status == STATUS_PASS || test_is_flaky(test),
                                       test->status}
                : (struct result_seen){0};
}

/* The result of a test that a run does not list, but whose status follows from what it says. */
static struct result_seen implied(enum status status)
{
    return (struct result_seen){true, status == STATUS_PASS, status};
}

/* A list of failures does not tell a pass from a skip, so a test that it lacks may be either. */
static struct result_seen unlisted(const struct test *other)
{
    return implied(other->status == STATUS_SKIP ? STATUS_SKIP : STATUS_PASS);
}

static struct comparison comparison_make(const struct test *before, const struct test *after)
{
    struct comparison comparison = {.old_test = before,
                                    .new_test = after,
                                    .old_status = before ? status_name(before->status) : NULL,
                                    .new_status = after ? status_name(after->status) : NULL,
                                    .before = seen_of(before),
                                    .after = seen_of(after)};
    if (after && test_may_have_crashed(after) && result_is(comparison.before, STATUS_CRASH)) {
        comparison.after = comparison.before;
    }
    return comparison;
}

/* Whether the variant has statuses only, and all are `status`. */
static bool is_uniform(const struct paired_variant *variant, enum status status)
{
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        if (!test->status_only || test->status != status) {
            return false;
        }
    }
    return true;
}

/*
 * One source says "the suite was skipped" or "failed at start-up" where the CTS's JSON gives every
 * test that status, and a console says "the suite passed" where a log names the tests.
 */
static bool other_side_has_suite_result(const struct paired_variant *variant)
{
    const struct paired_variant *other = variant->partner;
    return other && other->suite_test && other->execution->tests.count == 1 &&
           is_uniform(variant, other->suite_test->status);
}

static bool other_side_has_test_results(const struct test *suite_test,
                                        const struct paired_variant *variant)
{
    return variant->partner &&
           (suite_test->status == STATUS_PASS || is_uniform(variant->partner, suite_test->status));
}

/* Whether the other run says the same of the suite as a whole, or of each of its tests. */
static bool other_side_implies(const struct test *test, const struct paired_variant *variant,
                               bool has_suite_result)
{
    return test_is_suite(test) ? other_side_has_test_results(test, variant) : has_suite_result;
}

/*
 * Whether a crash kept the rest of the suite from running. A crash that was accepted into a
 * baseline did not, if the results of the later tests still stand behind it.
 */
static bool died_early(const struct paired_variant *variant)
{
    const struct test *blocker = variant ? variant->blocker : NULL;
    if (!blocker || test_is_suite(blocker) || blocker->status_only) {
        return blocker != NULL;
    }
    struct test *const *last = ARRAY_LAST(variant->execution->tests);
    return (test_is_suite(last[0]) ? last[-1] : last[0])->ends_suite;
}

/* The last test of `first`'s log that the old run has too, or NULL. */
static const struct test *last_reached(const struct paired_variant *variant,
                                       const struct test *first)
{
    const struct execution *execution = variant->execution;
    const struct test *reached = NULL;
    for (size_t index = first->position;
         index < execution->tests.count && execution->tests.items[index]->file == first->file;
         index++) {
        const struct test *test = execution->tests.items[index];
        reached = counterpart_of(variant, test)->test && !test_is_suite(test) ? test : reached;
    }
    return reached;
}

static void add_comparison(struct diff *diff, struct comparison *comparison)
{
    records_compare(diff, comparison);
    (void)ARRAY_PUSH(diff->comparisons, *comparison);
}

/* `reached` is the last test of its log that the old run got to. */
static bool is_behind_old_crash(const struct test *test, const struct test *reached)
{
    if (test_is_suite(test)) {
        return reached && test->status == STATUS_CRASH && !test->ends_suite; /* at exit */
    }
    return test->status_only || !reached || test->position > reached->position;
}

static void join_new_tests(struct diff *diff, const struct paired_variant *variant)
{
    bool has_suite_result = other_side_has_suite_result(variant);
    bool old_died = died_early(variant->partner);
    const struct test *reached = NULL;
    const struct atom *log = NULL;
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        if (test->file != log) {
            log = test->file;
            reached = last_reached(variant, test);
        }
        struct comparison comparison = comparison_make(counterpart_of(variant, test)->test, test);
        bool is_new = !comparison.old_test;
        if (is_new && diff->old_run->unlisted_pass && !test_is_suite(test)) {
            comparison.before = unlisted(test);
            comparison.old_status = status_name(STATUS_PASS);
        } else if (is_new && other_side_implies(test, variant, has_suite_result)) {
            comparison.before = comparison.after;
        } else if (is_new) {
            comparison.behind_old_crash = old_died && is_behind_old_crash(test, reached);
        }
        add_comparison(diff, &comparison);
    }
}

static void join_absent_tests(struct diff *diff, const struct paired_variant *variant)
{
    const struct paired_variant *new_variant = variant->partner;
    bool has_suite_result = other_side_has_suite_result(variant);
    bool is_build = atom_is(variant->execution->suite, SUITE_TOOLCHAIN);
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        if (counterpart_of(variant, test)->test) {
            continue;
        }
        struct comparison comparison = comparison_make(test, NULL);
        if (is_build) {
            /* A build log with no diagnostics left in it makes no test, so nothing is lost. */
            comparison.before.passed = false;
        } else if (diff->new_run->omits_expected && status_is_failing(test->status)) {
            comparison.after = comparison.before;
            comparison.new_status = comparison.old_status;
        } else if (diff->new_run->unlisted_pass && !test_is_suite(test)) {
            comparison.after = unlisted(test);
            comparison.new_status = status_name(STATUS_PASS);
        } else if (other_side_implies(test, variant, has_suite_result)) {
            comparison.after = comparison.before;
        } else if (new_variant && new_variant->suite_test &&
                   new_variant->suite_test->status == STATUS_SKIP) {
            comparison.after = implied(STATUS_SKIP);
        } else if (new_variant && !test_is_suite(test)) {
            comparison.blocker = new_variant->blocker;
        }
        add_comparison(diff, &comparison);
    }
}

/* A variant of either run, and the variant under whose name it is shown. */
struct headed_variant {
    const struct paired_variant *variant;
    const struct execution *heading;
    bool is_old;
};

static int by_heading(const void *left, const void *right)
{
    const struct headed_variant *a = left;
    const struct headed_variant *b = right;
    int order = atom_compare(a->heading->suite, b->heading->suite);
    order = order ? order : atom_compare(a->heading->title, b->heading->title);
    order = order ? order : ORDER(a->is_old, b->is_old);
    return order ? order : ORDER(a->variant, b->variant);
}

/* Every test of the new run gets a comparison, and then each old one that was left without. */
void join_tests(struct diff *diff, const struct pairing *pairing)
{
    ARRAY(struct headed_variant) all = {0};
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        (void)ARRAY_PUSH(all, ((struct headed_variant){variant, variant->execution, false}));
    }
    ARRAY_EACH(const struct paired_variant, variant, pairing->old_variants) {
        const struct paired_variant *shown_with = variant->partner ? variant->partner : variant;
        (void)ARRAY_PUSH(all, ((struct headed_variant){variant, shown_with->execution, true}));
    }
    ARRAY_SORT(all, by_heading);
    ARRAY_EACH(const struct headed_variant, each, all) {
        (each->is_old ? join_absent_tests : join_new_tests)(diff, each->variant);
    }
    ARRAY_RELEASE(all);
}
