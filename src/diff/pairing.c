#include "diff/pairing.h"

#include "diff/align.h"

static struct sides sides_make(const struct run *run)
{
    struct sides sides = {g_new0(struct side, run->executions.count), run->executions.count,
                          g_new0(struct counterpart, run_totals(run).tests)};
    struct counterpart *next = sides.counterparts;
    ARRAY_EACH(struct side, side, sides) {
        const struct execution *execution = &run->executions.items[side - sides.items];
        *side = (struct side){.run = run,
                              .execution = execution,
                              .counterparts = next,
                              .blocker = execution_blocker(execution)};
        next += execution->tests.count;
        ARRAY_EACH(const struct test, test, execution->tests) {
            side->suite_test = test_is_suite(test) ? test : side->suite_test;
        }
    }
    return sides;
}

static void link_to(struct side *side, const struct side *partner, enum pairing_rule_id rule)
{
    if (!side->partner) {
        side->partner = partner;
        side->rule = rule;
    }
}

typedef void linker(struct pairing *pairing, const struct test *before, const struct test *after,
                    enum pairing_rule_id rule);

static void link_variants(struct pairing *pairing, const struct test *before,
                          const struct test *after, enum pairing_rule_id rule)
{
    link_to(side_of(pairing->old_sides, before), side_of(pairing->new_sides, after), rule);
    link_to(side_of(pairing->new_sides, after), side_of(pairing->old_sides, before), rule);
}

static void link_tests(struct pairing *pairing, const struct test *before, const struct test *after,
                       enum pairing_rule_id rule)
{
    *counterpart_of(side_of(pairing->old_sides, before), before) =
        (struct counterpart){after, rule};
    *counterpart_of(side_of(pairing->new_sides, after), after) = (struct counterpart){before, rule};
    link_variants(pairing, before, after, rule);
}

/* The old tests are the first to be added, so each one's row is its index. */
static void align(struct pairing *pairing, const GPtrArray *old_tests, const GPtrArray *new_tests,
                  linker *link)
{
    struct alignment *alignment = alignment_new(ALIGN_BY_DEVICE);
    g_free(alignment_add(alignment, old_tests));
    g_autofree struct placement *placements = alignment_add(alignment, new_tests);
    alignment_free(alignment);
    for (guint index = 0; index < new_tests->len; index++) {
        size_t row = placements[index].row;
        if (row < old_tests->len) {
            link(pairing, old_tests->pdata[row], new_tests->pdata[index], placements[index].rule);
        }
    }
}

/* A "(suite)" test for each variant. Those with a partner count too, where a rule asks for only
 * one. */
static GPtrArray *stand_ins(struct sides sides, const struct atom *name)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct side, side, sides) {
        struct test *test = g_memdup2(side->execution->tests.items, sizeof *test);
        test->name = name;
        test->status = side->suite_test ? side->suite_test->status : STATUS_PASS;
        g_ptr_array_add(tests, test);
    }
    return tests;
}

static bool has_loner(struct sides sides)
{
    ARRAY_EACH(const struct side, side, sides) {
        if (!side->partner) {
            return true;
        }
    }
    return false;
}

static void link_loners(struct pairing *pairing, const struct test *before,
                        const struct test *after, enum pairing_rule_id rule)
{
    if (!side_of(pairing->old_sides, before)->partner &&
        !side_of(pairing->new_sides, after)->partner) {
        link_variants(pairing, before, after, rule);
    }
}

/* Variants with no test in common are partners too: one may have crashed or been skipped whole. */
static void pair_remaining_variants(struct pairing *pairing)
{
    if (!has_loner(pairing->old_sides) || !has_loner(pairing->new_sides)) {
        return;
    }
    struct pool *pool = pool_new();
    const struct atom *name = pool_intern_text(pool, SUITE_TEST);
    g_autoptr(GPtrArray) old_tests = stand_ins(pairing->old_sides, name);
    g_autoptr(GPtrArray) new_tests = stand_ins(pairing->new_sides, name);
    align(pairing, old_tests, new_tests, link_loners);
    pool_free(pool);
}

static const struct test *only_build(const struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (atom_is(execution->suite, SUITE_TOOLCHAIN)) {
            return execution->tests.count == 1 ? execution->tests.items : NULL;
        }
    }
    return NULL;
}

/* A build log's test is named after its file, so the rule "only-one" holds whatever the names. */
static void pair_only_builds(struct pairing *pairing, const struct run *old_run,
                             const struct run *new_run)
{
    const struct test *before = only_build(old_run);
    const struct test *after = only_build(new_run);
    if (before && after && !counterpart_of(side_of(pairing->old_sides, before), before)->test) {
        link_tests(pairing, before, after, PAIR_BY_ONLY_ONE);
    }
}

struct pairing pairing_make(const struct run *old_run, const struct run *new_run)
{
    struct pairing pairing = {sides_make(old_run), sides_make(new_run)};
    g_autoptr(GPtrArray) old_tests = run_list_tests(old_run);
    g_autoptr(GPtrArray) new_tests = run_list_tests(new_run);
    align(&pairing, old_tests, new_tests, link_tests);
    pair_only_builds(&pairing, old_run, new_run);
    pair_remaining_variants(&pairing);
    return pairing;
}

void pairing_release(struct pairing *pairing)
{
    g_free(pairing->old_sides.items);
    g_free(pairing->old_sides.counterparts);
    g_free(pairing->new_sides.items);
    g_free(pairing->new_sides.counterparts);
}
