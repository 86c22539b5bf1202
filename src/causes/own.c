/* A test that shows no evidence has a cause of its own. */
#include "causes/evidence.h"

const struct mismatch *failure_first_record(const struct failure *failure)
{
    const struct mismatch *first = NULL;
    bool crashed = failure->test->status == STATUS_CRASH;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->kind == MISMATCH_VALUE) {
            return record;
        }
        bool is_better = !first || (first->anonymous && (!record->anonymous || crashed));
        first = is_better ? record : first;
    }
    return first;
}

/* Of the set of its messages. The hash is GLib's, which is the same in every version. */
static uint32_t hash_messages(const struct failure *failure)
{
    g_autoptr(GHashTable) seen = atom_table_new();
    const struct atom *last = NULL;
    uint32_t sum = 0;
    for (size_t index = 0; index < failure_record_count(failure); index++) {
        const struct mismatch *record = failure_record(failure, index);
        if (record->field != last && !record->anonymous) {
            last = record->field;
            sum += g_hash_table_add(seen, (void *)last) ? g_str_hash(last->text) : 0;
        }
    }
    return sum;
}

static char *title_of_own(const struct run *run, const struct test *test,
                          const struct mismatch *record)
{
    if (test->status == STATUS_CRASH) {
        return g_strdup(test->message->length > 0 ? test->message->text
                                                  : "crashed, hung or was cut off");
    }
    if (record && !record->anonymous) {
        return g_strdup(run_pattern(run, record)->title->text);
    }
    if (test->message->length > 0) {
        return g_strdup(test->message->text);
    }
    return g_strdup(record && test->status_only
                        ? "failed among worker threads, whose lines are mixed"
                        : "failed without saying why");
}

struct clue clue_of_own(const struct run *run, const struct failure *failure)
{
    const struct test *test = failure->test;
    const struct mismatch *record = failure_first_record(failure);
    return (struct clue){g_strdup_printf("%s/%s %s %08x", test->execution->suite->text,
                                         test->name->text, status_name(test->status),
                                         hash_messages(failure)),
                         title_of_own(run, test, record), record};
}
