/*
 * The gate against its two rules, on generated math tests with cases, crashes and attempts. The
 * oracle knows what was printed, so it reads no log and shares no code with the gate.
 */
#include "store/store.h"
#include "support/support.h"

enum {
    CASES = 3,
    MOST_ATTEMPTS = 3,
};

static const char *const functions[] = {"acos",  "acosh", "asin", "asinh", "atan",  "atanh",
                                        "cbrt",  "ceil",  "cos",  "cosh",  "erf",   "erfc",
                                        "exp",   "exp2",  "fabs", "floor", "log",   "log2",
                                        "round", "sin",   "sinh", "tan",   "trunc", "tanh"};
static const char *const precisions[CASES] = {"fp32", "fp64", "fp16"};

enum event {
    NOT_RUN,
    PASSES,
    WRONG_VALUE,
    ERROR_CODE,
    DIES,
};

struct plan {
    int attempts;
    enum event events[MOST_ATTEMPTS][CASES]; /* an attempt that runs no case is a skip */
};

static bool happens(const struct plan *plan, int index, enum event event)
{
    bool found = false;
    for (int attempt = 0; attempt < plan->attempts; attempt++) {
        found = found || plan->events[attempt][index] == event;
    }
    return found;
}

static enum event worst_of(const enum event *events)
{
    return MAX(events[0], MAX(events[1], events[2]));
}

static bool ends_in(const struct plan *plan, enum event least, enum event most)
{
    bool found = false;
    for (int attempt = 0; attempt < plan->attempts; attempt++) {
        enum event worst = worst_of(plan->events[attempt]);
        found = found || (worst >= least && worst <= most);
    }
    return found;
}

static bool died_before(const struct plan *plan, int index)
{
    bool has_result = happens(plan, index, PASSES) || happens(plan, index, WRONG_VALUE) ||
                      happens(plan, index, ERROR_CODE);
    bool died = happens(plan, index, DIES);
    for (int earlier = 0; earlier < index; earlier++) {
        died = died || (happens(plan, earlier, DIES) && !has_result);
    }
    return died && !ends_in(plan, PASSES, ERROR_CODE);
}

static bool keeps_rule_1(const struct plan *before, const struct plan *after)
{
    bool kept = !ends_in(before, PASSES, PASSES) || ends_in(after, PASSES, PASSES);
    for (int index = 0; index < CASES; index++) {
        kept = kept && (!happens(before, index, PASSES) || happens(after, index, PASSES));
    }
    return kept;
}

static bool keeps_rule_2(const struct plan *before, const struct plan *after)
{
    bool kept = (!ends_in(after, WRONG_VALUE, DIES) || ends_in(before, WRONG_VALUE, DIES)) &&
                (!ends_in(after, DIES, DIES) || ends_in(before, DIES, DIES));
    for (int index = 0; index < CASES; index++) {
        for (enum event fault = WRONG_VALUE; fault <= ERROR_CODE; fault++) {
            kept = kept && (!happens(after, index, fault) || happens(before, index, fault) ||
                            died_before(before, index));
        }
    }
    return kept;
}

static enum event pick_event(GRand *random)
{
    static const enum event choices[] = {PASSES, PASSES, PASSES, WRONG_VALUE, ERROR_CODE};
    return choices[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))];
}

/* Each attempt has the same cases. Where one dies, the others die too, or pass. */
static struct plan make_plan(GRand *random, const struct plan *like)
{
    struct plan plan = {
        .attempts = g_rand_boolean(random) ? 1 : g_rand_int_range(random, 2, MOST_ATTEMPTS + 1)};
    int cases = g_rand_int_range(random, 0, 4) > 0 ? CASES : g_rand_int_range(random, 0, CASES);
    bool crashes = g_rand_int_range(random, 0, 3) == 0;
    for (int attempt = 0; attempt < plan.attempts; attempt++) {
        bool passes = crashes && attempt > 0 && g_rand_boolean(random);
        int death = crashes && !passes && cases > 0 ? g_rand_int_range(random, 0, cases) : CASES;
        for (int index = 0; index < cases && index <= death; index++) {
            enum event event = like ? like->events[0][index] : NOT_RUN;
            if (event == NOT_RUN || event == DIES || g_rand_int_range(random, 0, 5) == 0) {
                event = pick_event(random);
            }
            event = passes ? PASSES : event;
            plan.events[attempt][index] = index == death ? DIES : event;
        }
    }
    return plan;
}

static const char *log_of_attempt(const char *function, const enum event *events)
{
    static const char *const endings[] = {
        [PASSES] = "passed\t 0.50 @ 0x1p-1\n",
        [WRONG_VALUE] = "\nERROR: f: 41.0 ulp error at 0x1p-3: *0x1.8p+0 vs. 0x1.802008p+0\n",
        [ERROR_CODE] = "\nERROR: clFinish failed! (CL_OUT_OF_RESOURCES from t.cpp:12)\n",
        [DIES] = ""};
    static const char *const verdicts[] = {[NOT_RUN] = "test not supported",
                                           [PASSES] = "passed",
                                           [WRONG_VALUE] = "FAILED",
                                           [ERROR_CODE] = "FAILED",
                                           [DIES] = NULL};
    const char *lines = "";
    for (int index = 0; index < CASES && events[index] != NOT_RUN; index++) {
        lines = text_of("%s  %d: %s %s  ..%s", lines, index + 1, function, precisions[index],
                        endings[events[index]]);
    }
    return log_of(function, lines, verdicts[worst_of(events)]);
}

static const struct run *run_of(const char *folder, const struct plan *plans)
{
    for (size_t test = 0; test < G_N_ELEMENTS(functions); test++) {
        for (int attempt = 0; attempt < plans[test].attempts; attempt++) {
            write_file(text_of("%s/%s.%d/bruteforce.log", folder, functions[test], attempt),
                       log_of_attempt(functions[test], plans[test].events[attempt]));
        }
    }
    return parse_path(scratch_path(folder));
}

static const char *describe(const struct plan *plan)
{
    const char *text = "";
    for (int attempt = 0; attempt < plan->attempts; attempt++) {
        const enum event *events = plan->events[attempt];
        text =
            text_of("%s %c%c%c", text, "-pvex"[events[0]], "-pvex"[events[1]], "-pvex"[events[2]]);
    }
    return text;
}

static void check_against_oracle(const struct diff *diff, const struct plan *before,
                                 const struct plan *after)
{
    ck_assert_uint_eq(diff->comparisons.count, G_N_ELEMENTS(functions));
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        size_t test = 0;
        while (!atom_is(comparison->new_test->name, functions[test])) {
            test++;
        }
        bool first = keeps_rule_1(&before[test], &after[test]);
        bool second = keeps_rule_2(&before[test], &after[test]);
        ck_assert_msg(first == !(comparison->breaches & BREACHES_OF_RULE_1) &&
                          second == !(comparison->breaches & BREACHES_OF_RULE_2),
                      "%s ->%s: kept %d and %d, but the breaches are %#x", describe(&before[test]),
                      describe(&after[test]), first, second, comparison->breaches);
        ck_assert_int_eq(comparison->gates, !first || !second);
        ck_assert_int_eq(comparison->gates, comparison->change <= CHANGE_LOST);
    }
}

START_TEST(the_gate_agrees_with_the_two_rules)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    struct plan before[G_N_ELEMENTS(functions)];
    struct plan after[G_N_ELEMENTS(functions)];
    for (size_t test = 0; test < G_N_ELEMENTS(functions); test++) {
        before[test] = make_plan(random, NULL);
        after[test] = make_plan(random, &before[test]);
    }
    const struct run *old_run = run_of("old", before);
    const struct run *new_run = run_of("new", after);
    check_against_oracle(diff_of(old_run, new_run), before, after);

    struct save_request request = {"acme@1", "2026-01-01", true};
    ck_assert(store_save(scratch_path("store"), &request, old_run, NULL));
    const struct run *stored = parse_path(scratch_path("store/acme/1.jsonl"));
    check_against_oracle(diff_of(stored, new_run), before, after);
    ck_assert_str_eq(changes_of(diff_of(stored, old_run)), "");
}
END_TEST

void gate_property_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_gate_agrees_with_the_two_rules, 0, rounds(20, 200));
}
