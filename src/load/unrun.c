#include "load/load.h"
#include "rules/catalogue.h"

static void name_unrun(struct run *run, struct execution *execution,
                       const struct catalogue *catalogue)
{
    const struct suite_info *suite = catalogue_suite(catalogue, atom_span(execution->suite));
    if (!suite) {
        return;
    }
    g_autoptr(GHashTable) ran = atom_table_new();
    ARRAY_EACH(const struct test, test, execution->tests) {
        g_hash_table_add(ran, (gpointer)test->name);
    }
    ARRAY_EACH(const struct test_owner, owner, suite->current) {
        const struct atom *name = pool_intern(run->pool, owner->test);
        if (!g_hash_table_contains(ran, name)) {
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
