#include "diff/pairing.h"

#include "diff/align.h"

static struct paired_variants variants_make(const struct run *run)
{
    struct paired_variants variants = {g_new0(struct paired_variant, run->executions.count),
                                       run->executions.count,
                                       g_new0(struct counterpart, run_totals(run).tests)};
    struct counterpart *next = variants.counterparts;
    ARRAY_EACH(struct paired_variant, variant, variants) {
        const struct execution *execution = &run->executions.items[variant - variants.items];
        *variant = (struct paired_variant){.run = run,
                                           .execution = execution,
                                           .counterparts = next,
                                           .blocker = execution_blocker(execution)};
        next += execution->tests.count;
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            variant->suite_test = test_is_suite(test) ? test : variant->suite_test;
        }
    }
    return variants;
}

static void link_to(struct paired_variant *variant, const struct paired_variant *partner,
                    enum pairing_rule_id rule)
{
    if (!variant->partner) {
        variant->partner = partner;
        variant->rule = rule;
    }
}

typedef void linker(struct pairing *pairing, const struct test *before, const struct test *after,
                    enum pairing_rule_id rule);

static void link_variants(struct pairing *pairing, const struct test *before,
                          const struct test *after, enum pairing_rule_id rule)
{
    link_to(variant_of(pairing->old_variants, before), variant_of(pairing->new_variants, after),
            rule);
    link_to(variant_of(pairing->new_variants, after), variant_of(pairing->old_variants, before),
            rule);
}

static void link_tests(struct pairing *pairing, const struct test *before, const struct test *after,
                       enum pairing_rule_id rule)
{
    *counterpart_of(variant_of(pairing->old_variants, before), before) =
        (struct counterpart){after, rule};
    *counterpart_of(variant_of(pairing->new_variants, after), after) =
        (struct counterpart){before, rule};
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
static GPtrArray *stand_ins(struct paired_variants variants, const struct atom *name)
{
    GPtrArray *tests = g_ptr_array_new_with_free_func(g_free);
    ARRAY_EACH(const struct paired_variant, variant, variants) {
        struct test *test = g_memdup2(variant->execution->tests.items[0], sizeof *test);
        test->name = name;
        test->status = variant->suite_test ? variant->suite_test->status : STATUS_PASS;
        g_ptr_array_add(tests, test);
    }
    return tests;
}

static bool has_loner(struct paired_variants variants)
{
    ARRAY_EACH(const struct paired_variant, variant, variants) {
        if (!variant->partner) {
            return true;
        }
    }
    return false;
}

static void link_loners(struct pairing *pairing, const struct test *before,
                        const struct test *after, enum pairing_rule_id rule)
{
    if (!variant_of(pairing->old_variants, before)->partner &&
        !variant_of(pairing->new_variants, after)->partner) {
        link_variants(pairing, before, after, rule);
    }
}

/* Variants with no test in common are partners too: one may have crashed or been skipped whole. */
static void pair_remaining_variants(struct pairing *pairing)
{
    if (!has_loner(pairing->old_variants) || !has_loner(pairing->new_variants)) {
        return;
    }
    struct pool *pool = pool_new();
    const struct atom *name = pool_intern_text(pool, SUITE_TEST);
    g_autoptr(GPtrArray) old_tests = stand_ins(pairing->old_variants, name);
    g_autoptr(GPtrArray) new_tests = stand_ins(pairing->new_variants, name);
    align(pairing, old_tests, new_tests, link_loners);
    pool_free(pool);
}

static const struct test *only_build(const struct run *run)
{
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (atom_is(execution->suite, SUITE_TOOLCHAIN)) {
            return execution->tests.count == 1 ? execution->tests.items[0] : NULL;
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
    if (before && after &&
        !counterpart_of(variant_of(pairing->old_variants, before), before)->test) {
        link_tests(pairing, before, after, PAIR_BY_ONLY_ONE);
    }
}

struct pairing pairing_make(const struct run *old_run, const struct run *new_run)
{
    struct pairing pairing = {variants_make(old_run), variants_make(new_run)};
    g_autoptr(GPtrArray) old_tests = run_list_tests(old_run);
    g_autoptr(GPtrArray) new_tests = run_list_tests(new_run);
    align(&pairing, old_tests, new_tests, link_tests);
    pair_only_builds(&pairing, old_run, new_run);
    pair_remaining_variants(&pairing);
    return pairing;
}

void pairing_release(struct pairing *pairing)
{
    g_free(pairing->old_variants.items);
    g_free(pairing->old_variants.counterparts);
    g_free(pairing->new_variants.items);
    g_free(pairing->new_variants.counterparts);
}
