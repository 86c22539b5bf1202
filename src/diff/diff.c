#include "diff/diff.h"

#include "base/error.h"
#include "diff/classify.h"
#include "diff/excuses.h"

void diff_warn(struct diff *diff, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(diff->warnings, g_utf8_make_valid(text, -1));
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
           (atom_same(first->label, second->label) ||
            !(first->has_variants && second->has_variants));
}

static bool differ(const struct atom *a, const struct atom *b)
{
    return a->length > 0 && b->length > 0 && !atom_same(a, b);
}

static void warn_of_unlike_runs(struct diff *diff, const struct pairs *pairs)
{
    const struct atom *old_device = diff->old_run->device;
    const struct atom *new_device = diff->new_run->device;
    g_autoptr(GString) wimpy = g_string_new(NULL);
    ARRAY_EACH(const struct pair, pair, pairs->list) {
        if (!pair->old_side || !pair->new_side) {
            continue;
        }
        if (differ(pair->old_side->device, pair->new_side->device)) {
            old_device = pair->old_side->device;
            new_device = pair->new_side->device;
        }
        /* Only a log's header can vouch that a run was not wimpy. */
        const struct execution *full = pair->old_side->wimpy ? pair->new_side : pair->old_side;
        if (pair->old_side->wimpy != pair->new_side->wimpy && full->device_type->length > 0) {
            g_string_append_printf(wimpy, "%s%s", wimpy->len ? ", " : "", full->suite->text);
        }
    }
    if (differ(old_device, new_device)) {
        diff_warn(diff, "the runs are from different devices: '%s' and '%s'", old_device->text,
                  new_device->text);
    }
    if (differ(diff->old_run->cts_version, diff->new_run->cts_version)) {
        diff_warn(diff, "the runs are from different CTS versions: %s and %s",
                  diff->old_run->cts_version->text, diff->new_run->cts_version->text);
    }
    if (wimpy->len > 0) {
        diff_warn(diff, "only one side ran in wimpy mode, which tests fewer inputs: %s",
                  wimpy->str);
    }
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

static void compare_patterns(struct diff *diff)
{
    g_autoptr(GHashTable) positions = atom_table_new();
    ARRAY_EACH(const struct pattern, pattern, diff->old_run->patterns) {
        atom_table_set_index(positions, pattern->title, diff->patterns.count);
        (void)ARRAY_PUSH(diff->patterns,
                         ((struct pattern_change){pattern->title, pattern->count, 0}));
    }
    ARRAY_EACH(const struct pattern, pattern, diff->new_run->patterns) {
        size_t position = 0;
        if (atom_table_get_index(positions, pattern->title, &position) &&
            position < diff->patterns.count) {
            diff->patterns.items[position].new_count = pattern->count;
        } else {
            (void)ARRAY_PUSH(diff->patterns,
                             ((struct pattern_change){pattern->title, 0, pattern->count}));
        }
    }
    ARRAY_SORT(diff->patterns, by_growth);
}

static void count(struct diff *diff)
{
    g_autoptr(GString) name = g_string_new(NULL);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        diff->counts[comparison->change]++;
        diff->gating += comparison->gates;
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

/* A partial run is not asked for what it lacks, so what it has must be beyond doubt. */
static bool check_partial(const struct diff *diff, const struct pairs *pairs, bool in_common,
                          GError **error)
{
    const struct execution *skipped = NULL;
    bool old_has_more = false;
    ARRAY_EACH(const struct pair, pair, pairs->list) {
        const struct execution *execution = pair->new_side;
        old_has_more = old_has_more || !execution;
        if (execution && !pair->old_side && atom_is(execution->suite, SUITE_UNKNOWN) &&
            execution->tests.count == 1 && test_is_suite(execution->tests.items) &&
            execution->tests.items->status == STATUS_SKIP) {
            skipped = execution;
        }
    }
    if (skipped && old_has_more) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "%s: a suite was skipped whole, and the log does not say which; name the file "
                    "after it, or give --suite",
                    skipped->file->text);
    }
    return in_common ||
           FAIL(error, ERROR_BAD_INPUT, "%s: no test in common with %s, so nothing was checked",
                diff->new_run->name->text, diff->old_run->name->text);
}

struct diff *diff_new(const struct run *old_run, const struct run *new_run,
                      const struct diff_options *options, GError **error)
{
    struct diff *diff = g_new0(struct diff, 1);
    diff->old_run = old_run;
    diff->new_run = new_run;
    diff->warnings = g_ptr_array_new_with_free_func(g_free);
    diff->notices = g_ptr_array_new_with_free_func(g_free);
    copy_warnings(diff);
    struct pairs pairs = pairing_make(old_run, new_run);
    bool in_common = false;
    ARRAY_EACH(const struct pair, pair, pairs.list) {
        in_common = classify_pair(diff, *pair, options->partial) || in_common;
    }
    warn_of_unlike_runs(diff, &pairs);
    bool comparable = !options->partial || check_partial(diff, &pairs, in_common, error);
    ARRAY_RELEASE(pairs.list);
    if (!comparable) {
        diff_free(diff);
        return NULL;
    }
    if (!in_common) {
        diff_warn(diff, "the runs have no test in common");
    }
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        comparison->gates = (options->fail_on & CHANGE_BIT(comparison->change)) != 0;
    }
    if (options->expectations && options->expectations->rows.count > 0) {
        excuses_apply(diff, options);
    }
    count(diff);
    compare_patterns(diff);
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
    g_ptr_array_unref(diff->warnings);
    g_ptr_array_unref(diff->notices);
    g_free(diff);
}
