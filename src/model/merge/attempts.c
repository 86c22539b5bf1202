/* Folds the repeats of a test into its attempts, and works out whether a crash was resumed. */
#include "model/merge/steps.h"
#include "model/name_table.h"

/* A result of a test that has had one already. */
struct repeat {
    uint32_t position; /* of the first result, among the variant's tests */
    size_t order;
    struct test *test;
};

struct merger {
    struct run *run;
    struct name_table positions; /* counted from 1 */
    struct execution *joined;    /* the first process, which stands for all */
    ARRAY(struct repeat) repeats;
};

/* Returns whether the process ran a test that none before it did. */
static bool take_tests(struct merger *merger, struct execution *process, GArray *blockers)
{
    struct execution *joined = merger->joined;
    struct test_list tests = process->tests;
    process->tests = (struct test_list){0};
    size_t before = joined->tests.count;
    ARRAY_EACH_POINTER(struct test, test, tests) {
        uint32_t *position = name_table_at(&merger->positions, test->name);
        bool ends_suite = test->ends_suite;
        test->ends_suite = false;
        if (*position == 0) {
            (void)ARRAY_PUSH(joined->tests, test);
            *position = (uint32_t)joined->tests.count;
        } else {
            struct repeat repeat = {*position - 1, merger->repeats.count, test};
            (void)ARRAY_PUSH(merger->repeats, repeat);
        }
        if (ends_suite) {
            g_array_append_val(blockers, *position);
        }
    }
    ARRAY_RELEASE(tests);
    return joined->tests.count > before;
}

/*
 * A crash hid the tests behind it only if no other process went on with the suite. File names need
 * not tell the order of running, so one that added tests and reached its end counts wherever it is.
 */
static void join_processes(struct merger *merger, struct processes variant)
{
    g_autoptr(GArray) blockers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool resumed = false;
    ARRAY_EACH(struct keyed_process, process, variant) {
        guint earlier = blockers->len;
        if (!take_tests(merger, process->execution, blockers)) {
            g_array_set_size(blockers, earlier);
        } else if (!process->execution->stored) {
            resumed = resumed || blockers->len == earlier;
            g_array_remove_range(blockers, 0, earlier);
        }
    }
    for (guint index = 0; index < blockers->len && !resumed; index++) {
        merger->joined->tests.items[g_array_index(blockers, uint32_t, index) - 1]->ends_suite =
            true;
    }
}

/* The worse result tells where to look; between equals, a log beats a bare status. */
static void absorb(struct test *test, struct test *repeat)
{
    bool adds_detail = test->status_only && !repeat->status_only;
    if (repeat->status > test->status || (repeat->status == test->status && adds_detail)) {
        test->status = repeat->status;
        test->message = repeat->message;
        test->file = repeat->file;
        test->line = repeat->line;
        test->excerpt = repeat->excerpt;
        test->excerpt_line = repeat->excerpt_line;
        test->unread = repeat->unread;
        test->unread_lines = repeat->unread_lines;
        test->status_only = repeat->status_only;
        test->rules = repeat->rules;
    }
    if (repeat->seconds >= 0) {
        test->seconds = MAX(test->seconds, 0) + repeat->seconds;
    }
    test_take_records(test, repeat);
}

/*
 * Random cases differ from run to run, so only those that every run has can be retried. For a
 * failure outside any case, the last case that it passed stands in.
 */
static void note_failing_cases(GHashTable *failing_cases, const struct test *test)
{
    if (!status_is_failing(test->status)) {
        return;
    }
    bool any = false;
    const struct atom *last_passed = NULL;
    ARRAY_EACH(const struct test_case, each, test->cases) {
        if (each->in_every_run && status_is_failing(each->status)) {
            g_hash_table_add(failing_cases, (gpointer)each->name);
            any = true;
        } else if (each->in_every_run && each->status == STATUS_PASS) {
            last_passed = each->name;
        }
    }
    if (!any && last_passed) {
        g_hash_table_add(failing_cases, (gpointer)last_passed);
    }
}

/* A shard of conversions runs only its own cases, so its pass is no retry of another's failure. */
static bool passed_other_cases(const struct test *test, GHashTable *failing_cases)
{
    guint retried = 0;
    ARRAY_EACH(const struct test_case, each, test->cases) {
        retried += each->status == STATUS_PASS && g_hash_table_contains(failing_cases, each->name);
    }
    return test->status == STATUS_PASS && test->cases.count > 0 &&
           retried < g_hash_table_size(failing_cases);
}

static void list_attempts(GArray *attempts, const struct test *test, GHashTable *failing_cases)
{
    if (passed_other_cases(test, failing_cases)) {
        return;
    }
    for (size_t index = 0; index < test_attempt_count(test); index++) {
        enum status status = test_attempt(test, index);
        g_array_append_val(attempts, status);
    }
}

static void note_passing_cases(GHashTable *passing_cases, const struct test *test)
{
    ARRAY_EACH(const struct test_case, each, test->cases) {
        if (each->status == STATUS_PASS || each->flaky) {
            g_hash_table_add(passing_cases, (gpointer)each->name);
        }
    }
}

/* Another attempt has other random inputs, but another error code is another fault. */
static gboolean is_same_fault(gconstpointer left, gconstpointer right)
{
    const struct mismatch *a = left;
    const struct mismatch *b = right;
    return mismatch_same_identity(a, b) && a->anonymous == b->anonymous &&
           (a->kind == MISMATCH_VALUE || atom_same(a->actual, b->actual));
}

static void note_faults(GHashTable *faults, const struct test *test)
{
    ARRAY_EACH(const struct mismatch, each, test->mismatches) {
        if (!g_hash_table_contains(faults, each)) {
            g_hash_table_add(faults, g_memdup2(each, sizeof *each));
        }
    }
}

/* A retry that shows a fault again has found nothing more. */
static void keep_new_faults(GHashTable *faults, struct test *repeat)
{
    size_t kept = 0;
    ARRAY_EACH(const struct mismatch, each, repeat->mismatches) {
        if (!g_hash_table_contains(faults, each)) {
            repeat->mismatches.items[kept++] = *each;
        }
    }
    repeat->mismatches.count = kept;
    note_faults(faults, repeat);
}

static void fold_test(struct merger *merger, const struct execution *variant, struct repeat *first,
                      const struct repeat *end)
{
    struct test *test = merger->joined->tests.items[first->position];
    g_autoptr(GHashTable) failing_cases = atom_table_new();
    note_failing_cases(failing_cases, test);
    const struct test *unlike = NULL;
    for (const struct repeat *repeat = first; repeat < end; repeat++) {
        note_failing_cases(failing_cases, repeat->test);
        unlike = !unlike && repeat->test->status != test->status ? repeat->test : unlike;
    }
    /* Outside a journal, the other result may be from a log that was left lying. */
    if (unlike && variant->listed->length == 0) {
        run_warn_of_two_results(merger->run, variant, test, unlike);
    }
    g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(enum status));
    list_attempts(attempts, test, failing_cases);
    g_autoptr(GHashTable) passing_cases = atom_table_new();
    note_passing_cases(passing_cases, test);
    g_autoptr(GHashTable) faults =
        g_hash_table_new_full(mismatch_hash_identity, is_same_fault, g_free, NULL);
    note_faults(faults, test);
    for (struct repeat *repeat = first; repeat < end; repeat++) {
        list_attempts(attempts, repeat->test, failing_cases);
        note_passing_cases(passing_cases, repeat->test);
        keep_new_faults(faults, repeat->test);
        absorb(test, repeat->test);
    }
    test_set_attempts(test, merger->run->pool, &g_array_index(attempts, enum status, 0),
                      attempts->len);
    test_merge_cases(test);
    ARRAY_EACH(struct test_case, each, test->cases) {
        each->flaky =
            status_is_failing(each->status) && g_hash_table_contains(passing_cases, each->name);
    }
}

static int by_test_and_order(const void *left, const void *right)
{
    const struct repeat *a = left;
    const struct repeat *b = right;
    return a->position != b->position ? ORDER(a->position, b->position) : ORDER(a->order, b->order);
}

void attempts_fold(struct run *run, struct processes variant)
{
    size_t count = processes_count_tests(variant);
    struct execution *merged = variant.items->execution;
    struct merger merger = {.run = run, .positions = name_table_make(count), .joined = merged};
    join_processes(&merger, variant);
    name_table_release(&merger.positions);

    ARRAY_SORT(merger.repeats, by_test_and_order);
    struct repeat *repeats = merger.repeats.items;
    for (size_t first = 0, next = 0; first < merger.repeats.count; first = next) {
        while (next < merger.repeats.count && repeats[next].position == repeats[first].position) {
            next++;
        }
        fold_test(&merger, merged, &repeats[first], &repeats[next]);
    }
    ARRAY_RELEASE(merger.repeats);
}
