#include "diff/triage_filter.h"

#include "base/error.h"
#include "diff/glob.h"
#include "model/pattern.h"

struct filter {
    struct glob_filter *globs;
    const char *const *ids;
    GHashTable *matched; /* the ids that chose something */
    size_t chosen;
};

static const char *const *or_none(const char *const *list)
{
    static const char *const none[] = {NULL};
    return list ? list : none;
}

char *filter_describe(const struct triage_options *options)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *const *glob = or_none(options->only); *glob; glob++) {
        g_string_append_printf(text, " --only %s", *glob);
    }
    for (const char *const *id = or_none(options->causes); *id; id++) {
        g_string_append_printf(text, " --cause %s", *id);
    }
    return text->len > 0 ? g_utf8_make_valid(text->str + 1, -1) : NULL;
}

static struct filter filter_make(const struct triage_options *options)
{
    return (struct filter){glob_filter_new(options->only), or_none(options->causes),
                           g_hash_table_new(NULL, NULL), 0};
}

static bool has_cause(struct filter *filter, const struct failure *failure)
{
    bool found = false;
    for (const char *const *id = filter->ids; failure && *id; id++) {
        if (failure_shows(failure, *id)) {
            ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
                symptom->cause->is_asked_for |= g_ascii_strcasecmp(*id, symptom->cause->id) == 0;
            }
            g_hash_table_add(filter->matched, (void *)*id);
            found = true;
        }
    }
    return found;
}

/* A test must match one of the globs, if there are any, and one of the ids, likewise. */
static bool choose(struct filter *filter, const struct test *test, const struct test *old_test,
                   const struct failure *failure)
{
    bool by_name = (test && glob_filter_has(filter->globs, test)) ||
                   (old_test && glob_filter_has(filter->globs, old_test));
    bool by_cause = !*filter->ids || has_cause(filter, failure);
    filter->chosen += by_name && by_cause;
    return by_name && by_cause;
}

static bool check_matches(const struct filter *filter, const char *words, GError **error)
{
    if (!glob_filter_check(filter->globs, error)) {
        return false;
    }
    for (const char *const *id = filter->ids; *id; id++) {
        if (!g_hash_table_contains(filter->matched, *id)) {
            return FAIL(error, ERROR_USAGE,
                        "--cause '%s' matches no failing test; the report without it gives each "
                        "cause's id",
                        *id);
        }
    }
    return filter->chosen > 0 || FAIL(error, ERROR_USAGE, "no test matches all of %s", words);
}

/* `chosen` maps each test that stays to the test that reports will see. */
static bool finish(struct filter *filter, struct triage *triage, GHashTable *chosen, GError **error)
{
    bool matches = check_matches(filter, triage->filter, error);
    glob_filter_free(filter->globs);
    g_hash_table_unref(filter->matched);
    causes_narrow(triage->causes, chosen);
    return matches;
}

static void *copy_into(struct pool *pool, const void *items, size_t size)
{
    return size > 0 ? memcpy(pool_allocate(pool, size), items, size) : NULL;
}

/* Mismatches are copied too, since they will point at the patterns of the narrowed run. */
static void keep_chosen_tests(struct execution *execution, GHashTable *chosen, struct pool *pool)
{
    const struct test_list all = execution->tests;
    execution->tests = (struct test_list){0};
    ARRAY_EACH_POINTER(const struct test, test, all) {
        if (g_hash_table_contains(chosen, test)) {
            struct test *copy = execution_add_test(execution, pool, *test);
            copy->position = execution->tests.count - 1;
            copy->execution = execution;
            copy->mismatches.items = copy_into(pool, test->mismatches.items,
                                               test->mismatches.count * sizeof(struct mismatch));
            g_hash_table_insert(chosen, (void *)test, copy);
        }
    }
}

/* A run of the chosen tests alone. What it does not share with `run` is in its pool. */
static struct run *narrow_run(const struct run *run, GHashTable *chosen)
{
    struct run *copy = g_memdup2(run, sizeof *run);
    copy->pool = pool_new();
    memset(&copy->patterns, 0, sizeof copy->patterns);
    copy->executions.items = g_new(struct execution, run->executions.count);
    copy->executions.count = 0;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        struct execution *kept = &copy->executions.items[copy->executions.count];
        *kept = *execution;
        keep_chosen_tests(kept, chosen, copy->pool);
        copy->executions.count += kept->tests.count > 0;
    }
    patterns_derive(copy);
    return copy;
}

void filter_free_run(struct run *copy)
{
    ARRAY_EACH(struct execution, execution, copy->executions) {
        ARRAY_RELEASE(execution->tests);
    }
    ARRAY_RELEASE(copy->executions);
    ARRAY_RELEASE(copy->patterns);
    pool_free(copy->pool);
    g_free(copy);
}

bool filter_run(struct triage *triage, const struct triage_options *options, GError **error)
{
    struct filter filter = filter_make(options);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct execution, execution, triage->run->executions) {
        guint before = g_hash_table_size(chosen);
        const struct test *suite_test = NULL;
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            suite_test = test_is_suite(test) ? test : suite_test;
            if (choose(&filter, test, NULL, triage_failure(triage, test))) {
                g_hash_table_add(chosen, (void *)test);
            }
        }
        if (suite_test && g_hash_table_size(chosen) > before) {
            g_hash_table_add(chosen, (void *)suite_test);
        }
    }
    triage->narrowed = narrow_run(triage->run, chosen);
    triage->run = triage->narrowed;
    return finish(&filter, triage, chosen, error);
}

/* A suite's own result, such as a crash at exit, stays with its tests. */
bool filter_diff(struct triage *triage, struct diff *diff, const struct triage_options *options,
                 GError **error)
{
    struct filter filter = filter_make(options);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) executions = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        const struct test *test = comparison->new_test;
        comparison->not_chosen =
            !choose(&filter, test, comparison->old_test, triage_failure(triage, test));
        if (test && !comparison->not_chosen) {
            g_hash_table_add(executions, (void *)test->execution);
        }
    }
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        const struct test *test = comparison->new_test;
        if (test && test_is_suite(test) && g_hash_table_contains(executions, test->execution)) {
            comparison->not_chosen = false;
        }
        if (!comparison->not_chosen) {
            g_hash_table_add(chosen, (void *)test);
        }
    }
    return finish(&filter, triage, chosen, error);
}
