#include "parse/journal/attempts.h"

#include "parse/journal/journal.h"
#include "rules/catalogue.h"

struct attempts {
    bool failed;
    uint64_t conditions; /* of the first failure */
    bool kept[STATUS_COUNT];
    bool passed_alone; /* in a pass that was dropped, and has not been warned of */
};

static struct attempts *attempts_of(GHashTable *tests, const struct execution *execution,
                                    const struct test *test)
{
    g_autofree char *key = g_strjoin("\n", execution->suite->text, execution->given_args->text,
                                     test->name->text, NULL);
    struct attempts *attempts = g_hash_table_lookup(tests, key);
    if (!attempts) {
        attempts = g_new0(struct attempts, 1);
        g_hash_table_insert(tests, g_steal_pointer(&key), attempts);
    }
    return attempts;
}

static void note_failures(GHashTable *tests, const struct execution *execution)
{
    uint64_t conditions = 0;
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        struct attempts *attempts = attempts_of(tests, execution, test);
        if (status_is_failing(test->status) && !attempts->failed) {
            attempts->failed = true;
            attempts->conditions = conditions;
        }
        conditions = conditions_after(conditions, test->name);
    }
}

static bool counts(const struct attempts *attempts, const struct test *test, uint64_t conditions)
{
    if (status_is_failing(test->status)) {
        return true;
    }
    return attempts->failed ? conditions == attempts->conditions : !attempts->kept[test->status];
}

static void prune(GHashTable *tests, struct execution *execution)
{
    uint64_t conditions = 0;
    size_t kept = 0;
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        struct attempts *attempts = attempts_of(tests, execution, test);
        if (counts(attempts, test, conditions)) {
            attempts->kept[test->status] = true;
            execution->tests.items[kept++] = test;
        } else {
            attempts->passed_alone |=
                attempts->failed && test->status == STATUS_PASS && conditions == 0;
            test_release(test);
        }
        conditions = conditions_after(conditions, test->name);
    }
    execution->tests.count = kept;
}

/* A report offers a command that runs the test alone, so it must say if that is known to pass. */
static void warn_of_lone_passes(GHashTable *tests, struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            struct attempts *attempts = attempts_of(tests, execution, test);
            if (attempts->passed_alone && !attempts->kept[STATUS_PASS]) {
                run_warn(run,
                         "%s/%s failed after other tests and passed alone; 'ctsdiff reproduce' "
                         "finds which of them it needs",
                         execution->suite->text, test->name->text);
            }
            attempts->passed_alone = false;
        }
    }
}

void journal_attempts_prune(struct run *run)
{
    g_autoptr(GHashTable) tests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        note_failures(tests, execution);
    }
    size_t kept = 0;
    ARRAY_EACH(struct execution, execution, run->executions) {
        /* Such a suite is one test, and ranges.c has done the same for its cases. */
        if (catalogue_usage(atom_span(execution->suite)).numbered_cases == 0) {
            prune(tests, execution);
        }
        if (execution->tests.count > 0) {
            run->executions.items[kept++] = *execution;
        } else {
            execution_release(execution);
        }
    }
    run->executions.count = kept;
    warn_of_lone_passes(tests, run);
}
