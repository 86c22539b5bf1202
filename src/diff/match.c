#include "diff/match.h"

/* Among a step's facets: it pairs only where one result is left on each side. */
#define ALONE BY(COUNT)

/* What a step lets differ, besides the facets that it does not compare. */
enum leeway {
    LEEWAY_NONE,
    LEEWAY_ARGS,  /* known arguments, where each side ran its suite in only one way */
    LEEWAY_SUITE, /* the suite, where one side is unsure of it */
};

struct step {
    struct matching *matching;
    uint32_t facets;
    enum leeway leeway;
};

/* Candidates that a step finds equal, the earlier ones first. */
struct group {
    struct candidate **earlier;
    size_t earlier_count;
    struct candidate **added;
    size_t added_count;
};

static char *device_key(const struct lane *suite_of, const struct lane *device_of)
{
    return g_strjoin("\n", suite_of->texts[FACET_SUITE]->text, device_of->texts[FACET_DEVICE]->text,
                     NULL);
}

void matching_note_device(GHashTable *devices, const struct lane *lane)
{
    g_hash_table_add(devices, device_key(lane, lane));
}

static size_t *kin_of(const struct matching *matching, const struct lane *added)
{
    return &matching->kin[added->variant - matching->first_variant];
}

void matching_note_kin(struct matching *matching, const struct lane *before,
                       const struct lane *after)
{
    size_t *kin = kin_of(matching, after);
    *kin = *kin == NO_ROW ? before->variant : *kin;
}

static uintptr_t facet_value(const struct step *step, const struct candidate *candidate,
                             enum facet facet)
{
    const struct lane *lane = candidate->lane;
    switch (facet) {
    case FACET_WIMPY:
        return lane->wimpy;
    case FACET_TURN:
        return lane->turn;
    case FACET_KIN:
        return candidate->placement ? *kin_of(step->matching, lane) : lane->variant;
    case FACET_STATUS:
        return candidate->status;
    default:
        return (uintptr_t)lane->texts[facet];
    }
}

/* Brings equals together. The order among the groups is arbitrary, and nothing depends on it. */
static int by_facets(const struct step *step, const struct candidate *a, const struct candidate *b)
{
    int order = ORDER((uintptr_t)a->name, (uintptr_t)b->name);
    for (enum facet facet = 0; order == 0 && facet < FACET_COUNT; facet++) {
        if (step->facets >> facet & 1) {
            order = ORDER(facet_value(step, a, facet), facet_value(step, b, facet));
        }
    }
    return order;
}

static gint by_facets_side_and_place(gconstpointer left, gconstpointer right, gpointer step)
{
    const struct candidate *a = *(struct candidate *const *)left;
    const struct candidate *b = *(struct candidate *const *)right;
    int order = by_facets(step, a, b);
    order = order ? order : ORDER(a->placement != NULL, b->placement != NULL);
    order = order
                ? order
                : strverscmp(a->lane->texts[FACET_PLACE]->text, b->lane->texts[FACET_PLACE]->text);
    order = order ? order : ORDER(a->lane->turn, b->lane->turn);
    return order ? order : ORDER(a, b);
}

static bool ran_on(GHashTable *devices, const struct lane *suite_of, const struct lane *device_of)
{
    g_autofree char *key = device_key(suite_of, device_of);
    return g_hash_table_contains(devices, key);
}

/* Whether one side ran the suite on each of the two devices, and neither side split it over them.
 */
static bool are_rival_devices(const struct matching *matching, const struct lane *before,
                              const struct lane *after)
{
    if (!atoms_disagree(before->texts[FACET_DEVICE], after->texts[FACET_DEVICE])) {
        return false;
    }
    bool both_before = ran_on(matching->earlier_devices, before, after);
    bool both_after = ran_on(matching->new_devices, after, before);
    bool shards = (both_before && !before->has_rivals) || (both_after && !after->has_rivals);
    return (both_before || both_after) && !shards;
}

static bool may_be_one_suite(const struct step *step, const struct candidate *earlier,
                             const struct lane *after)
{
    const struct lane *before = earlier->lane;
    /* Other rules may have named the same file otherwise. */
    if (step->facets & BY(STEM)) {
        return before->unsure_suite || after->unsure_suite || before->rules != after->rules;
    }
    /* Any suite has this test, so that its name is no evidence. */
    if (atom_is(earlier->name, SUITE_TEST) && !(step->facets & (BY(STATUS) | BY(KIN)))) {
        return false;
    }
    return before->unsure_suite || after->unsure_suite;
}

static bool may_pair(const struct step *step, const struct candidate *earlier,
                     const struct candidate *added)
{
    const struct lane *before = earlier->lane;
    const struct lane *after = added->lane;
    if (!lanes_agree(before, after, BY(SUITE)) && !may_be_one_suite(step, earlier, after)) {
        return false;
    }
    bool args_may_differ = step->leeway == LEEWAY_ARGS && before->only_variant &&
                           after->only_variant && !before->runs_in_variants;
    return (args_may_differ || !lanes_differ_in_args(before, after)) &&
           !are_rival_devices(step->matching, before, after);
}

/* Order tells something only among logs of one device whose arguments are unknown. */
static bool is_a_series(struct candidate *const *candidates, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        const struct lane *lane = candidates[index]->lane;
        if (!lane_goes_by_place(lane) || !lanes_agree(lane, candidates[0]->lane, SAME_DEVICE)) {
            return false;
        }
    }
    return true;
}

static bool may_pair_in_order(const struct step *step, struct group group)
{
    /* Suites that all ended alike before their first test are as good as one another. */
    if (step->facets & BY(STATUS)) {
        return atom_is(group.earlier[0]->name, SUITE_TEST);
    }
    if (group.earlier_count == 1 && group.added_count == 1) {
        return true;
    }
    if (step->facets & ALONE) {
        return false;
    }
    /* Which of several is missing, order cannot tell. */
    if (group.earlier_count > group.added_count) {
        return false;
    }
    /* Part of a name is too little to go by unless it accounts for all that have it. */
    bool by_part = step->facets & (BY(TAIL) | BY(BARE_STEM) | BY(STEM));
    if (by_part && group.earlier_count != group.added_count) {
        return false;
    }
    return step->leeway == LEEWAY_NONE && is_a_series(group.earlier, group.earlier_count) &&
           is_a_series(group.added, group.added_count);
}

static void pair_group(const struct step *step, struct group group)
{
    if (!may_pair_in_order(step, group)) {
        return;
    }
    for (size_t index = 0; index < MIN(group.earlier_count, group.added_count); index++) {
        struct candidate *earlier = group.earlier[index];
        struct candidate *added = group.added[index];
        if (may_pair(step, earlier, added)) {
            added->placement->row = earlier->row;
            added->paired_with = earlier->lane;
            earlier->taken = added->taken = true;
        }
    }
}

static struct group group_at(const struct step *step, const GPtrArray *open, size_t start)
{
    struct candidate **items = (struct candidate **)open->pdata;
    struct group group = {.earlier = &items[start]};
    for (size_t index = start;
         index < open->len && by_facets(step, items[start], items[index]) == 0; index++) {
        group.earlier_count += items[index]->placement == NULL;
        group.added_count += items[index]->placement != NULL;
    }
    group.added = group.earlier + group.earlier_count;
    return group;
}

static void take_step(struct matching *matching, uint32_t facets, enum leeway leeway)
{
    struct step step = {matching, facets, leeway};
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    size_t added = 0;
    ARRAY_EACH(struct candidate, candidate, matching->candidates) {
        if (!candidate->taken) {
            g_ptr_array_add(open, candidate);
            added += candidate->placement != NULL;
        }
    }
    if (added == 0 || added == open->len) {
        return;
    }
    g_ptr_array_sort_with_data(open, by_facets_side_and_place, &step);
    for (size_t start = 0; start < open->len;) {
        struct group group = group_at(&step, open, start);
        if (group.earlier_count > 0 && group.added_count > 0) {
            pair_group(&step, group);
        }
        start += group.earlier_count + group.added_count;
    }
    /* Only now, since the step may have sorted by kin; and in the run's order, to be repeatable. */
    ARRAY_EACH(const struct candidate, candidate, matching->candidates) {
        if (candidate->paired_with) {
            matching_note_kin(matching, candidate->paired_with, candidate->lane);
        }
    }
}

/* Each list goes from the surest evidence to the least sure. */
static const uint32_t named_devices[] = {SAME_DEVICE, BY(DEVICE) | BY(TYPE), BY(DEVICE)};
static const uint32_t any_devices[] = {SAME_DEVICE,
                                       BY(DEVICE) | BY(TYPE),
                                       BY(DEVICE),
                                       BY(MODEL) | BY(TYPE) | BY(INDEX),
                                       BY(MODEL),
                                       BY(TYPE),
                                       0};
static const uint32_t stated_variants[] = {SAME_VARIANT, BY(ARGS) | BY(WIMPY) | BY(PLACE),
                                           BY(WORDS) | BY(PLACE), BY(WORDS) | BY(TAIL)};
static const uint32_t likely_variants[] = {ALONE, BY(KIN), BY(BARE_STEM), BY(STEM), BY(WIMPY), 0};
static const uint32_t likely_suites[] = {BY(STEM), BY(KIN), 0, BY(STATUS)};

void matching_solve(struct matching *matching)
{
    /* A path says more than which of two like cards a job was given. */
    TABLE_EACH(const uint32_t, device, named_devices) {
        TABLE_EACH(const uint32_t, variant, stated_variants) {
            take_step(matching, BY(SUITE) | *device | *variant, LEEWAY_NONE);
        }
    }
    TABLE_EACH(const uint32_t, device, any_devices) {
        TABLE_EACH(const uint32_t, variant, stated_variants) {
            take_step(matching, BY(SUITE) | *device | *variant, LEEWAY_NONE);
        }
        TABLE_EACH(const uint32_t, variant, likely_variants) {
            take_step(matching, BY(SUITE) | *device | *variant, LEEWAY_NONE);
        }
    }
    TABLE_EACH(const uint32_t, device, any_devices) {
        take_step(matching, BY(SUITE) | *device, LEEWAY_ARGS);
    }
    TABLE_EACH(const uint32_t, device, any_devices) {
        TABLE_EACH(const uint32_t, suite, likely_suites) {
            take_step(matching, *device | *suite, LEEWAY_SUITE);
        }
    }
}
