#include "diff/records.h"

#include "model/details.h"

static guint hash_identity(gconstpointer key)
{
    const struct mismatch *mismatch = key;
    return atom_mix(atom_mix(mismatch->case_name->hash, mismatch->subject), mismatch->field);
}

static gboolean same_identity(gconstpointer left, gconstpointer right)
{
    const struct mismatch *a = left;
    const struct mismatch *b = right;
    return atom_same(a->subject, b->subject) && atom_same(a->field, b->field) &&
           atom_same(a->case_name, b->case_name);
}

static guint hash_expected(gconstpointer key)
{
    return atom_mix(hash_identity(key), ((const struct mismatch *)key)->expected);
}

static gboolean same_expected(gconstpointer a, gconstpointer b)
{
    return same_identity(a, b) && atom_same(((const struct mismatch *)a)->expected,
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

struct old_index {
    GHashTable *identities;
    GHashTable *expected; /* these two are built only if the first leaves a doubt */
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

static void note(struct comparison *comparison, enum record_change change,
                 const struct mismatch *mismatch, const struct mismatch *before)
{
    (void)ARRAY_PUSH(
        comparison->mismatches,
        ((struct mismatch_change){change, mismatch, before ? before->actual : NULL, before}));
}

static void find_new_and_changed(const struct diff *diff, struct comparison *comparison,
                                 struct findings *findings)
{
    const struct test *old_test = comparison->old_test;
    bool status_differs = !old_test || old_test->status != comparison->new_test->status;
    struct old_index index = {index_mismatches(old_test, hash_identity, same_identity), NULL, NULL};
    ARRAY_EACH(const struct mismatch, after, comparison->new_test->mismatches) {
        gpointer only = NULL;
        if (after->anonymous) {
            if (status_differs) {
                note(comparison, RECORD_NEW, after, NULL);
            }
        } else if (!g_hash_table_lookup_extended(index.identities, after, NULL, &only)) {
            note(comparison, RECORD_NEW, after, NULL);
            findings->new_fault = true;
        } else {
            const struct mismatch *before = only ? only : counterpart(&index, old_test, after);
            if (before && is_other_answer(diff, before, after)) {
                note(comparison, RECORD_CHANGED, after, before);
                findings->other_values = true;
            }
        }
    }
    g_hash_table_unref(index.identities);
    g_clear_pointer(&index.expected, g_hash_table_unref);
    g_clear_pointer(&index.values, g_hash_table_unref);
}

static void find_gone(struct comparison *comparison, GHashTable *new_cases,
                      struct findings *findings)
{
    g_autoptr(GHashTable) identities =
        index_mismatches(comparison->new_test, hash_identity, same_identity);
    ARRAY_EACH(const struct mismatch, before, comparison->old_test->mismatches) {
        bool not_run = new_cases && before->case_name->length > 0 &&
                       !g_hash_table_contains(new_cases, before->case_name);
        if (!before->anonymous && !not_run && !g_hash_table_contains(identities, before)) {
            note(comparison, RECORD_GONE, before, NULL);
            findings->gone_fault = true;
        }
    }
}

static GHashTable *index_cases(const struct test *test)
{
    GHashTable *index = atom_table_new();
    for (size_t position = 0; test && position < test->cases.count; position++) {
        struct test_case *test_case = &test->cases.items[position];
        g_hash_table_insert(index, (gpointer)test_case->name, test_case);
    }
    return index;
}

static void compare_case(struct comparison *comparison, const struct test_case *before,
                         const struct test_case *after, struct findings *findings)
{
    bool failed = before && status_is_failing(before->status);
    bool fails = after && status_is_failing(after->status);
    bool passed = before && before->status == STATUS_PASS;
    bool *finding = NULL;
    if (failed != fails) {
        finding = fails ? &findings->new_fault : &findings->gone_fault;
    } else if (passed && before->fixed && (!after || after->status == STATUS_SKIP)) {
        finding = &findings->lost_case;
    } else if (passed && after && test_case_error_grew(before, after)) {
        finding = &findings->drift;
    }
    if (finding) {
        *finding = true;
        (void)ARRAY_PUSH(comparison->cases, ((struct case_change){before, after}));
    }
}

/* Most tests of two runs are alike record for record, which takes no index to see. */
static bool are_alike(const struct test *before, const struct test *after)
{
    if (before->status != after->status || before->cases.count != after->cases.count ||
        before->mismatches.count != after->mismatches.count) {
        return false;
    }
    for (size_t index = 0; index < before->cases.count; index++) {
        const struct test_case *a = &before->cases.items[index];
        const struct test_case *b = &after->cases.items[index];
        if (a->status != b->status || !atom_same(a->name, b->name) ||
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

struct findings records_compare(const struct diff *diff, struct comparison *comparison,
                                bool partial)
{
    struct findings findings = {0};
    const struct test *old_test = comparison->old_test;
    const struct test *new_test = comparison->new_test;
    if (!new_test || (old_test && are_alike(old_test, new_test))) {
        return findings;
    }
    g_autoptr(GHashTable) old_cases = index_cases(old_test);
    g_autoptr(GHashTable) new_cases = index_cases(new_test);
    ARRAY_EACH(const struct test_case, after, new_test->cases) {
        compare_case(comparison, g_hash_table_lookup(old_cases, after->name), after, &findings);
    }
    find_new_and_changed(diff, comparison, &findings);
    if (!old_test) {
        return findings;
    }
    bool skips_cases = false;
    ARRAY_EACH(const struct test_case, before, old_test->cases) {
        if (g_hash_table_contains(new_cases, before->name)) {
            continue;
        }
        if (partial && before->fixed) {
            skips_cases = true;
        } else {
            compare_case(comparison, before, NULL, &findings);
        }
    }
    find_gone(comparison, skips_cases ? new_cases : NULL, &findings);
    return findings;
}
