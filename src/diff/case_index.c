#include "diff/case_index.h"

static struct case_index index_by_name(const struct test *test)
{
    struct case_index index = {atom_table_new(), atom_table_new()};
    for (size_t position = 0; test && position < test->cases.count; position++) {
        struct test_case *test_case = &test->cases.items[position];
        g_hash_table_insert(index.by_name, (gpointer)test_case->name, test_case);
    }
    return index;
}

/*
 * Collects in `last` the cases of a crashed test that the other result has too, with a crash and no
 * other such case behind them. Returns whether there is a crash before the first of them. A test
 * that ran in several processes may have died several times.
 */
static bool find_last_cases(const struct test *crashed, const struct case_index *other,
                            GHashTable *last)
{
    bool died_in_a_case = false;
    ARRAY_EACH(const struct test_case, each, crashed->cases) {
        died_in_a_case = died_in_a_case || each->status == STATUS_CRASH;
    }
    bool crash_follows = !died_in_a_case;
    for (size_t position = crashed->cases.count; position-- > 0;) {
        const struct test_case *each = &crashed->cases.items[position];
        crash_follows = crash_follows || each->status == STATUS_CRASH;
        if (crash_follows && case_index_find(other, each->name)) {
            g_hash_table_add(last, (gpointer)each->name);
            crash_follows = false;
        }
    }
    return crash_follows;
}

/* The other result gives the order: what it runs straight after a crash was not reached. */
static void find_unreached(const struct test *test, struct case_index *index,
                           const struct test *other, const struct case_index *other_index)
{
    if (!test || !other || test->status != STATUS_CRASH || test_is_flaky(test)) {
        return;
    }
    g_autoptr(GHashTable) last = atom_table_new();
    bool behind = find_last_cases(test, other_index, last);
    ARRAY_EACH(const struct test_case, each, other->cases) {
        const struct test_case *own = case_index_find(index, each->name);
        behind = own ? g_hash_table_contains(last, each->name) : behind;
        /* A case that had failed when the process died is marked as failing, and stands last. */
        bool unfinished = !own || own->status == STATUS_CRASH ||
                          (own->status == STATUS_FAIL && own == ARRAY_LAST(test->cases));
        if (behind && unfinished) {
            g_hash_table_add(index->unreached, (gpointer)each->name);
        }
    }
}

void case_index_both(const struct test *old_test, const struct test *new_test,
                     struct case_index *old_index, struct case_index *new_index)
{
    *old_index = index_by_name(old_test);
    *new_index = index_by_name(new_test);
    find_unreached(old_test, old_index, new_test, new_index);
    find_unreached(new_test, new_index, old_test, old_index);
}

void case_index_release(struct case_index *index)
{
    g_hash_table_unref(index->by_name);
    g_hash_table_unref(index->unreached);
}
