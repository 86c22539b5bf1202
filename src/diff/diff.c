#include "diff/diff.h"

#include "base/error.h"
#include "diff/caveats.h"
#include "diff/doubts.h"
#include "diff/join.h"
#include "diff/label.h"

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
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        if (variant->partner && variant->suite_test) {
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
    ARRAY_EACH(const struct paired_variant, variant, pairing->old_variants) {
        old_has_more = old_has_more || !variant->partner;
    }
    ARRAY_EACH(const struct paired_variant, variant, pairing->new_variants) {
        const struct execution *execution = variant->execution;
        if (old_has_more && !variant->partner && atom_is(execution->suite, SUITE_UNKNOWN) &&
            execution->tests.count == 1 && variant->suite_test &&
            variant->suite_test->status == STATUS_SKIP) {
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

static bool join_runs(struct diff *diff, const struct diff_options *options, GError **error)
{
    bool partial = options->partial;
    struct pairing pairing = pairing_make(diff->old_run, diff->new_run);
    join_tests(diff, &pairing);
    diff->doubt = doubts_find(diff, options->any_device);
    if (diff->doubt) {
        diff_notice(diff, "%s", diff->doubt);
    }
    caveats_add(diff, &pairing, partial);
    copy_warnings(diff);
    if (!has_common_ground(diff, &pairing)) {
        diff_warn(diff, "the runs have no test in common");
    }
    bool comparable = !partial || check_partial(diff, &pairing, error);
    pairing_release(&pairing);
    return comparable;
}

static void count_exceptions(struct diff *diff, const struct comparison *comparison)
{
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        diff->let_through[exception] += (comparison->exceptions & EXCEPTION_BIT(exception)) != 0;
    }
}

/* What lies outside the part that was asked for is counted, and then not reported. */
static void drop_outside(struct diff *diff, bool (*is_outside)(const struct comparison *))
{
    size_t kept = 0;
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        if (is_outside(comparison)) {
            count_exceptions(diff, comparison);
            comparison_release(comparison);
        } else {
            diff->comparisons.items[kept++] = *comparison;
        }
    }
    diff->comparisons.count = kept;
}

static bool is_absent(const struct comparison *comparison)
{
    return !comparison->after.known;
}

static bool is_not_chosen(const struct comparison *comparison)
{
    return comparison->not_chosen;
}

/* Labels need the breaches, known issues need the labels, and the gate needs all three. */
static bool judge(struct diff *diff, const struct diff_options *options, GError **error)
{
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        gate_apply_rules(comparison, &diff->gate);
        label_comparison(comparison, diff->gate.partial);
    }
    if (diff->gate.partial) {
        drop_outside(diff, is_absent);
    }
    struct triage_options triage = {options->expectations, options->only, options->causes};
    diff->triage = triage_diff(diff, &triage, diff->gate.partial, error);
    if (!diff->triage) {
        return false;
    }
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        gate_decide(comparison, &diff->gate);
    }
    drop_outside(diff, is_not_chosen);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        count_exceptions(diff, comparison);
    }
    count(diff);
    compare_patterns(diff);
    return true;
}

/* An unfinished run that is red already is reported as red. */
static bool check_whole(const struct diff *diff, GError **error)
{
    return diff->gating > 0 || (run_check_whole(diff->new_run, diff->gate.partial, error) &&
                                run_check_whole(diff->old_run, diff->gate.partial, error));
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
    diff->gate = (struct gate_options){options->partial, options->allow_flakes, options->strict,
                                       options->fail_on};
    diff->warnings = g_ptr_array_new_with_free_func(g_free);
    diff->notices = g_ptr_array_new_with_free_func(g_free);
    if (!join_runs(diff, options, error) || !judge(diff, options, error) ||
        !check_whole(diff, error)) {
        diff_free(diff);
        return NULL;
    }
    return diff;
}

enum diff_verdict diff_verdict(const struct diff *diff)
{
    if (diff->gating > 0 || (diff->gate.strict && diff->triage->stale_rows > 0)) {
        return VERDICT_FAIL;
    }
    return diff->doubt ? VERDICT_UNJUDGED : VERDICT_PASS;
}

bool diff_check_judged(const struct diff *diff, GError **error)
{
    return diff_verdict(diff) != VERDICT_UNJUDGED ||
           FAIL(error, ERROR_BAD_INPUT, "the runs cannot be judged: %s", diff->doubt);
}

void diff_free(struct diff *diff)
{
    if (!diff) {
        return;
    }
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        comparison_release(comparison);
    }
    ARRAY_RELEASE(diff->comparisons);
    ARRAY_RELEASE(diff->patterns);
    triage_free(diff->triage);
    g_ptr_array_unref(diff->warnings);
    g_ptr_array_unref(diff->notices);
    g_free(diff->doubt);
    g_free(diff);
}
