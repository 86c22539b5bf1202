#include "diff/records.h"

#include "diff/reread.h"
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

/* The comparison of one test's records. */
struct inquiry {
    const struct diff *diff;
    struct comparison *comparison;
    GHashTable *new_identities;
    struct reread reread;
    struct findings findings;
};

static bool has_other_unread_lines(const struct test *before, const struct test *after)
{
    return before->status == STATUS_FAIL && after->status == STATUS_FAIL && !before->status_only &&
           !after->status_only && before->unread != after->unread &&
           atom_same(before->rules, after->rules);
}

static void find_new_and_changed(struct inquiry *inquiry)
{
    struct comparison *comparison = inquiry->comparison;
    const struct test *old_test = comparison->old_test;
    const struct test *new_test = comparison->new_test;
    inquiry->findings.other_values = old_test && has_other_unread_lines(old_test, new_test);
    bool shows_anonymous =
        !old_test || old_test->status != new_test->status || inquiry->findings.other_values;
    struct old_index index = {index_mismatches(old_test, hash_identity, same_identity), NULL, NULL};
    ARRAY_EACH(const struct mismatch, after, new_test->mismatches) {
        gpointer only = NULL;
        if (after->anonymous) {
            if (shows_anonymous) {
                note(comparison, RECORD_NEW, after, NULL);
            }
        } else if (g_hash_table_lookup_extended(index.identities, after, NULL, &only)) {
            const struct mismatch *before = only ? only : counterpart(&index, old_test, after);
            if (before && is_other_answer(inquiry->diff, before, after) &&
                !reread_explains_values(&inquiry->reread, before, after)) {
                note(comparison, RECORD_CHANGED, after, before);
                inquiry->findings.other_values = true;
            }
        } else if (!reread_explains_new(&inquiry->reread, after)) {
            note(comparison, RECORD_NEW, after, NULL);
            inquiry->findings.new_fault = true;
        }
    }
    g_hash_table_unref(index.identities);
    g_clear_pointer(&index.expected, g_hash_table_unref);
    g_clear_pointer(&index.values, g_hash_table_unref);
}

static void find_gone(struct inquiry *inquiry, GHashTable *cases_that_ran)
{
    ARRAY_EACH(const struct mismatch, before, inquiry->comparison->old_test->mismatches) {
        bool not_run = cases_that_ran && before->case_name->length > 0 &&
                       !g_hash_table_contains(cases_that_ran, before->case_name);
        if (!before->anonymous && !not_run &&
            !g_hash_table_contains(inquiry->new_identities, before) &&
            !reread_explains_gone(&inquiry->reread, before)) {
            note(inquiry->comparison, RECORD_GONE, before, NULL);
            inquiry->findings.gone_fault = true;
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

/*
 * Other rules may name other cases, and fail one by a record that only they read. Then a case's
 * status counts by itself only where both sides have the case, and no record was read anew.
 */
static bool is_status_evidence(const struct inquiry *inquiry, bool on_both_sides)
{
    return !inquiry->reread.old_test || (on_both_sides && !inquiry->reread.found);
}

static void compare_case(struct inquiry *inquiry, const struct test_case *before,
                         const struct test_case *after)
{
    struct findings *findings = &inquiry->findings;
    bool failed = before && status_is_failing(before->status);
    bool fails = after && status_is_failing(after->status);
    bool passed = before && before->status == STATUS_PASS;
    if (failed != fails) {
        bool *finding = fails ? &findings->new_fault : &findings->gone_fault;
        bool ran_on_both =
            before && after && before->status != STATUS_SKIP && after->status != STATUS_SKIP;
        if (!*finding && !is_status_evidence(inquiry, ran_on_both)) {
            return;
        }
        *finding = true;
    } else if (passed && before->fixed && (!after || after->status == STATUS_SKIP)) {
        findings->lost_case = true;
    } else if (passed && after && test_case_error_grew(before, after)) {
        findings->drift = true;
    } else {
        return;
    }
    (void)ARRAY_PUSH(inquiry->comparison->cases, ((struct case_change){before, after}));
}

/* Most tests of two runs are alike record for record, which takes no index to see. */
static bool are_alike(const struct test *before, const struct test *after)
{
    if (before->status != after->status || before->unread != after->unread ||
        before->cases.count != after->cases.count ||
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

static void compare_cases_and_gone(struct inquiry *inquiry, bool partial)
{
    const struct test *old_test = inquiry->comparison->old_test;
    const struct test *new_test = inquiry->comparison->new_test;
    g_autoptr(GHashTable) old_cases = index_cases(old_test);
    g_autoptr(GHashTable) new_cases = index_cases(new_test);
    ARRAY_EACH(const struct test_case, after, new_test->cases) {
        compare_case(inquiry, g_hash_table_lookup(old_cases, after->name), after);
    }
    if (!old_test) {
        return;
    }
    bool skips_cases = false;
    ARRAY_EACH(const struct test_case, before, old_test->cases) {
        if (g_hash_table_contains(new_cases, before->name)) {
            continue;
        }
        if (partial && before->fixed) {
            skips_cases = true;
        } else {
            compare_case(inquiry, before, NULL);
        }
    }
    find_gone(inquiry, skips_cases ? new_cases : NULL);
}

struct findings records_compare(const struct diff *diff, struct comparison *comparison,
                                bool partial)
{
    const struct test *old_test = comparison->old_test;
    const struct test *new_test = comparison->new_test;
    if (old_test ? are_alike(old_test, new_test) : !test_has_records(new_test)) {
        return (struct findings){0};
    }
    g_autoptr(GHashTable) identities = index_mismatches(new_test, hash_identity, same_identity);
    struct inquiry inquiry = {.diff = diff, .comparison = comparison, .new_identities = identities};
    /* A new verdict needs no record to prove it, so all its records are shown. */
    if (old_test && old_test->status == new_test->status) {
        inquiry.reread = reread_make(old_test, new_test, identities);
    }
    find_new_and_changed(&inquiry);
    compare_cases_and_gone(&inquiry, partial);
    reread_release(&inquiry.reread);
    return inquiry.findings;
}
