/*
 * A log states its device but not its arguments, and the CTS's JSON of the same process does the
 * reverse. This finds the two that belong together.
 */
#include "model/identify/steps.h"
#include "model/name_table.h"

static bool may_be_one_process(const struct execution *a, const struct execution *b)
{
    return facts_may_be_one_device(a, b) &&
           (!a->args_known || !b->args_known || atom_same(a->sorted_args, b->sorted_args));
}

static void exchange_facts(struct keyed_process *result_file, struct keyed_process *log)
{
    struct execution *statuses = result_file->execution;
    struct execution *logged = log->execution;
    facts_take_args(logged, statuses, FROM_SAME_PROCESS);
    statuses->args_known = false; /* the CTS sorts them in its JSON, so the log's spelling wins */
    facts_take_args(statuses, logged, FROM_SAME_PROCESS);
    facts_take_device(statuses, logged, FROM_SAME_PROCESS);
    logged->wimpy = statuses->wimpy = logged->wimpy || statuses->wimpy;
    statuses->path = logged->path;
    result_file->log = log->log;
}

/* The two tell of one attempt. The worse status counts, and the log keeps its records. */
static void fold_statuses(struct run *run, struct execution *logged, struct execution *statuses)
{
    struct name_table positions = name_table_make(logged->tests.count + statuses->tests.count);
    for (uint32_t index = 0; index < logged->tests.count; index++) {
        *name_table_at(&positions, logged->tests.items[index]->name) = index + 1;
    }
    ARRAY_EACH_POINTER(struct test, stated, statuses->tests) {
        uint32_t position = *name_table_at(&positions, stated->name);
        if (position == 0) {
            (void)ARRAY_PUSH(logged->tests, stated);
            continue;
        }
        struct test *test = logged->tests.items[position - 1];
        if (stated->status != test->status) {
            run_warn_of_two_results(run, logged, test, stated);
        }
        if (stated->status > test->status) {
            test_set_attempts(test, run->pool, &stated->status, 1);
            test->status_only = true;
        }
        test_release(stated);
    }
    ARRAY_RELEASE(statuses->tests);
    name_table_release(&positions);
}

static void drop_stale(struct execution *statuses, bool keeps_failures)
{
    size_t kept = 0;
    ARRAY_EACH_POINTER(struct test, test, statuses->tests) {
        if (keeps_failures && status_is_failing(test->status)) {
            statuses->tests.items[kept++] = test;
        } else {
            test_release(test);
        }
    }
    statuses->tests.count = kept;
}

static void join_to_log(struct run *run, struct keyed_process *result_file,
                        struct keyed_process *log)
{
    bool same_path = result_file->log == log->log;
    const struct test *blocker = execution_blocker(log->execution);
    bool ended_early = same_path && blocker && blocker->line > 0;
    if (ended_early && test_is_suite(blocker) && log->execution->tests.count == 1 &&
        log->execution->device->length == 0) {
        run_warn(run, "%s: it is left from another run, since %s found no device",
                 result_file->execution->file->text, log->execution->file->text);
        drop_stale(result_file->execution, false);
        return;
    }
    if (ended_early && blocker->status == STATUS_CRASH) {
        run_warn(
            run,
            "%s: its passes are left from another run, since %s crashed and a crash writes none",
            result_file->execution->file->text, log->execution->file->text);
        drop_stale(result_file->execution, true);
    }
    exchange_facts(result_file, log);
    /* One of another path may be of another process, so it stays an attempt of its own. */
    if (same_path) {
        fold_statuses(run, log->execution, result_file->execution);
    }
}

/* Maps a key to the one process that has it, or to NULL if several do. */
static void index_process(GHashTable *index, const void *key, struct keyed_process *process)
{
    g_hash_table_insert(index, (gpointer)key, g_hash_table_contains(index, key) ? NULL : process);
}

/* Maps each log to the one result file that belongs to it: by path, else by name, else as the only
 * log.
 */
static GHashTable *find_logs(struct processes suite)
{
    g_autoptr(GHashTable) by_path = atom_table_new();
    g_autoptr(GHashTable) by_stem = atom_table_new();
    g_autoptr(GHashTable) by_suite = atom_table_new();
    ARRAY_EACH(struct keyed_process, process, suite) {
        if (!process->is_result_file && !process->execution->stored) {
            /* Each process writes over the JSON of the one before. */
            g_hash_table_insert(by_path, (gpointer)process->log, process);
            index_process(by_stem, process->execution->stem, process);
            index_process(by_suite, process->execution->suite, process);
        }
    }
    GHashTable *result_files = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct keyed_process, process, suite) {
        struct keyed_process *log = g_hash_table_lookup(by_stem, process->execution->stem);
        log = log ? log : g_hash_table_lookup(by_suite, process->execution->suite);
        if (process->is_result_file && log && !g_hash_table_contains(by_path, process->log)) {
            index_process(result_files, log, process);
        }
    }
    ARRAY_EACH(struct keyed_process, process, suite) {
        struct keyed_process *log = g_hash_table_lookup(by_path, process->log);
        if (process->is_result_file && log) {
            g_hash_table_insert(result_files, log, process);
        }
    }
    return result_files;
}

void result_files_join(struct run *run, struct processes suite)
{
    bool has_result_file = false;
    ARRAY_EACH(const struct keyed_process, process, suite) {
        has_result_file = has_result_file || process->is_result_file;
    }
    if (!has_result_file) {
        return;
    }
    g_autoptr(GHashTable) result_files = find_logs(suite);
    ARRAY_EACH(struct keyed_process, log, suite) {
        struct keyed_process *result_file = g_hash_table_lookup(result_files, log);
        if (result_file && may_be_one_process(result_file->execution, log->execution)) {
            join_to_log(run, result_file, log);
        }
    }
}
