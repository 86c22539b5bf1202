#include "runner/earlier_run.h"

#include "model/args.h"
#include "rules/catalogue.h"

#define WHOLE_ROW "" /* in the place of a test's name */

struct earlier_result {
    double seconds; /* on the slowest device */
    bool seen[STATUS_COUNT];
};

static char *row_key(const char *suite, const char *sorted_args)
{
    return sorted_args ? g_strjoin("\n", suite, sorted_args, NULL) : g_strdup(suite);
}

static struct earlier_result *result_for(GHashTable *row, const char *name)
{
    struct earlier_result *result = g_hash_table_lookup(row, name);
    if (!result) {
        result = g_new(struct earlier_result, 1);
        *result = (struct earlier_result){.seconds = -1};
        g_hash_table_insert(row, (gpointer)name, result);
    }
    return result;
}

static void add_execution(struct earlier_run *earlier, GHashTable *row,
                          const struct execution *execution)
{
    bool by_cases = catalogue_usage(atom_span(execution->suite)).numbered_cases > 0;
    double total = -1;
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        struct earlier_result *result = result_for(row, test->name->text);
        result->seen[test->status] = true;
        result->seen[STATUS_PASS] = result->seen[STATUS_PASS] || test_is_flaky(test);
        if (test->seconds >= 0) {
            /* The attempts of a suite that runs by cases are its shards, whose times add up. */
            double seconds = test->seconds / (by_cases ? 1 : (double)test_attempt_count(test));
            result->seconds = MAX(result->seconds, seconds);
            total = MAX(total, 0) + seconds;
            earlier->seconds += by_cases ? 0 : seconds;
            earlier->has_times = true;
            earlier->timed_tests += !by_cases;
        }
        for (size_t index = 0; by_cases && index < test->cases.count; index++) {
            const struct test_case *each = &test->cases.items[index];
            struct earlier_result *of_case = result_for(row, each->name->text);
            of_case->seen[each->status] = true;
            of_case->seen[STATUS_PASS] = of_case->seen[STATUS_PASS] || test_is_flaky(test);
        }
    }
    struct earlier_result *whole = result_for(row, WHOLE_ROW);
    whole->seconds = MAX(whole->seconds, total);
}

struct earlier_run earlier_run_make(const struct run *run)
{
    struct earlier_run earlier = {.rows =
                                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)g_hash_table_unref)};
    for (size_t index = 0; run && index < run->executions.count; index++) {
        const struct execution *execution = &run->executions.items[index];
        g_autofree char *args = args_normalise(execution->args->text, ARGS_FOR_KEY_SORTED);
        g_autofree char *key = row_key(execution->suite->text, execution->args_known ? args : NULL);
        GHashTable *row = g_hash_table_lookup(earlier.rows, key);
        if (!row) {
            row = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
            g_hash_table_insert(earlier.rows, g_steal_pointer(&key), row);
        }
        add_execution(&earlier, row, execution);
    }
    return earlier;
}

void earlier_run_release(struct earlier_run *earlier)
{
    g_hash_table_unref(earlier->rows);
}

struct earlier_row earlier_run_row(const struct earlier_run *earlier, const char *suite,
                                   const char *args)
{
    g_autofree char *sorted = args_normalise(args, ARGS_FOR_KEY_SORTED);
    g_autofree char *key = row_key(suite, sorted);
    return (struct earlier_row){g_hash_table_lookup(earlier->rows, key),
                                g_hash_table_lookup(earlier->rows, suite)};
}

static const struct earlier_result *find(GHashTable *results, const char *name)
{
    static const struct earlier_result none = {.seconds = -1};
    const struct earlier_result *result = results ? g_hash_table_lookup(results, name) : NULL;
    return result ? result : &none;
}

double earlier_row_seconds(const struct earlier_row *row, const char *test)
{
    const char *name = test ? test : WHOLE_ROW;
    double seconds = find(row->same_args, name)->seconds;
    return seconds >= 0 ? seconds : find(row->unknown_args, name)->seconds;
}

bool earlier_row_has(const struct earlier_row *row, const char *name, enum status status)
{
    return find(row->same_args, name)->seen[status] || find(row->unknown_args, name)->seen[status];
}

bool earlier_row_always_fails(const struct earlier_row *row, const char *name)
{
    return (earlier_row_has(row, name, STATUS_FAIL) || earlier_row_has(row, name, STATUS_CRASH)) &&
           !earlier_row_has(row, name, STATUS_PASS) && !earlier_row_has(row, name, STATUS_SKIP);
}
