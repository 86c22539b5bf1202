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

static void link_sides(struct side *old_side, struct side *new_side)
{
    old_side->partner = old_side->partner ? old_side->partner : new_side;
    new_side->partner = new_side->partner ? new_side->partner : old_side;
}

static void link_tests(struct pairing *pairing, const struct test *before, const struct test *after)
{
    struct side *old_side = side_of(pairing->old_sides, before);
    struct side *new_side = side_of(pairing->new_sides, after);
    struct counterpart *of_old = counterpart_of(old_side, before);
    *of_old = (struct counterpart){after, of_old->claims + 1, MAX(of_old->worst, after->status)};
    counterpart_of(new_side, after)->test = before;
    link_sides(old_side, new_side);
}

static void link_variants(struct pairing *pairing, const struct test *before,
                          const struct test *after)
{
    link_sides(side_of(pairing->old_sides, before), side_of(pairing->new_sides, after));
}

typedef void linker(struct pairing *pairing, const struct test *before, const struct test *after);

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
            link(pairing, old_tests->pdata[row], new_tests->pdata[index]);
        }
    }
}

/* A "(suite)" test to stand for each variant that has no partner yet. */
static GPtrArray *stand_ins(struct sides sides, const struct atom *name)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct side, side, sides) {
        if (!side->partner) {
            struct test *test = g_memdup2(side->execution->tests.items, sizeof *test);
            test->name = name;
            test->status = side->suite_test ? side->suite_test->status : STATUS_PASS;
            g_ptr_array_add(tests, test);
        }
    }
    return tests;
}

/* Variants with no test in common are partners too: one may have crashed or been skipped whole. */
static void pair_remaining_variants(struct pairing *pairing)
{
    struct pool *pool = pool_new();
    const struct atom *name = pool_intern_text(pool, SUITE_TEST);
    g_autoptr(GPtrArray) old_tests = stand_ins(pairing->old_sides, name);
    g_autoptr(GPtrArray) new_tests = stand_ins(pairing->new_sides, name);
    align(pairing, old_tests, new_tests, link_variants);
    pool_free(pool);
}

static bool is_nameless(const struct side *side)
{
    return side->execution->unsure_suite && side->suite_test && side->execution->tests.count == 1;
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

/* Two single build logs pair up whatever they are called, and so do two single suites. */
static void pair_singles(struct pairing *pairing, const struct run *old_run,
                         const struct run *new_run)
{
    const struct test *old_build = only_build(old_run);
    const struct test *new_build = only_build(new_run);
    if (old_build && new_build &&
        !counterpart_of(side_of(pairing->old_sides, old_build), old_build)->test) {
        link_tests(pairing, old_build, new_build);
    }
    struct side *old_side = pairing->old_sides.items;
    struct side *new_side = pairing->new_sides.items;
    if (pairing->old_sides.count != 1 || pairing->new_sides.count != 1 ||
        !(is_nameless(old_side) || is_nameless(new_side))) {
        return;
    }
    link_sides(old_side, new_side);
    if (old_side->suite_test && new_side->suite_test &&
        !counterpart_of(old_side, old_side->suite_test)->test) {
        link_tests(pairing, old_side->suite_test, new_side->suite_test);
    }
}

struct pairing pairing_make(const struct run *old_run, const struct run *new_run)
{
    struct pairing pairing = {sides_make(old_run), sides_make(new_run)};
    g_autoptr(GPtrArray) old_tests = run_list_tests(old_run);
    g_autoptr(GPtrArray) new_tests = run_list_tests(new_run);
    align(&pairing, old_tests, new_tests, link_tests);
    pair_singles(&pairing, old_run, new_run);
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
