#include "diff/classify.h"

#include "diff/records.h"
#include "model/reading.h"

struct classifier {
    struct diff *diff;
    const struct pairing *pairing;
    bool partial;
};

static enum change of_statuses(const struct test *before, const struct test *after)
{
    static const enum change table[STATUS_COUNT][STATUS_COUNT] = {
        /* now:           skip            pass          fail              crash */
        [STATUS_SKIP] = {CHANGE_NONE, CHANGE_ADDED, CHANGE_REGRESSED, CHANGE_REGRESSED},
        [STATUS_PASS] = {CHANGE_LOST, CHANGE_NONE, CHANGE_REGRESSED, CHANGE_REGRESSED},
        [STATUS_FAIL] = {CHANGE_REMOVED, CHANGE_FIXED, CHANGE_NONE, CHANGE_REGRESSED},
        [STATUS_CRASH] = {CHANGE_REMOVED, CHANGE_FIXED, CHANGE_BETTER, CHANGE_NONE},
    };
    /* A suite that used to crash at exit now crashes before it is done. */
    if (test_is_suite(after) && before->status == after->status && after->ends_suite &&
        !before->ends_suite && !before->status_only) {
        return CHANGE_REGRESSED;
    }
    return table[before->status][after->status];
}

static size_t count_failures(const struct test *test)
{
    return test_count_attempts(test, STATUS_FAIL) + test_count_attempts(test, STATUS_CRASH);
}

/* The worst status alone would let one attempt hide what became of another. */
static enum change of_attempts(const struct test *before, const struct test *after)
{
    if (test_count_attempts(after, STATUS_PASS) >= test_count_attempts(before, STATUS_PASS)) {
        return CHANGE_NONE;
    }
    if (count_failures(after) > count_failures(before)) {
        return CHANGE_WORSE;
    }
    return test_count_attempts(after, STATUS_SKIP) > test_count_attempts(before, STATUS_SKIP)
               ? CHANGE_LOST
               : CHANGE_NONE;
}

/* 1.0 could file one device's JSON under another device, whose tests then seemed to have passed. */
static bool may_be_misfiled(const struct test *before)
{
    return before->status_only && before->execution->has_variants &&
           before->origin->device_type->length > 0 && atom_is(before->rules, RULES_FIRST) &&
           span_ends(atom_span(before->file), ".json");
}

bool classify_is_flake(const struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    if (!after) {
        return false;
    }
    /* A known flake that was not retried this time may fail at other inputs. */
    return test_is_flaky(after) || (comparison->change == CHANGE_WORSE && test_is_flaky(before) &&
                                    of_attempts(before, after) == CHANGE_NONE);
}

static enum change of_findings(enum status status, struct findings findings)
{
    if (status == STATUS_FAIL && (findings.new_fault || findings.gone_fault)) {
        return findings.new_fault ? CHANGE_WORSE : CHANGE_BETTER;
    }
    if (status == STATUS_PASS && findings.lost_case) {
        return CHANGE_LOST;
    }
    if (findings.new_fault || findings.gone_fault || findings.other_values) {
        return CHANGE_CHANGED;
    }
    return findings.drift ? CHANGE_DRIFT : CHANGE_NONE;
}

static enum change of_both(const struct classifier *classifier, struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    /* Where 1.0 stored the worst of several results, each of them may be milder and lack records.
     */
    const struct counterpart *claimed =
        counterpart_of(side_of(classifier->pairing->old_sides, before), before);
    bool pooled = claimed->claims > 1;
    if (pooled && after->status < before->status && claimed->worst >= before->status) {
        return CHANGE_NONE;
    }
    enum change change = of_statuses(before, after);
    if (change > CHANGE_LOST && of_attempts(before, after) != CHANGE_NONE) {
        change = of_attempts(before, after);
    }
    bool has_records = !before->status_only && !after->status_only &&
                       (after->status == STATUS_PASS || after->status == STATUS_FAIL);
    if (change == CHANGE_NONE && !has_records) {
        return CHANGE_NONE;
    }
    struct findings findings = records_compare(classifier->diff, comparison, classifier->partial);
    if (pooled) {
        findings = (struct findings){.new_fault = findings.new_fault, .drift = findings.drift};
    }
    return change != CHANGE_NONE ? change : of_findings(after->status, findings);
}

/* Whether the variant has statuses only, and all are `status`. */
static bool is_uniform(const struct side *side, enum status status)
{
    ARRAY_EACH(const struct test, test, side->execution->tests) {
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
static bool is_told_as_suite(const struct side *side)
{
    const struct side *other = side->partner;
    return other && other->suite_test && other->execution->tests.count == 1 &&
           is_uniform(side, other->suite_test->status);
}

static bool is_told_by_tests(const struct test *suite_test, const struct side *side)
{
    return side->partner &&
           (suite_test->status == STATUS_PASS || is_uniform(side->partner, suite_test->status));
}

/* What one variant says about the tests that only it has. */
struct loner {
    const struct side *side;
    bool told_as_suite;
};

static bool is_same_fact(const struct test *test, const struct loner *own)
{
    return test_is_suite(test) ? is_told_by_tests(test, own->side) : own->told_as_suite;
}

/* The last test of `first`'s log that the old run reached too, or NULL. `*end` gets the log's end.
 */
static const struct test *last_reached(const struct side *side, const struct test *first,
                                       const struct test **end)
{
    const struct test *reached = NULL;
    const struct test *test = first;
    for (; test <= ARRAY_LAST(side->execution->tests) && test->file == first->file; test++) {
        reached = counterpart_of(side, test)->test && !test_is_suite(test) ? test : reached;
    }
    *end = test;
    return reached;
}

/* Where 1.0 could not read a log's verdicts, it kept those lines as records of the suite. */
static bool failed_unread(const struct test *test, const struct side *old_side)
{
    const struct test *suite = old_side ? old_side->suite_test : NULL;
    if (!suite || !atom_is(suite->rules, RULES_FIRST) || test->status != STATUS_FAIL) {
        return false;
    }
    ARRAY_EACH(const struct mismatch, record, suite->mismatches) {
        struct span text = atom_span(record->text);
        if (span_strip_prefix(&text, test->name->text) && span_is(text, " FAILED")) {
            return true;
        }
    }
    return false;
}

static enum change of_arrival(const struct classifier *classifier, struct comparison *comparison,
                              const struct loner *own, bool runs_before_known_tests)
{
    const struct test *test = comparison->new_test;
    if (classifier->diff->old_run->unlisted_pass && !test_is_suite(test)) {
        comparison->old_status = status_name(STATUS_PASS);
        return status_is_failing(test->status) ? CHANGE_REGRESSED : CHANGE_NONE;
    }
    if (is_same_fact(test, own)) {
        return CHANGE_NONE;
    }
    if (!status_is_failing(test->status)) {
        return CHANGE_ADDED;
    }
    const struct side *old_side = own->side->partner;
    if (failed_unread(test, old_side)) {
        comparison->old_status = status_name(STATUS_FAIL);
        return CHANGE_NONE;
    }
    bool was_hidden =
        old_side && old_side->blocker && (test->status_only || !runs_before_known_tests);
    return was_hidden && test->status == STATUS_FAIL && !test_is_suite(test) ? CHANGE_REVEALED
                                                                             : CHANGE_NEW_FAILURE;
}

static enum change of_absence(const struct classifier *classifier, struct comparison *comparison,
                              const struct loner *own)
{
    const struct test *test = comparison->old_test;
    bool is_build = atom_is(test->execution->suite, SUITE_TOOLCHAIN);
    if (classifier->diff->new_run->unlisted_pass && !test_is_suite(test) && !is_build) {
        comparison->new_status = status_name(STATUS_PASS);
        return status_is_failing(test->status) ? CHANGE_FIXED : CHANGE_NONE;
    }
    if (is_same_fact(test, own)) {
        return CHANGE_NONE;
    }
    const struct side *new_side = own->side->partner;
    comparison->blocker = new_side && !test_is_suite(test) ? new_side->blocker : NULL;
    /* A build log with no diagnostics left in it makes no test, so its absence is no loss. */
    return test_count_attempts(test, STATUS_PASS) > 0 && !is_build ? CHANGE_LOST : CHANGE_REMOVED;
}

static struct comparison comparison_make(const struct test *before, const struct test *after)
{
    return (struct comparison){.old_test = before,
                               .new_test = after,
                               .old_status = before ? status_name(before->status) : NULL,
                               .new_status = after ? status_name(after->status) : NULL};
}

static void add_comparison(struct diff *diff, struct comparison comparison)
{
    if (comparison.change == CHANGE_LOST && may_be_misfiled(comparison.old_test)) {
        comparison.change = CHANGE_REMOVED;
    }
    if (comparison.change == CHANGE_NONE) {
        ARRAY_RELEASE(comparison.cases);
        ARRAY_RELEASE(comparison.mismatches);
    }
    (void)ARRAY_PUSH(diff->comparisons, comparison);
}

static void classify_present(const struct classifier *classifier, const struct side *side)
{
    struct loner own = {side, is_told_as_suite(side)};
    const struct test *reached = NULL;
    const struct test *log_end = side->execution->tests.items;
    ARRAY_EACH(const struct test, after, side->execution->tests) {
        if (after == log_end) {
            reached = last_reached(side, after, &log_end);
        }
        struct comparison comparison = comparison_make(counterpart_of(side, after)->test, after);
        if (comparison.old_test) {
            comparison.change = of_both(classifier, &comparison);
        } else {
            comparison.change =
                of_arrival(classifier, &comparison, &own, reached && after < reached);
            (void)records_compare(classifier->diff, &comparison, classifier->partial);
        }
        add_comparison(classifier->diff, comparison);
    }
}

static void classify_absent(const struct classifier *classifier, const struct side *side)
{
    const struct test *new_suite = side->partner ? side->partner->suite_test : NULL;
    bool skipped_whole = new_suite && new_suite->status == STATUS_SKIP;
    if (classifier->partial && !skipped_whole) {
        return;
    }
    struct loner own = {side, is_told_as_suite(side)};
    ARRAY_EACH(const struct test, before, side->execution->tests) {
        if (!counterpart_of(side, before)->test) {
            struct comparison comparison = comparison_make(before, NULL);
            comparison.change = of_absence(classifier, &comparison, &own);
            add_comparison(classifier->diff, comparison);
        }
    }
}

/* A variant of either run, and the variant under whose name it is shown. */
struct section {
    const struct side *side;
    const struct execution *heading;
    bool is_old;
};

static int by_heading(const void *left, const void *right)
{
    const struct section *a = left;
    const struct section *b = right;
    int order = atom_compare(a->heading->suite, b->heading->suite);
    order = order ? order : atom_compare(a->heading->title, b->heading->title);
    order = order ? order : ORDER(a->is_old, b->is_old);
    return order ? order : ORDER(a->side, b->side);
}

void classify_all(struct diff *diff, const struct pairing *pairing, bool partial)
{
    ARRAY(struct section) sections = {0};
    ARRAY_EACH(const struct side, side, pairing->new_sides) {
        (void)ARRAY_PUSH(sections, ((struct section){side, side->execution, false}));
    }
    ARRAY_EACH(const struct side, side, pairing->old_sides) {
        const struct side *shown_with = side->partner ? side->partner : side;
        (void)ARRAY_PUSH(sections, ((struct section){side, shown_with->execution, true}));
    }
    ARRAY_SORT(sections, by_heading);
    struct classifier classifier = {diff, pairing, partial};
    ARRAY_EACH(const struct section, section, sections) {
        (section->is_old ? classify_absent : classify_present)(&classifier, section->side);
    }
    ARRAY_RELEASE(sections);
}
