/* Names the tests that were asked for, and that a crash kept from running. */
#include "load/load.h"
#include "rules/catalogue.h"

/*
 * The names and wildcards that the suite was given. A stored journal may have them among the
 * arguments, if the suite could not list its tests.
 */
static struct span selection_in(const struct execution *execution,
                                const struct catalogue *catalogue, const struct suite_info *suite)
{
    struct span rest = atom_span(execution->given_args);
    for (struct span word; span_next_token(&rest, &word);) {
        if (catalogue_has_test(catalogue, suite, word)) {
            return atom_span(execution->given_args);
        }
    }
    return execution->selection->length > 0 ? atom_span(execution->selection) : span_of("*");
}

static bool selects(struct span selection, struct span test)
{
    for (struct span word; span_next_token(&selection, &word);) {
        bool is_prefix = span_strip_suffix(&word, "*");
        if (span_same(word, is_prefix ? span_take(test, word.length) : test)) {
            return true;
        }
    }
    return false;
}

static void name_unrun(struct run *run, struct execution *execution,
                       const struct catalogue *catalogue)
{
    const struct suite_info *suite = catalogue_suite(catalogue, atom_span(execution->suite));
    if (!suite) {
        return;
    }
    struct span selection = selection_in(execution, catalogue, suite);
    g_autoptr(GHashTable) ran = atom_table_new();
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        g_hash_table_add(ran, (gpointer)test->name);
    }
    ARRAY_EACH(const struct test_owner, owner, suite->current) {
        const struct atom *name = pool_intern(run->pool, owner->test);
        if (!g_hash_table_contains(ran, name) && selects(selection, owner->test)) {
            (void)ARRAY_PUSH(execution->unrun, name);
        }
    }
}

void load_name_unrun(struct run *run)
{
    struct catalogue *catalogue = NULL;
    ARRAY_EACH(struct execution, execution, run->executions) {
        if (execution_blocker(execution)) {
            catalogue = catalogue ? catalogue : catalogue_new();
            name_unrun(run, execution, catalogue);
        }
    }
    catalogue_free(catalogue);
}
