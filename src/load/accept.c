#include "load/accept.h"

#include "base/atomic_file.h"
#include "diff/glob.h"
#include "diff/pairing.h"
#include "load/improved.h"
#include "model/device.h"
#include "store/splice.h"
#include "store/store.h"

struct accept_plan {
    const struct accept_request *request;
    struct acceptance *result;
    struct pairing pairing;
    struct glob_filter *chosen;
    GHashTable *improved; /* the tests of either run to take or remove; NULL if globs choose */
    GHashTable *devices;  /* of the baseline */
    const struct test **first_lines; /* see find_first_lines() */
    size_t next_suite;               /* a position in that */
    struct splices splices;
};

static void add_splice(struct accept_plan *plan, enum splice_kind kind, const struct test *anchor,
                       const struct test *test)
{
    struct splice splice = {kind, anchor, test, plan->splices.count};
    (void)ARRAY_PUSH(plan->splices, splice);
}

/* For each stored variant, the test that comes first in the file among it and the later ones. */
static const struct test **find_first_lines(const struct run *stored)
{
    size_t count = stored->executions.count;
    const struct test **firsts = g_new0(const struct test *, count + 1);
    for (size_t index = count; index-- > 0;) {
        const struct test *own = stored->executions.items[index].tests.items[0];
        const struct test *later = firsts[index + 1];
        firsts[index] = later && later->stored_line < own->stored_line ? later : own;
    }
    return firsts;
}

/*
 * A new suite goes in sorted order, so that two branches that each add one seldom meet. Both runs
 * are sorted by suite, so each search goes on where the last one ended.
 */
static const struct test *first_of_next_suite(struct accept_plan *plan,
                                              const struct execution *added)
{
    struct paired_variants stored = plan->pairing.old_variants;
    while (plan->next_suite < stored.count &&
           atom_compare(stored.items[plan->next_suite].execution->suite, added->suite) <= 0) {
        plan->next_suite++;
    }
    return plan->first_lines[plan->next_suite];
}

/* The test takes the stored one's key, so it must be a result of the same thing. */
static bool plan_replacement(struct accept_plan *plan, const struct test *stored,
                             const struct test *test, GError **error)
{
    const struct execution *before = stored->execution;
    const struct execution *after = test->execution;
    bool other_args = before->args_known && after->args_known &&
                      !atom_same(before->sorted_args, after->sorted_args);
    if (other_args ||
        (before->wimpy != after->wimpy && !stored->status_only && !test->status_only)) {
        return FAIL(
            error, ERROR_USAGE, "%s: %s ran %s than in %s", test->file->text, after->suite->text,
            other_args ? "with other arguments" : "in another wimpy mode", plan->request->key);
    }
    add_splice(plan, SPLICE_REPLACE, stored, test);
    plan->result->replaced++;
    return true;
}

static bool share_a_suite_line(const struct test *a, const struct test *b)
{
    const struct execution *first = a->execution;
    const struct execution *second = b->execution;
    return atom_same(first->suite, second->suite) && atom_same(first->args, second->args) &&
           first->wimpy == second->wimpy && test_origin_same(a->origin, b->origin);
}

static bool choose(struct accept_plan *plan, const struct test *test, const struct test *stored)
{
    bool is_named =
        glob_filter_has(plan->chosen, test) || (stored && glob_filter_has(plan->chosen, stored));
    return is_named && (!plan->improved || g_hash_table_contains(plan->improved, test));
}

/* Another device's result would hide the same failure on the baseline's own. */
static bool check_device(const struct accept_plan *plan, const struct test *test, GError **error)
{
    return plan->request->any_device || !devices_lack(plan->devices, test->origin->device) ||
           FAIL(error, ERROR_USAGE,
                "%s is from '%s', a device that %s lacks; if that is meant, give --any-device",
                test->file->text, test->origin->device->text, plan->request->key);
}

static bool plan_present(struct accept_plan *plan, const struct paired_variant *variant,
                         GError **error)
{
    /* A new test goes behind the one that ran before it. */
    struct splice gap = {.kind = SPLICE_BEFORE,
                         .anchor =
                             variant->partner ? variant->partner->execution->tests.items[0] : NULL};
    const struct test *next_suite = first_of_next_suite(plan, variant->execution);
    ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
        const struct test *stored = counterpart_of(variant, test)->test;
        bool chosen = choose(plan, test, stored);
        if (chosen && !check_device(plan, test, error)) {
            return false;
        }
        if (stored) {
            gap = (struct splice){.kind = SPLICE_AFTER, .anchor = stored};
        }
        if (chosen && !stored) {
            bool fits = gap.anchor && share_a_suite_line(gap.anchor, test);
            add_splice(plan, fits ? gap.kind : SPLICE_NEW_SUITE, fits ? gap.anchor : next_suite,
                       test);
            plan->result->added++;
        } else if (chosen && !plan_replacement(plan, stored, test, error)) {
            return false;
        }
    }
    return true;
}

/* The globs without a wildcard that name nothing in the run, or NULL. Free only the array. */
static const char **names_of_absent(const struct accept_request *request)
{
    struct glob_filter *filter = glob_filter_new(request->only);
    g_autoptr(GPtrArray) tests = run_list_tests(request->run);
    for (guint index = 0; index < tests->len; index++) {
        (void)glob_filter_has(filter, tests->pdata[index]);
    }
    GPtrArray *names = g_ptr_array_new();
    for (const char *const *glob = request->only; *glob; glob++) {
        if (!strpbrk(*glob, "*?") && !glob_filter_matched(filter, *glob)) {
            g_ptr_array_add(names, (gpointer)*glob);
        }
    }
    glob_filter_free(filter);
    g_ptr_array_add(names, NULL);
    return (const char **)g_ptr_array_free(names, names->len == 1);
}

/* A run of a few tests must not take all the others that a wildcard matches out of the gate. */
static void plan_absent(struct accept_plan *plan)
{
    g_autofree const char **names = plan->improved ? NULL : names_of_absent(plan->request);
    struct glob_filter *named = glob_filter_new(names);
    ARRAY_EACH(const struct paired_variant, variant, plan->pairing.old_variants) {
        ARRAY_EACH_POINTER(const struct test, test, variant->execution->tests) {
            if (counterpart_of(variant, test)->test || !choose(plan, test, NULL)) {
                continue;
            }
            bool suite_recovered = test_is_suite(test) && variant->partner;
            if (plan->request->remove_absent || plan->improved || suite_recovered ||
                (names && glob_filter_has(named, test))) {
                add_splice(plan, SPLICE_REPLACE, test, NULL);
                plan->result->removed++;
            } else {
                plan->result->kept_absent++;
            }
        }
    }
    glob_filter_free(named);
}

static bool fill_plan(struct accept_plan *plan, const struct run *stored, GError **error)
{
    const struct accept_request *request = plan->request;
    ARRAY_EACH(const struct paired_variant, variant, plan->pairing.new_variants) {
        if (!plan_present(plan, variant, error)) {
            return false;
        }
    }
    plan_absent(plan);
    if (!glob_filter_check(plan->chosen, error)) {
        return false;
    }
    if (plan->splices.count == 0 && !plan->improved) {
        return FAIL(error, ERROR_USAGE,
                    "%s has none of those tests; to remove them from %s, name each or give --force",
                    request->run->name->text, request->key);
    }
    return plan->result->removed < run_totals(stored).tests + plan->result->added ||
           FAIL(error, ERROR_USAGE, "%s would be left with no test, and pass any run",
                request->key);
}

static bool write_spliced(const char *path, struct span text, const struct atom *rules,
                          struct splices splices, GError **error)
{
    struct atomic_file file;
    bool written = atomic_file_open(&file, path, error);
    if (written) {
        struct output output = output_make(file.file, path);
        splice_write(text, rules, splices, &output);
        written = output_finish(&output, error) && atomic_file_close(&file, error) &&
                  atomic_file_commit(&file, error);
    }
    atomic_file_release(&file);
    return written;
}

static bool accept_into_file(const struct accept_request *request, const char *path,
                             const struct load_options *options, struct acceptance *result,
                             GError **error)
{
    g_autoptr(GBytes) bytes = NULL;
    /* What has improved is told by cases and mismatches; a glob needs only the names. */
    enum baseline_depth depth = request->improved ? BASELINE_WHOLE : BASELINE_STATUSES;
    g_autoptr(owned_run) stored = baseline_load_current(path, depth, &options->parse.limits, &bytes,
                                                        &result->migrated, error);
    if (!stored) {
        return false;
    }
    const struct atom *header_rules = stored->rules;
    stored->name = pool_intern_text(stored->pool, request->key);
    run_finish(stored);
    if (!store_check_comparable(stored, request->run, error)) {
        return false;
    }
    g_autoptr(GHashTable) improved =
        request->improved ? improved_tests(request, stored, options->store, error) : NULL;
    if (request->improved && !improved) {
        return false;
    }
    g_autoptr(GHashTable) devices = devices_of_run(stored);
    struct accept_plan plan = {.request = request,
                               .result = result,
                               .pairing = pairing_make(stored, request->run),
                               .first_lines = find_first_lines(stored),
                               .chosen = glob_filter_new(request->only),
                               .improved = improved,
                               .devices = devices};
    struct span text = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    bool accepted =
        fill_plan(&plan, stored, error) &&
        (plan.splices.count == 0 || write_spliced(path, text, header_rules, plan.splices, error));
    result->migrated = result->migrated && plan.splices.count > 0;
    ARRAY_RELEASE(plan.splices);
    g_free(plan.first_lines);
    glob_filter_free(plan.chosen);
    pairing_release(&plan.pairing);
    return accepted;
}

static char *find_baseline(const struct accept_request *request, const char *store, GError **error)
{
    if (!request->improved && (!request->only || !*request->only)) {
        error_set(error, ERROR_USAGE,
                  "name the tests to accept with --only, or give --improved; 'baseline save "
                  "--force' takes them all");
        return NULL;
    }
    return store_find(store, request->key, error);
}

bool accept_check(const struct accept_request *request, const struct load_options *options,
                  GError **error)
{
    g_autofree char *path = find_baseline(request, options->store, error);
    return path != NULL;
}

bool accept_into_baseline(const struct accept_request *request, const struct load_options *options,
                          struct acceptance *result, GError **error)
{
    *result = (struct acceptance){0};
    if (!run_check_device(request->run, error) || !run_check_whole(request->run, true, error)) {
        return false;
    }
    int lock = store_lock(options->store);
    g_autofree char *path = find_baseline(request, options->store, error);
    bool accepted = path && accept_into_file(request, path, options, result, error);
    store_unlock(lock);
    return accepted;
}
