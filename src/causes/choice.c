#include "causes/choice.h"

#include <math.h>

enum {
    /* Two tests may both end in a zero or a NaN for unrelated reasons. Three such values count. */
    ENOUGH_VALUES = 3,
    /* One test weighs no more than a few wholly predicted values, however many it prints. */
    MOST_WEIGHT = 48,
    /* Each round guesses anew from the values that are left. The bound keeps the work linear. */
    MOST_ROUNDS = 4,
};

/* What one test's unexplained values say for a fault. */
struct support {
    uint8_t weight; /* 0 if the test does not show the fault */
    uint8_t best;   /* the weight of its best value */
    uint8_t values; /* how many are at least ordinary */
};

struct chooser {
    struct test_values *tests;
    size_t count;
    GHashTable *unwritten; /* by suite, how many of its tests left results unwritten */
    struct fault candidates[MOST_CANDIDATES];
    size_t candidate_count;
    struct support *supports; /* by test, then by candidate */
};

/*
 * Among enough wrong values some fit any fault by chance. So where only a part of them fits, each
 * pays the bits that it takes to point at it.
 */
static double cost_of_picking(double picked, double all)
{
    return picked < all ? log2(all / picked) + 1 : 0;
}

static struct support support_of(const struct test_values *test, const struct fault *fault)
{
    double all = 0;
    double fitting = 0;
    int total = 0;
    int shown = 0;
    struct support support = {0};
    ARRAY_EACH(const struct drawn_value, drawn, test->drawn) {
        if (drawn->explained) {
            continue;
        }
        int weight = MIN(fault_weigh(fault, &drawn->value), MOST_WEIGHT);
        all += drawn->records;
        fitting += weight != WEIGHT_REFUTED ? drawn->records : 0;
        if (weight > 0) {
            total += weight;
            shown++;
            support.best = (uint8_t)MAX(support.best, weight);
            support.values =
                (uint8_t)MIN(support.values + (weight >= WEIGHT_ORDINARY), ENOUGH_VALUES);
        }
    }
    double net = shown > 0 ? total - shown * cost_of_picking(fitting, all) : 0;
    support.weight = (uint8_t)CLAMP(net, 0, MOST_WEIGHT);
    return support;
}

static struct support *supports_of(const struct chooser *chooser, size_t test)
{
    return chooser->supports + test * MOST_CANDIDATES;
}

static void weigh_candidates(struct chooser *chooser, size_t test)
{
    for (size_t index = 0; index < chooser->candidate_count; index++) {
        supports_of(chooser, test)[index] =
            support_of(&chooser->tests[test], &chooser->candidates[index]);
    }
}

/*
 * Where a suite's results go unwritten, its other wrong values are often stale ones from an earlier
 * kernel, which look like an offset or a factor of the right one.
 */
static bool may_be_stale(const struct chooser *chooser, size_t test, const struct fault *fault,
                         size_t tests)
{
    void *unwritten = g_hash_table_lookup(chooser->unwritten, chooser->tests[test].suite);
    return fault->kind->guess && GPOINTER_TO_SIZE(unwritten) >= tests;
}

/* The weight that a candidate has beyond its cost; 0 if the run does not bear it out. */
static double profit_of(const struct chooser *chooser, size_t candidate)
{
    const struct fault *fault = &chooser->candidates[candidate];
    size_t tests = 0;
    for (size_t test = 0; test < chooser->count; test++) {
        tests += supports_of(chooser, test)[candidate].weight > 0;
    }
    if (tests == 0) {
        return 0;
    }
    /* Among many tests, some share a mask or an amount by chance, so each pays to be picked. */
    double picking = fault->kind->guess ? log2((double)chooser->count / (double)tests) : 0;
    double total = 0;
    double best = 0;
    size_t values = 0;
    bool is_striking = false;
    for (size_t test = 0; test < chooser->count; test++) {
        struct support support = supports_of(chooser, test)[candidate];
        if (support.weight > 0) {
            total += fmax(support.weight - picking, 0);
            best = fmax(best, support.weight);
            values += support.values;
            is_striking = is_striking || (support.best >= WEIGHT_STRIKING &&
                                          !may_be_stale(chooser, test, fault, tests));
        }
    }
    double profit = fmax(total, best) - fault_cost(fault);
    return profit >= LEAST_PROFIT && (is_striking || values >= ENOUGH_VALUES) ? profit : 0;
}

static void give_fault(struct test_values *test, const struct fault *fault)
{
    (void)ARRAY_PUSH(test->faults, *fault);
    ARRAY_EACH(struct drawn_value, drawn, test->drawn) {
        drawn->explained = drawn->explained || fault_weigh(fault, &drawn->value) != WEIGHT_REFUTED;
    }
}

/* Gives the best candidate its tests. False if none is borne out. */
static bool choose_next(struct chooser *chooser)
{
    size_t best = 0;
    double best_profit = 0;
    for (size_t index = 0; index < chooser->candidate_count; index++) {
        double profit = profit_of(chooser, index);
        if (profit > best_profit ||
            (profit == best_profit &&
             fault_compare(&chooser->candidates[index], &chooser->candidates[best]) < 0)) {
            best = index;
            best_profit = profit;
        }
    }
    for (size_t test = 0; best_profit > 0 && test < chooser->count; test++) {
        if (supports_of(chooser, test)[best].weight > 0) {
            give_fault(&chooser->tests[test], &chooser->candidates[best]);
            weigh_candidates(chooser, test);
        }
    }
    return best_profit > 0;
}

/* Returns whether any of the candidates was chosen. */
static bool choose_among_candidates(struct chooser *chooser)
{
    for (size_t test = 0; test < chooser->count; test++) {
        weigh_candidates(chooser, test);
    }
    bool any = false;
    while (choose_next(chooser)) {
        any = true;
    }
    return any;
}

/* Memory that was never written is one bug, whatever else its bits may look like. */
static void choose_unwritten(struct chooser *chooser)
{
    chooser->candidates[0] = fault_unwritten();
    chooser->candidate_count = 1;
    (void)choose_among_candidates(chooser);
    for (const struct test_values *test = chooser->tests; test < chooser->tests + chooser->count;
         test++) {
        size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(chooser->unwritten, test->suite));
        g_hash_table_insert(chooser->unwritten, (void *)test->suite,
                            GSIZE_TO_POINTER(before + test->faults.count));
    }
}

void faults_choose(struct test_values *tests, size_t count)
{
    if (count == 0) {
        return;
    }
    struct chooser chooser = {.tests = tests,
                              .count = count,
                              .unwritten = atom_table_new(),
                              .supports = g_new0(struct support, count * MOST_CANDIDATES)};
    choose_unwritten(&chooser);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        chooser.candidate_count = candidates_find(tests, count, chooser.candidates);
        if (!choose_among_candidates(&chooser)) {
            break;
        }
    }
    g_hash_table_unref(chooser.unwritten);
    g_free(chooser.supports);
}
