#include "diff/history_flakes.h"

#include "causes/causes.h"

#include <math.h>

enum {
    /* One break and one fix is a bug. A test comes and goes if two spells were this short. */
    SHORT_SPELL = 2,
    SHORT_SPELLS_OF_A_FLAKE = 2,
    BREAKS_OF_A_RELANDED_CHANGE = 2,
    LONE_BREAKS_OF_A_FLAKE = 2,
    /* So many tests that break at once, and this many times as many as usual, are a bad build. */
    LEAST_BREAKS_OF_A_BAD_BUILD = 10,
    BAD_BUILD_FACTOR = 4,
    LEAST_LASTING_SPELL = 5,
};

#define CHANCE_OF_A_LASTING_SPELL 0.01

void flakes_note(struct history *history, struct timeline *timeline, const struct test *test,
                 size_t position)
{
    struct spells *spells = &timeline->spells;
    if (test && test->status == STATUS_SKIP) {
        return;
    }
    size_t failures =
        test ? test_count_attempts(test, STATUS_FAIL) + test_count_attempts(test, STATUS_CRASH) : 0;
    size_t passes = test ? test_count_attempts(test, STATUS_PASS) : 1;
    timeline->failures += failures;
    timeline->runs += failures + passes;
    spells->attempts_disagree = spells->attempts_disagree || (failures > 0 && passes > 0);
    if (spells->length > 0 && timeline->failing != (failures > 0)) {
        spells->short_ones += spells->count > 1 && spells->length <= SHORT_SPELL;
        spells->length = 0;
        if (failures > 0) {
            struct revision *revision = ARRAY_LAST(history->revisions);
            struct breakage breakage = {(size_t)(timeline - history->timelines.items), position};
            (void)ARRAY_PUSH(revision->breaks, breakage);
            spells->breaks++;
        }
        spells->flips_hash = spells->flips_hash * 1000003 + history->revisions.count;
    }
    timeline->failing = failures > 0;
    spells->count += spells->length == 0;
    spells->length++;
    spells->longest_failing = MAX(spells->longest_failing, failures > 0 ? spells->length : 0);
    spells->failures_since_pass = passes > 0 ? 0 : spells->failures_since_pass + failures;
}

static int by_size(const void *left, const void *right)
{
    return ORDER(*(const size_t *)left, *(const size_t *)right);
}

/* The usual number of breaks is the lower quartile, since up to half of the builds may be bad. */
static size_t breaks_of_a_bad_build(const struct history *history)
{
    ARRAY(size_t) counts = {0};
    for (size_t index = 1; index < history->revisions.count; index++) {
        (void)ARRAY_PUSH(counts, history->revisions.items[index].breaks.count);
    }
    ARRAY_SORT(counts, by_size);
    size_t usual = counts.count > 0 ? counts.items[counts.count / 4] : 0;
    ARRAY_RELEASE(counts);
    return MAX(LEAST_BREAKS_OF_A_BAD_BUILD, BAD_BUILD_FACTOR * usual);
}

static struct timeline *timeline_of(const struct history *history, const struct breakage *breakage)
{
    return &history->timelines.items[breakage->timeline];
}

/* Works out, once, what the statuses of all revisions tell without the causes. */
static void compare_timelines(struct history *history)
{
    if (history->bad_build > 0) {
        return;
    }
    history->bad_build = breaks_of_a_bad_build(history);
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        if (revision->breaks.count == 1) {
            timeline_of(history, revision->breaks.items)->spells.lone_breaks++;
        }
    }
    /* Tests that flip in just the same revisions are not doing so by chance. */
    g_autoptr(GHashTable) by_flips = g_hash_table_new(g_int64_hash, g_int64_equal);
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        struct spells *other = g_hash_table_lookup(by_flips, &timeline->spells.flips_hash);
        if (other) {
            other->flips_with_another = timeline->spells.flips_with_another = true;
        } else {
            g_hash_table_insert(by_flips, &timeline->spells.flips_hash, &timeline->spells);
        }
    }
}

/* A change that lands, is reverted, lands again and then stays also makes two short spells. */
static bool comes_and_goes(const struct spells *spells)
{
    bool relanded =
        spells->breaks <= BREAKS_OF_A_RELANDED_CHANGE && spells->longest_failing > SHORT_SPELL;
    return spells->short_ones >= SHORT_SPELLS_OF_A_FLAKE && !relanded;
}

static bool is_flake(const struct spells *spells)
{
    size_t lone = spells->lone_breaks + (spells->flips_with_another ? 0 : spells->doubtful_breaks);
    return spells->attempts_disagree ||
           (comes_and_goes(spells) && lone >= MIN(LONE_BREAKS_OF_A_FLAKE, spells->breaks));
}

bool history_needs_causes(struct history *history, size_t revision)
{
    compare_timelines(history);
    const struct revision *asked = &history->revisions.items[revision];
    if (asked->breaks.count == 1 || asked->breaks.count >= history->bad_build) {
        return false;
    }
    ARRAY_EACH(const struct breakage, breakage, asked->breaks) {
        const struct timeline *timeline = timeline_of(history, breakage);
        if (timeline->wanted && comes_and_goes(&timeline->spells) && !is_flake(&timeline->spells)) {
            return true;
        }
    }
    return false;
}

static const struct cause *cause_at(const struct causes *causes, const GPtrArray *tests,
                                    size_t position)
{
    const struct failure *failure =
        position < tests->len ? causes_failure_of(causes, tests->pdata[position]) : NULL;
    return failure && failure->cause->explained ? failure->cause : NULL;
}

void history_add_causes(struct history *history, size_t revision, const struct run *run)
{
    const struct revision *into = &history->revisions.items[revision];
    struct causes *causes = causes_of_run(run);
    g_autoptr(GPtrArray) tests = run_list_tests(run);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    ARRAY_EACH(const struct breakage, breakage, into->breaks) {
        const struct cause *cause = cause_at(causes, tests, breakage->position);
        if (!g_hash_table_add(seen, (void *)cause)) {
            g_hash_table_add(shared, (void *)cause);
        }
    }
    ARRAY_EACH(const struct breakage, breakage, into->breaks) {
        const struct cause *cause = cause_at(causes, tests, breakage->position);
        struct spells *spells = &timeline_of(history, breakage)->spells;
        spells->doubtful_breaks += !cause;
        spells->lone_breaks += cause && !g_hash_table_contains(shared, cause);
    }
    causes_free(causes);
}

/* A flake that now fails far more often than its earlier rate allows has broken for good. */
static bool fails_for_good(const struct timeline *timeline)
{
    size_t lasting = timeline->spells.failures_since_pass;
    if (timeline->spells.length < LEAST_LASTING_SPELL || lasting < LEAST_LASTING_SPELL) {
        return false;
    }
    double rate_before =
        (double)(timeline->failures - lasting + 1) / (double)(timeline->runs - lasting + 2);
    return pow(rate_before, (double)lasting) < CHANCE_OF_A_LASTING_SPELL;
}

void flakes_judge(struct history *history)
{
    compare_timelines(history);
    ARRAY_EACH(struct timeline, timeline, history->timelines) {
        timeline->flaky = is_flake(&timeline->spells) && !fails_for_good(timeline);
    }
}
