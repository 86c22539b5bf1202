#include "parse/journal/ranges.h"

struct case_attempts {
    uint64_t conditions; /* of the first */
    bool failed;
    bool retried;
    bool passed; /* under those conditions */
};

struct joiner {
    GHashTable *cases;       /* name to struct case_attempts */
    struct test records;     /* only its cases and mismatches are used */
    struct test worst;       /* has no records */
    struct execution *owner; /* of `worst`; NULL before the first result */
    double seconds;
    enum status outside_cases; /* a failure in no case, which no retry can clear; else a pass */
};

/* Returns whether a case fails that had not failed before. */
static bool note_cases(struct joiner *joiner, const struct test *test)
{
    bool fails_anew = false;
    uint64_t conditions = 0;
    ARRAY_EACH(const struct test_case, each, test->cases) {
        struct case_attempts *attempts = g_hash_table_lookup(joiner->cases, each->name->text);
        if (attempts) {
            attempts->retried = true;
        } else {
            attempts = g_new0(struct case_attempts, 1);
            attempts->conditions = conditions;
            g_hash_table_insert(joiner->cases, g_strdup(each->name->text), attempts);
        }
        if (status_is_failing(each->status)) {
            fails_anew = fails_anew || !attempts->failed;
            attempts->failed = true;
        } else if (each->status == STATUS_PASS && conditions == attempts->conditions) {
            attempts->passed = true;
        }
        conditions = conditions_after(conditions, each->name);
    }
    return fails_anew;
}

/* A crash belongs to a case only if that one stands last, and did not pass. */
static bool is_explained_by_a_case(const struct test *test)
{
    ARRAY_EACH(const struct test_case, each, test->cases) {
        if (status_is_failing(each->status) &&
            (test->status != STATUS_CRASH || each == ARRAY_LAST(test->cases))) {
            return true;
        }
    }
    return false;
}

static void join_test(struct joiner *joiner, const struct journal_process *process,
                      struct execution *execution, struct test *test)
{
    bool fails_anew = note_cases(joiner, test);
    bool is_retry = journal_process_is_retry(process);
    /* A range may lie past the suite's last case. */
    bool is_empty =
        process->cases.first > 0 && test->status == STATUS_PASS && !test_has_records(test);
    if (is_empty || (is_retry && !fails_anew)) {
        test_release(test);
        return;
    }
    if (!is_explained_by_a_case(test)) {
        joiner->outside_cases = MAX(joiner->outside_cases, test->status);
    }
    joiner->seconds += is_retry ? 0 : MAX(test->seconds, 0);
    test_take_records(&joiner->records, test);
    if (!joiner->owner || test->status > joiner->worst.status) {
        joiner->worst = *test;
        joiner->owner = execution;
    }
}

static void join_process(struct joiner *joiner, const struct journal_process *process,
                         struct run *run)
{
    ARRAY_EACH(struct execution, execution, run->executions) {
        size_t kept = 0;
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            if (test_is_suite(test)) {
                execution->tests.items[kept++] = test;
            } else {
                join_test(joiner, process, execution, test);
            }
        }
        execution->tests.count = kept;
    }
}

/* It has the cases that were retried, and none if there were no retries. */
static struct test second_attempt(const struct joiner *joiner, const struct test *first,
                                  struct pool *pool)
{
    struct test second = test_make(pool, first->name, joiner->outside_cases);
    second.file = first->file;
    second.line = first->line;
    second.rules = first->rules;
    ARRAY_EACH(const struct test_case, each, first->cases) {
        const struct case_attempts *attempts = g_hash_table_lookup(joiner->cases, each->name->text);
        if (!attempts->failed) {
            continue;
        }
        struct test_case again = *each;
        again.status = attempts->passed ? STATUS_PASS : each->status;
        second.status = MAX(second.status, again.status);
        if (attempts->retried) {
            (void)ARRAY_PUSH(second.cases, again);
        }
    }
    return second;
}

void journal_ranges_join(const struct journal_row *row, const GPtrArray *processes,
                         struct pool *pool)
{
    g_autoptr(GHashTable) cases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct joiner joiner = {.cases = cases, .outside_cases = STATUS_PASS};
    for (guint index = 0; index < processes->len; index++) {
        join_process(&joiner, &row->processes.items[index], processes->pdata[index]);
    }
    if (!joiner.owner) {
        return;
    }
    struct test first = joiner.worst;

    test_take_records(&first, &joiner.records);
    first.seconds = joiner.seconds;
    test_merge_cases(&first);
    struct test second = second_attempt(&joiner, &first, pool);
    (void)execution_add_test(joiner.owner, pool, first);
    if (second.cases.count > 0) {
        second.seconds = first.seconds; /* a test's time is its attempts' mean */
        (void)execution_add_test(joiner.owner, pool, second);
    }
}
