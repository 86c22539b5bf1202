#include "runner/retries.h"

struct tried_test {
    char *name;
    unsigned number;
    size_t process; /* of its first attempt, from 1 */
    guint position; /* in that process's array */
    uint64_t conditions;
    enum status worst;
    bool passed;       /* under those conditions */
    bool passed_alone; /* or under any others */
    unsigned alone_left;
    unsigned in_order_left;
};

static void free_test(void *data)
{
    struct tried_test *test = data;
    g_free(test->name);
    g_free(test);
}

void retries_init(struct retries *retries, unsigned most, struct earlier_row against)
{
    *retries = (struct retries){
        .most = most,
        .against = against,
        .tests = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_test),
        .processes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .failed = g_ptr_array_new()};
}

void retries_release(struct retries *retries)
{
    g_ptr_array_unref(retries->failed);
    g_ptr_array_unref(retries->processes);
    g_hash_table_unref(retries->tests);
}

static bool is_due_alone(const struct tried_test *test)
{
    return !test->passed && !test->passed_alone && test->alone_left > 0;
}

static bool is_due_in_order(const struct tried_test *test)
{
    return !test->passed && test->passed_alone && test->in_order_left > 0;
}

static struct tried_test *add_test(struct retries *retries, const struct attempt *attempt,
                                   uint64_t conditions)
{
    GPtrArray *firsts = retries->processes->pdata[retries->processes->len - 1];
    struct tried_test *test = g_new(struct tried_test, 1);
    *test = (struct tried_test){.name = g_strdup(attempt->name->text),
                                .number = attempt->number,
                                .process = retries->processes->len,
                                .position = firsts->len,
                                .conditions = conditions};
    g_ptr_array_add(firsts, test);
    g_hash_table_insert(retries->tests, test->name, test);
    if (status_is_failing(attempt->status) &&
        !earlier_row_always_fails(&retries->against, test->name)) {
        test->alone_left = test->in_order_left = retries->most;
        g_ptr_array_add(retries->failed, test);
    }
    return test;
}

/* A retry is spent even if the process died before it came to the test. */
static void spend_retries(struct retries *retries, const struct journal_process *process)
{
    struct tried_test *alone =
        process->retries ? g_hash_table_lookup(retries->tests, process->retries) : NULL;
    if (alone && alone->alone_left > 0) {
        alone->alone_left--;
    }
    const GPtrArray *repeated =
        process->repeats > 0 ? retries->processes->pdata[process->repeats - 1] : NULL;
    for (guint index = 0; repeated && index < repeated->len; index++) {
        struct tried_test *test = repeated->pdata[index];
        test->in_order_left -= is_due_in_order(test);
    }
}

void retries_enter(struct retries *retries, const struct journal_process *process,
                   const GArray *attempts)
{
    g_ptr_array_add(retries->processes, g_ptr_array_new());
    if (!journal_end_is_cut_off(process->end)) {
        spend_retries(retries, process);
    }
    uint64_t conditions = 0;
    for (guint index = 0; index < attempts->len; index++) {
        const struct attempt *attempt = &g_array_index(attempts, struct attempt, index);
        struct tried_test *test = g_hash_table_lookup(retries->tests, attempt->name->text);
        test = test ? test : add_test(retries, attempt, conditions);
        retries->failing += status_is_failing(attempt->status) && !status_is_failing(test->worst);
        test->worst = MAX(test->worst, attempt->status);
        if (attempt->status == STATUS_PASS) {
            *(conditions == test->conditions ? &test->passed : &test->passed_alone) = true;
        }
        /* A test that may take the machine down is not worth another reboot. */
        if (attempt->status == STATUS_SKIP ||
            (attempt->status == STATUS_CRASH && process->end == END_INTERRUPTED_AGAIN)) {
            test->alone_left = test->in_order_left = 0;
        }
        conditions = conditions_after(conditions, attempt->name);
    }
}

static const struct tried_test *next_due(const struct retries *retries, guint *cursor,
                                         bool (*is_due)(const struct tried_test *))
{
    while (*cursor < retries->failed->len && !is_due(retries->failed->pdata[*cursor])) {
        ++*cursor;
    }
    return *cursor < retries->failed->len ? retries->failed->pdata[*cursor] : NULL;
}

static void request_tests(struct process_request *request, const GPtrArray *tests, guint first,
                          guint last)
{
    for (guint index = first; index <= last; index++) {
        const struct tried_test *test = tests->pdata[index];
        g_ptr_array_add(request->tests, test->name);
        request->cases.first = index == first ? test->number : request->cases.first;
        request->cases.count = test->number - request->cases.first + 1;
    }
}

bool retries_next(struct retries *retries, struct process_request *request)
{
    const struct tried_test *test = next_due(retries, &retries->next_alone, is_due_alone);
    if (test) {
        request->retries = test->name;
        request_tests(request, retries->processes->pdata[test->process - 1], test->position,
                      test->position);
        return true;
    }
    test = next_due(retries, &retries->next_in_order, is_due_in_order);
    if (!test) {
        return false;
    }
    /* One process serves all the tests that first failed together. */
    const GPtrArray *tests = retries->processes->pdata[test->process - 1];
    guint last = tests->len - 1;
    while (!is_due_in_order(tests->pdata[last])) {
        last--;
    }
    request->repeats = test->process;
    request_tests(request, tests, 0, last);
    return true;
}

bool retries_is_due(const struct retries *retries, const char *name)
{
    const struct tried_test *test = g_hash_table_lookup(retries->tests, name);
    return test && (is_due_alone(test) || is_due_in_order(test));
}

void retries_count(const struct retries *retries, struct runner_row_result *result)
{
    GHashTableIter iterator;
    gpointer value = NULL;
    g_hash_table_iter_init(&iterator, retries->tests);
    while (g_hash_table_iter_next(&iterator, NULL, &value)) {
        const struct tried_test *test = value;
        if (test->passed && status_is_failing(test->worst)) {
            result->flaky++;
        } else {
            result->by_status[test->worst]++;
            result->pass_alone += test->passed_alone && status_is_failing(test->worst);
        }
    }
}
