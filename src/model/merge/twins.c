/* A log states its device but not its arguments; the CTS's JSON of the same process does the
 * reverse. */
#include "model/merge/parts.h"
#include "model/name_table.h"

static bool may_be_twins(const struct execution *a, const struct execution *b)
{
    return facts_may_be_one_device(a, b) &&
           (!a->args_known || !b->args_known || atom_same(a->sorted_args, b->sorted_args));
}

static void exchange_facts(struct part *summary, struct part *log)
{
    struct execution *statuses = summary->execution;
    struct execution *logged = log->execution;
    facts_take_args(logged, statuses);
    statuses->args_known = false; /* the CTS sorts them in its JSON, so the log's spelling wins */
    facts_take_args(statuses, logged);
    facts_take_device(statuses, logged);
    logged->wimpy = statuses->wimpy = logged->wimpy || statuses->wimpy;
    statuses->place = logged->place;
    summary->log = log->log;
}

/* The two tell of one attempt. The worse status counts, and the log keeps its records. */
static void fold_statuses(struct run *run, struct execution *logged, struct execution *statuses)
{
    struct name_table positions = name_table_make(logged->tests.count + statuses->tests.count);
    ARRAY_EACH(const struct test, test, logged->tests) {
        *name_table_at(&positions, test->name) = (uint32_t)(test - logged->tests.items + 1);
    }
    ARRAY_EACH(struct test, stated, statuses->tests) {
        uint32_t position = *name_table_at(&positions, stated->name);
        if (position == 0) {
            (void)ARRAY_PUSH(logged->tests, *stated);
            continue;
        }
        struct test *test = &logged->tests.items[position - 1];
        if (stated->status != test->status) {
            attempts_warn(run, logged, test, stated);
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
    ARRAY_EACH(struct test, test, statuses->tests) {
        if (keeps_failures && status_is_failing(test->status)) {
            statuses->tests.items[kept++] = *test;
        } else {
            test_release(test);
        }
    }
    statuses->tests.count = kept;
}

static void join_twins(struct run *run, struct part *summary, struct part *log)
{
    bool same_path = summary->log == log->log;
    const struct test *blocker = execution_blocker(log->execution);
    bool ended_early = same_path && blocker && blocker->line > 0;
    if (ended_early && test_is_suite(blocker) && log->execution->tests.count == 1 &&
        log->execution->device->length == 0) {
        run_warn(run, "%s: it is left from another run, since %s found no device",
                 summary->execution->file->text, log->execution->file->text);
        drop_stale(summary->execution, false);
        return;
    }
    if (ended_early && blocker->status == STATUS_CRASH) {
        run_warn(
            run,
            "%s: its passes are left from another run, since %s crashed and a crash writes none",
            summary->execution->file->text, log->execution->file->text);
        drop_stale(summary->execution, true);
    }
    exchange_facts(summary, log);
    /* One of another path may be of another process, so it stays an attempt of its own. */
    if (same_path) {
        fold_statuses(run, log->execution, summary->execution);
    }
}

/* Maps a key to the one part that has it, or to NULL if several do. */
static void index_part(GHashTable *index, const void *key, struct part *part)
{
    g_hash_table_insert(index, (gpointer)key, g_hash_table_contains(index, key) ? NULL : part);
}

/* Maps each log to the one summary whose twin it is: by path, else by name, else as the only log.
 */
static GHashTable *find_twins(struct parts suite)
{
    g_autoptr(GHashTable) by_path = atom_table_new();
    g_autoptr(GHashTable) by_stem = atom_table_new();
    g_autoptr(GHashTable) by_suite = atom_table_new();
    ARRAY_EACH(struct part, part, suite) {
        if (!part->is_summary && !part->execution->stored) {
            /* Each process writes over the JSON of the one before. */
            g_hash_table_insert(by_path, (gpointer)part->log, part);
            index_part(by_stem, part->execution->stem, part);
            index_part(by_suite, part->execution->suite, part);
        }
    }
    GHashTable *twins = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct part, part, suite) {
        struct part *log = g_hash_table_lookup(by_stem, part->execution->stem);
        log = log ? log : g_hash_table_lookup(by_suite, part->execution->suite);
        if (part->is_summary && log && !g_hash_table_contains(by_path, part->log)) {
            index_part(twins, log, part);
        }
    }
    ARRAY_EACH(struct part, part, suite) {
        struct part *log = g_hash_table_lookup(by_path, part->log);
        if (part->is_summary && log) {
            g_hash_table_insert(twins, log, part);
        }
    }
    return twins;
}

void twins_join(struct run *run, struct parts *suite)
{
    bool has_summary = false;
    ARRAY_EACH(const struct part, part, *suite) {
        has_summary = has_summary || part->is_summary;
    }
    if (!has_summary) {
        return;
    }
    g_autoptr(GHashTable) twins = find_twins(*suite);
    ARRAY_EACH(struct part, log, *suite) {
        struct part *summary = g_hash_table_lookup(twins, log);
        if (summary && may_be_twins(summary->execution, log->execution)) {
            join_twins(run, summary, log);
        }
    }
    size_t kept = 0;
    ARRAY_EACH(const struct part, part, *suite) {
        if (part->execution->tests.count > 0) {
            suite->items[kept++] = *part;
        } else {
            execution_release(part->execution);
        }
    }
    suite->count = kept;
}
