#include "diff/records.h"

#include "diff/case_index.h"
#include "diff/reread.h"
#include "model/details.h"

static guint hash_expected(gconstpointer key)
{
    return atom_mix(mismatch_hash_identity(key), ((const struct mismatch *)key)->expected);
}

static gboolean same_expected(gconstpointer a, gconstpointer b)
{
    return mismatch_same_identity(a, b) && atom_same(((const struct mismatch *)a)->expected,
                                                     ((const struct mismatch *)b)->expected);
}

static guint hash_values(gconstpointer key)
{
    return atom_mix(hash_expected(key), ((const struct mismatch *)key)->actual);
}

static gboolean same_values(gconstpointer a, gconstpointer b)
{
    return same_expected(a, b) &&
           atom_same(((const struct mismatch *)a)->actual, ((const struct mismatch *)b)->actual);
}

/* Maps each key to the one mismatch that has it, or to NULL if several do. */
static GHashTable *index_mismatches(const struct test *test, GHashFunc hash, GEqualFunc same)
{
    GHashTable *index = g_hash_table_new(hash, same);
    for (size_t position = 0; test && position < test->mismatches.count; position++) {
        struct mismatch *mismatch = &test->mismatches.items[position];
        if (!mismatch->anonymous && !g_hash_table_add(index, mismatch)) {
            g_hash_table_insert(index, mismatch, NULL);
        }
    }
    return index;
}

/* Built only where several old mismatches have one identity. */
struct old_index {
    GHashTable *expected;
    GHashTable *values;
};

/*
 * Whether `after` is evidence that the driver now answers otherwise. With a random input or an
 * address, other values prove nothing, unless they are wrong in another way.
 */
static bool is_other_answer(const struct diff *diff, const struct mismatch *before,
                            const struct mismatch *after)
{
    const struct pattern *old_pattern = run_pattern(diff->old_run, before);
    const struct pattern *new_pattern = run_pattern(diff->new_run, after);
    if (same_values(before, after) || (old_pattern->comparison == PATTERN_ADDRESS &&
                                       new_pattern->comparison == PATTERN_ADDRESS)) {
        return false;
    }
    if (same_expected(before, after) &&
        span_same(details_find(before->details, "input"), details_find(after->details, "input"))) {
        return true;
    }
    return !atom_same(old_pattern->title, new_pattern->title) &&
           (old_pattern->comparison == PATTERN_EXACT || new_pattern->comparison == PATTERN_EXACT);
}

/* Among several old mismatches of one identity, the one with the same expected value. */
static const struct mismatch *counterpart(struct old_index *index, const struct test *old_test,
                                          const struct mismatch *after)
{
    if (!index->values) {
        index->expected = index_mismatches(old_test, hash_expected, same_expected);
        index->values = index_mismatches(old_test, hash_values, same_values);
    }
    gpointer found = NULL;
    if (!g_hash_table_contains(index->values, after)) {
        (void)g_hash_table_lookup_extended(index->expected, after, &found, NULL);
    }
    return found;
}

/* One test's cases and mismatches on both sides, indexed for comparing. */
struct record_sides {
    const struct diff *diff;
    struct comparison *comparison;
    struct case_index old_cases;
    struct case_index new_cases;
    GHashTable *old_identities;
    GHashTable *new_identities;
    struct reread reread;
};

static void add_mismatch_change(struct comparison *comparison, enum record_change change,
                                const struct mismatch *mismatch, const struct mismatch *before,
                                bool behind_crash)
{
    (void)ARRAY_PUSH(comparison->mismatches,
                     ((struct mismatch_change){change, mismatch, before ? before->actual : NULL,
                                               before, behind_crash}));
}

/* The first of the new test's mismatches from which on the old test may have been dead, or NULL. */
static const struct mismatch *first_unreached(const struct record_sides *records)
{
    const struct test *old_test = records->comparison->old_test;
    const struct test *new_test = records->comparison->new_test;
    if (!old_test || test_count_attempts(old_test, STATUS_CRASH) < test_attempt_count(old_test)) {
        return NULL;
    }
    const struct mismatch *first = new_test->mismatches.items;
    ARRAY_EACH(const struct mismatch, after, new_test->mismatches) {
        if (g_hash_table_contains(records->old_identities, after)) {
            first = after + 1;
        }
    }
    return first;
}

static bool is_behind_crash(const struct record_sides *records, const struct mismatch *after,
                            const struct mismatch *unreached)
{
    if (records->comparison->behind_old_crash) {
        return true;
    }
    return after->case_name->length > 0
               ? case_index_died_before(&records->old_cases, after->case_name)
               : unreached && after >= unreached;
}

static void find_new_and_changed(struct record_sides *records)
{
    struct comparison *comparison = records->comparison;
    const struct test *old_test = comparison->old_test;
    const struct test *new_test = comparison->new_test;
    bool shows_anonymous = !old_test || old_test->status != new_test->status ||
                           test_prints_other_lines(old_test, new_test);
    const struct mismatch *unreached = first_unreached(records);
    struct old_index index = {NULL, NULL};
    ARRAY_EACH(const struct mismatch, after, new_test->mismatches) {
        gpointer only = NULL;
        if (after->anonymous) {
            if (shows_anonymous) {
                add_mismatch_change(comparison, RECORD_NEW, after, NULL, false);
            }
        } else if (g_hash_table_lookup_extended(records->old_identities, after, NULL, &only)) {
            const struct mismatch *before = only ? only : counterpart(&index, old_test, after);
            if (before && is_other_answer(records->diff, before, after) &&
                !reread_explains_values(&records->reread, before, after)) {
                add_mismatch_change(comparison, RECORD_CHANGED, after, before, false);
            }
        } else if (!reread_explains_new(&records->reread, after)) {
            add_mismatch_change(comparison, RECORD_NEW, after, NULL,
                                is_behind_crash(records, after, unreached));
        }
    }
    g_clear_pointer(&index.expected, g_hash_table_unref);
    g_clear_pointer(&index.values, g_hash_table_unref);
}

/* A mismatch is not gone merely because its case did not run. */
static bool was_tried_again(const struct record_sides *records, const struct mismatch *before)
{
    const struct test_case *old_case = case_index_find(&records->old_cases, before->case_name);
    return !old_case ||
           (!case_index_died_before(&records->new_cases, before->case_name) &&
            (!old_case->in_every_run || case_index_find(&records->new_cases, old_case->name)));
}

static void find_gone(struct record_sides *records)
{
    ARRAY_EACH(const struct mismatch, before, records->comparison->old_test->mismatches) {
        if (!before->anonymous && !g_hash_table_contains(records->new_identities, before) &&
            was_tried_again(records, before) && !reread_explains_gone(&records->reread, before)) {
            add_mismatch_change(records->comparison, RECORD_GONE, before, NULL, false);
        }
    }
}

static enum status status_of(const struct test_case *test_case)
{
    return test_case ? test_case->status : STATUS_SKIP;
}

static void compare_case(struct record_sides *records, const struct test_case *before,
                         const struct test_case *after, bool behind_crash)
{
    struct comparison *comparison = records->comparison;
    bool stopped_passing = test_case_passed(comparison->old_test, before) &&
                           !test_case_passed(comparison->new_test, after);
    bool drifted = status_of(before) == STATUS_PASS && status_of(after) == STATUS_PASS &&
                   test_case_error_grew(before, after);
    if ((status_of(before) != status_of(after) || stopped_passing || drifted) &&
        !reread_explains_case(&records->reread, before, after)) {
        (void)ARRAY_PUSH(comparison->cases, ((struct case_change){before, after, behind_crash}));
    }
}

static void compare_present_cases(struct record_sides *records)
{
    const struct comparison *comparison = records->comparison;
    ARRAY_EACH(const struct test_case, after, comparison->new_test->cases) {
        /* That a test which is new to the run has passing cases goes without saying. */
        if (status_is_failing(after->status) ||
            (comparison->old_test && !comparison->old_test->status_only)) {
            compare_case(records, case_index_find(&records->old_cases, after->name), after,
                         comparison->behind_old_crash ||
                             case_index_died_before(&records->old_cases, after->name));
        }
    }
}

static void compare_absent_cases(struct record_sides *records)
{
    const struct comparison *comparison = records->comparison;
    ARRAY_EACH(const struct test_case, before, comparison->old_test->cases) {
        if (!case_index_find(&records->new_cases, before->name)) {
            compare_case(records, before, NULL,
                         case_index_died_before(&records->new_cases, before->name));
        }
    }
}

/* Most tests of two runs are alike record for record, which takes no index to see. */
static bool are_alike(const struct test *before, const struct test *after)
{
    if (before->status != after->status || before->unread != after->unread ||
        test_is_flaky(before) != test_is_flaky(after) ||
        before->cases.count != after->cases.count ||
        before->mismatches.count != after->mismatches.count) {
        return false;
    }
    for (size_t index = 0; index < before->cases.count; index++) {
        const struct test_case *a = &before->cases.items[index];
        const struct test_case *b = &after->cases.items[index];
        if (a->status != b->status || a->flaky != b->flaky || !atom_same(a->name, b->name) ||
            !atom_same(a->max_ulp, b->max_ulp)) {
            return false;
        }
    }
    for (size_t index = 0; index < before->mismatches.count; index++) {
        const struct mismatch *a = &before->mismatches.items[index];
        const struct mismatch *b = &after->mismatches.items[index];
        if (a->anonymous != b->anonymous || !same_values(a, b)) {
            return false;
        }
    }
    return true;
}

static bool needs_comparing(const struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    if (before && after) {
        return !are_alike(before, after);
    }
    if (after) {
        return test_has_records(after);
    }
    /* A test that passed and is gone has taken all its cases with it, which needs no list. */
    return before && before->cases.count > 0 && !comparison->before.passed;
}

void records_compare(const struct diff *diff, struct comparison *comparison)
{
    if (!needs_comparing(comparison)) {
        return;
    }
    const struct test *old_test = comparison->old_test;
    const struct test *new_test = comparison->new_test;
    struct record_sides records = {.diff = diff,
                                   .comparison = comparison,
                                   .old_identities = index_mismatches(
                                       old_test, mismatch_hash_identity, mismatch_same_identity),
                                   .new_identities = index_mismatches(
                                       new_test, mismatch_hash_identity, mismatch_same_identity)};
    case_index_both(old_test, new_test, &records.old_cases, &records.new_cases);
    /* A test that begins or ceases to fail needs no record to prove it, so all are shown. */
    if (old_test && new_test && old_test->status != STATUS_SKIP &&
        new_test->status != STATUS_SKIP &&
        status_is_failing(old_test->status) == status_is_failing(new_test->status)) {
        records.reread = reread_make(old_test, new_test, records.new_identities);
    }
    if (new_test) {
        find_new_and_changed(&records);
        compare_present_cases(&records);
    }
    if (old_test && !comparison_lacks_records(comparison)) {
        compare_absent_cases(&records);
    }
    if (old_test && new_test) {
        find_gone(&records);
    }
    reread_release(&records.reread);
    case_index_release(&records.old_cases);
    case_index_release(&records.new_cases);
    g_hash_table_unref(records.old_identities);
    g_hash_table_unref(records.new_identities);
}
