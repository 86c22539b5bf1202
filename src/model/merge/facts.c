/* A log states its device but not its arguments; the CTS's JSON does the reverse. */
#include "model/merge/parts.h"

static void take_args(struct execution *execution, const struct execution *lender)
{
    if (!execution->args_known && lender->args_known) {
        execution->given_args = lender->given_args;
        execution->args = lender->args;
        execution->sorted_args = lender->sorted_args;
        execution->args_known = true;
    }
}

static void take_text(const struct atom **text, const struct atom *lent)
{
    *text = (*text)->length > 0 ? *text : lent;
}

static void take_device(struct execution *execution, const struct execution *lender)
{
    take_text(&execution->device, lender->device);
    take_text(&execution->device_type, lender->device_type);
    take_text(&execution->device_index, lender->device_index);
}

static bool may_be_one_device(const struct execution *a, const struct execution *b)
{
    return !atoms_disagree(a->device, b->device) &&
           !atoms_disagree(a->device_type, b->device_type) &&
           !atoms_disagree(a->device_index, b->device_index);
}

static bool may_have_same_args(const struct execution *a, const struct execution *b)
{
    return !a->args_known || !b->args_known || atom_same(a->sorted_args, b->sorted_args);
}

/* Maps a key to the one log that has it, or to NULL if several do. */
static void index_log(GHashTable *index, const struct atom *key, struct part *log)
{
    g_hash_table_insert(index, (gpointer)key, g_hash_table_contains(index, key) ? NULL : log);
}

static void join_twins(struct part *summary, struct part *log)
{
    struct execution *statuses = summary->execution;
    struct execution *logged = log->execution;
    take_args(logged, statuses);
    statuses->args_known = false; /* the CTS sorts them in its JSON, so the log's spelling wins */
    take_args(statuses, logged);
    take_device(statuses, logged);
    logged->wimpy = statuses->wimpy = logged->wimpy || statuses->wimpy;
    statuses->place = logged->place;
    summary->log = log->log;
}

/* A summary's twin is the log beside it, else the one log of its name, else the only log. */
static void find_twins(struct parts suite)
{
    g_autoptr(GHashTable) by_path = atom_table_new();
    g_autoptr(GHashTable) by_stem = atom_table_new();
    g_autoptr(GHashTable) by_suite = atom_table_new();
    ARRAY_EACH(struct part, part, suite) {
        if (!part->is_summary) {
            index_log(by_path, part->log, part);
            index_log(by_stem, part->execution->stem, part);
            index_log(by_suite, part->execution->suite, part);
        }
    }
    g_autoptr(GHashTable) claims = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(struct part, part, suite) {
        struct part *log = g_hash_table_lookup(by_path, part->log);
        log = log ? log : g_hash_table_lookup(by_stem, part->execution->stem);
        log = log ? log : g_hash_table_lookup(by_suite, part->execution->suite);
        if (part->is_summary && log && may_be_one_device(part->execution, log->execution) &&
            may_have_same_args(part->execution, log->execution)) {
            g_hash_table_insert(claims, log, g_hash_table_contains(claims, log) ? NULL : part);
        }
    }
    ARRAY_EACH(struct part, log, suite) {
        struct part *summary = g_hash_table_lookup(claims, log);
        if (summary) {
            join_twins(summary, log);
        }
    }
}

/* Where all that state something about their device agree, it holds for the rest too. */
static void share_device(struct parts suite)
{
    struct execution agreed = *suite.items->execution;
    ARRAY_EACH(const struct part, part, suite) {
        if (!may_be_one_device(&agreed, part->execution)) {
            return;
        }
        take_device(&agreed, part->execution);
    }
    ARRAY_EACH(struct part, part, suite) {
        take_device(part->execution, &agreed);
    }
}

static int by_device_name(const void *left, const void *right)
{
    return atom_compare(((const struct part *)left)->execution->device,
                        ((const struct part *)right)->execution->device);
}

static void share_devices(struct parts suite)
{
    share_device(suite);
    parts_sort(suite, by_device_name);
    struct parts namesakes;
    while (parts_next_group(&suite, by_device_name, &namesakes)) {
        share_device(namesakes);
    }
}

/* Only a header, or the arguments, can vouch that a process was not wimpy. */
static bool states_mode(const struct execution *execution)
{
    return execution->wimpy || execution->args_known || execution->device->length > 0;
}

static void share_mode(struct parts suite)
{
    bool wimpy = false;
    ARRAY_EACH(const struct part, part, suite) {
        if (states_mode(part->execution) && !part->execution->wimpy) {
            return;
        }
        wimpy = wimpy || part->execution->wimpy;
    }
    ARRAY_EACH(struct part, part, suite) {
        part->execution->wimpy = wimpy;
    }
}

/* Likewise for arguments, unless the suite is one that is run with several sets of them. */
static void share_args(struct parts suite)
{
    const struct execution *lender = NULL;
    ARRAY_EACH(const struct part, part, suite) {
        if (!part->execution->args_known) {
            continue;
        }
        if (lender && !atom_same(lender->args, part->execution->args)) {
            return;
        }
        lender = part->execution;
    }
    ARRAY_EACH(struct part, part, suite) {
        struct execution *execution = part->execution;
        if (lender && !execution_goes_by_place(execution) && !execution->stored &&
            execution->wimpy == lender->wimpy) {
            take_args(execution, lender);
        }
    }
}

void facts_share(struct parts suite)
{
    bool has_summary = false;
    ARRAY_EACH(const struct part, part, suite) {
        has_summary = has_summary || part->is_summary;
    }
    if (has_summary) {
        find_twins(suite);
    }
    share_mode(suite);
    share_args(suite);
    share_devices(suite);
}
