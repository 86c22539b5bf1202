#include "diff/diff.h"

#include "base/error.h"
#include "diff/caveats.h"
#include "diff/classify.h"

static G_GNUC_PRINTF(2, 0) void add_text(GPtrArray *texts, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_ptr_array_add(texts, g_utf8_make_valid(text, -1));
}

void diff_warn(struct diff *diff, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_text(diff->warnings, format, arguments);
    va_end(arguments);
}

void diff_notice(struct diff *diff, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_text(diff->notices, format, arguments);
    va_end(arguments);
    diff_warn(diff, "%s", (const char *)diff->notices->pdata[diff->notices->len - 1]);
}

const struct test *comparison_test(const struct comparison *comparison)
{
    const struct test *before = comparison->old_test;
    const struct test *after = comparison->new_test;
    if (!before || !after) {
        return after ? after : before;
    }
    bool old_says_more = atom_is(after->execution->suite, SUITE_UNKNOWN) ||
                         (before->execution->has_variants && !after->execution->has_variants);
    return old_says_more ? before : after;
}

bool comparison_same_suite(const struct comparison *a, const struct comparison *b)
{
    const struct execution *first = comparison_test(a)->execution;
    const struct execution *second = comparison_test(b)->execution;
    return atom_same(first->suite, second->suite) &&
           (atom_same(first->title, second->title) ||
            !(first->has_variants && second->has_variants));
}

static void copy_warnings(struct diff *diff)
{
    g_autoptr(GHashTable) seen = atom_table_new();
    const struct run *runs[] = {diff->old_run, diff->new_run};
    TABLE_EACH(const struct run *, run, runs) {
        ARRAY_EACH(const struct atom *const, warning, (*run)->warnings) {
            if (g_hash_table_add(seen, (gpointer)*warning)) {
                diff_warn(diff, "%s", (*warning)->text);
            }
        }
    }
}

static int by_growth(const void *left, const void *right)
{
    const struct pattern_change *a = left;
    const struct pattern_change *b = right;
    int order = ORDER(b->new_count + a->old_count, a->new_count + b->old_count);
    return order ? order : atom_compare(a->title, b->title);
}

/* The records of each of a run's patterns, in the tests that a filter has left. */
static size_t *count_patterns(const struct diff *diff, bool is_new)
{
    const struct run *run = is_new ? diff->new_run : diff->old_run;
    size_t *counts = g_new0(size_t, run->patterns.count + 1);
    if (!diff->triage->filter) {
        for (size_t index = 0; index < run->patterns.count; index++) {
            counts[index] = run->patterns.items[index].count;
        }
        return counts;
    }
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        const struct test *test = is_new ? comparison->new_test : comparison->old_test;
        for (size_t index = 0; test && index < test->mismatches.count; index++) {
            counts[test->mismatches.items[index].pattern]++;
        }
    }
    return counts;
}

static void add_patterns(struct diff *diff, GHashTable *positions, bool is_new)
{
    const struct run *run = is_new ? diff->new_run : diff->old_run;
    size_t *counts = count_patterns(diff, is_new);
    for (size_t index = 0; index < run->patterns.count; index++) {
        const struct atom *title = run->patterns.items[index].title;
        size_t position = 0;
        if (counts[index] == 0) {
            continue;
        }
        if (atom_table_get_index(positions, title, &position) && position < diff->patterns.count) {
            diff->patterns.items[position].new_count = counts[index];
            continue;
        }
        atom_table_set_index(positions, title, diff->patterns.count);
        struct pattern_change change = {title, is_new ? 0 : counts[index],
                                        is_new ? counts[index] : 0};
        (void)ARRAY_PUSH(diff->patterns, change);
    }
    g_free(counts);
}

static void compare_patterns(struct diff *diff)
{
    g_autoptr(GHashTable) positions = atom_table_new();
    add_patterns(diff, positions, false);
    add_patterns(diff, positions, true);
    ARRAY_SORT(diff->patterns, by_growth);
}

static void count(struct diff *diff)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        diff->counts[comparison->change]++;
        diff->gating += comparison->gates;
        diff->allowed_flakes += comparison->allowed_flake;
        diff->excused += comparison->excuse != NULL;
        ARRAY_EACH(const struct mismatch_change, mismatch, comparison->mismatches) {
            diff->mismatch_counts[mismatch->change]++;
        }
        if (comparison_is_persisting_crash(comparison)) {
            diff->persisting_crashes++;
            test_append_name(string_clear(name), comparison_test(comparison));
            diff_warn(diff, "%s crashes in both runs%s", name->str,
                      comparison->new_test->ends_suite ? ", so any tests after it go unchecked"
                                                       : "");
        }
    }
}

static bool has_common_ground(const struct diff *diff, const struct pairing *pairing)
{
    ARRAY_EACH(const struct side, side, pairing->new_sides) {
        if (side->partner && side->suite_test) {
            return true;
        }
    }
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->old_test && comparison->new_test) {
            return true;
        }
    }
    return diff->old_run->unlisted_pass || diff->new_run->unlisted_pass;
}

/* A partial run is not asked for what it lacks, so what it has must be beyond doubt. */
static bool check_partial(const struct diff *diff, const struct pairing *pairing, GError **error)
{
    bool old_has_more = false;
    ARRAY_EACH(const struct side, side, pairing->old_sides) {
        old_has_more = old_has_more || !side->partner;
    }
    ARRAY_EACH(const struct side, side, pairing->new_sides) {
        const struct execution *execution = side->execution;
        if (old_has_more && !side->partner && atom_is(execution->suite, SUITE_UNKNOWN) &&
            execution->tests.count == 1 && side->suite_test &&
            side->suite_test->status == STATUS_SKIP) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "%s: a suite was skipped whole, and the log does not say which; name the "
                        "file after it, or give --suite",
                        execution->file->text);
        }
    }
    return has_common_ground(diff, pairing) ||
           FAIL(error, ERROR_BAD_INPUT, "%s: no test in common with %s, so nothing was checked",
                diff->new_run->name->text, diff->old_run->name->text);
}

static bool compare(struct diff *diff, bool partial, GError **error)
{
    struct pairing pairing = pairing_make(diff->old_run, diff->new_run);
    classify_all(diff, &pairing, partial);
    caveats_add(diff, &pairing, partial);
    copy_warnings(diff);
    if (!has_common_ground(diff, &pairing)) {
        diff_warn(diff, "the runs have no test in common");
    }
    bool comparable = !partial || check_partial(diff, &pairing, error);
    pairing_release(&pairing);
    return comparable;
}

static void decide_gate(struct diff *diff, const struct diff_options *options)
{
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        bool listed = (options->fail_on & CHANGE_BIT(comparison->change)) != 0;
        comparison->allowed_flake =
            listed && options->allow_flakes && classify_is_flake(comparison);
        comparison->gates = listed && !comparison->allowed_flake;
    }
}

struct diff *diff_new(const struct run *old_run, const struct run *new_run,
                      const struct diff_options *options, GError **error)
{
    if (!run_check_device(old_run, error) || !run_check_device(new_run, error)) {
        return NULL;
    }
    struct diff *diff = g_new0(struct diff, 1);
    diff->old_run = old_run;
    diff->new_run = new_run;
    diff->warnings = g_ptr_array_new_with_free_func(g_free);
    diff->notices = g_ptr_array_new_with_free_func(g_free);
    if (!compare(diff, options->partial, error)) {
        diff_free(diff);
        return NULL;
    }
    decide_gate(diff, options);
    struct triage_options triage = {options->expectations, options->only, options->causes};
    diff->triage = triage_diff(diff, &triage, options->partial, error);
    if (!diff->triage) {
        diff_free(diff);
        return NULL;
    }
    count(diff);
    compare_patterns(diff);
    if (diff->gating == 0 && !(run_check_whole(new_run, options->partial, error) &&
                               run_check_whole(old_run, options->partial, error))) {
        diff_free(diff);
        return NULL;
    }
    return diff;
}

void diff_free(struct diff *diff)
{
    if (!diff) {
        return;
    }
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        ARRAY_RELEASE(comparison->mismatches);
        ARRAY_RELEASE(comparison->cases);
    }
    ARRAY_RELEASE(diff->comparisons);
    ARRAY_RELEASE(diff->patterns);
    triage_free(diff->triage);
    g_ptr_array_unref(diff->warnings);
    g_ptr_array_unref(diff->notices);
    g_free(diff);
}
