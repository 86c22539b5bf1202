#include "diff/key_join.h"

/* One rule, with or without its tie-break. */
struct join_pass {
    struct key_join *join;
    enum pairing_rule_id rule;
    uint32_t parts;
    bool device_counts; /* for the test that is being joined */
};

struct join_entries {
    struct join_entry *items;
    size_t count;
};

static char *suite_on_device(const struct result_key *suite_of, const struct result_key *device_of)
{
    return g_strjoin("\n", suite_of->parts[KEY_SUITE]->text, device_of->parts[KEY_DEVICE]->text,
                     NULL);
}

void key_join_note_device(GHashTable *devices, const struct result_key *key)
{
    g_hash_table_add(devices, suite_on_device(key, key));
}

static bool ran_on(GHashTable *devices, const struct result_key *suite_of,
                   const struct result_key *device_of)
{
    g_autofree char *key = suite_on_device(suite_of, device_of);
    return g_hash_table_contains(devices, key);
}

/* Whether a run has the suite on both devices, and neither run merely split it over them. */
static bool are_told_apart(const struct key_join *join, const struct result_key *before,
                           const struct result_key *after)
{
    if (!(before->several_devices || after->several_devices) ||
        !atoms_disagree(before->parts[KEY_DEVICE], after->parts[KEY_DEVICE])) {
        return false;
    }
    bool both_before = ran_on(join->earlier_devices, before, after);
    bool both_after = ran_on(join->new_devices, after, before);
    bool shards =
        (both_before && !before->several_devices) || (both_after && !after->several_devices);
    return (both_before || both_after) && !shards;
}

static size_t *neighbours_of(const struct key_join *join, const struct result_key *added)
{
    return &join->neighbours[added->variant - join->first_variant];
}

void key_join_note_pair(struct key_join *join, const struct result_key *before,
                        const struct result_key *after)
{
    size_t *variant = neighbours_of(join, after);
    *variant = *variant == NO_ROW ? before->variant : *variant;
}

static uintptr_t part_of(const struct join_pass *pass, const struct join_entry *candidate,
                         enum key_part part)
{
    const struct result_key *key = candidate->end.key;
    if (part == KEY_NEIGHBOURS) {
        return candidate->placement ? *neighbours_of(pass->join, key) : key->variant;
    }
    bool is_of_device = part == KEY_MODEL || part == KEY_TYPE || part == KEY_INDEX;
    bool is_left_out = is_of_device && !pass->device_counts;
    return is_left_out ? 0 : (uintptr_t)key->parts[part];
}

/* Brings equals together. The order among the groups is arbitrary, and nothing depends on it. */
static int by_parts(const struct join_pass *pass, const struct join_entry *a,
                    const struct join_entry *b)
{
    int order = 0;
    for (enum key_part part = 0; order == 0 && part < KEY_PARTS; part++) {
        if (pass->parts >> part & 1) {
            order = ORDER(part_of(pass, a, part), part_of(pass, b, part));
        }
    }
    return order;
}

/* Earlier results come first, since their variants have the lower numbers. */
static gint by_parts_and_variant(gconstpointer left, gconstpointer right, gpointer pass)
{
    const struct join_entry *a = left;
    const struct join_entry *b = right;
    int order = by_parts(pass, a, b);
    return order ? order : ORDER(a->end.key->variant, b->end.key->variant);
}

static bool is_allowed(const struct join_pass *pass, const struct join_entry *earlier,
                       const struct join_entry *added)
{
    return pairing_rules[pass->rule].allows(earlier->end, added->end) &&
           !are_told_apart(pass->join, earlier->end.key, added->end.key);
}

/* The candidates of a group that have not paired yet. */
struct unpaired {
    size_t earlier;
    size_t added;
    struct join_entry *first_earlier;
    struct join_entry *first_added;
};

static struct unpaired unpaired_of(struct join_entries group)
{
    struct unpaired left = {0};
    ARRAY_EACH(struct join_entry, candidate, group) {
        if (!candidate->paired && candidate->placement && left.added++ == 0) {
            left.first_added = candidate;
        } else if (!candidate->paired && !candidate->placement && left.earlier++ == 0) {
            left.first_earlier = candidate;
        }
    }
    return left;
}

static bool is_enough(const struct join_pass *pass, struct join_entries group, struct unpaired left)
{
    enum pairing_count count = pairing_rules[pass->rule].count;
    if (left.earlier == 0 || left.earlier != left.added ||
        (count != COUNT_AS_MANY && left.earlier > 1) ||
        (count != COUNT_ONE_LEFT && left.earlier + left.added < group.count)) {
        return false;
    }
    for (size_t index = 0; index < left.earlier; index++) {
        if (left.first_earlier[index].end.status != left.first_earlier->end.status ||
            !is_allowed(pass, &left.first_earlier[index], &left.first_added[index])) {
            return false;
        }
    }
    return true;
}

static void pair_group(const struct join_pass *pass, struct join_entries group)
{
    struct unpaired left = unpaired_of(group);
    if (!is_enough(pass, group, left)) {
        return;
    }
    for (size_t index = 0; index < left.earlier; index++) {
        struct join_entry *earlier = &left.first_earlier[index];
        struct join_entry *added = &left.first_added[index];
        *added->placement = (struct placement){earlier->row, pass->rule};
        earlier->paired = added->paired = true;
        key_join_note_pair(pass->join, earlier->end.key, added->end.key);
    }
}

/* The logs of unnamed suites are all apart, so their keys do not say whether devices overlap. */
static bool is_on_several_devices(struct join_entries namesakes)
{
    const struct result_key *unnamed[2] = {NULL, NULL}; /* an earlier one and a new one */
    ARRAY_EACH(const struct join_entry, candidate, namesakes) {
        const struct result_key *key = candidate->end.key;
        const struct result_key **last = &unnamed[candidate->placement != NULL];
        if (key->several_devices ||
            (key->unsure_suite && *last &&
             !result_keys_agree(*last, key, BY(DEVICE) | BY(TYPE) | BY(INDEX)))) {
            return true;
        }
        *last = key->unsure_suite ? key : *last;
    }
    return false;
}

static void join_namesakes(struct join_pass *pass, struct join_entries namesakes)
{
    struct unpaired left = unpaired_of(namesakes);
    if (left.earlier == 0 || left.added == 0) {
        return;
    }
    pass->device_counts = pass->rule == PAIR_BY_KEY || is_on_several_devices(namesakes);
    g_qsort_with_data(namesakes.items, (gint)namesakes.count, sizeof *namesakes.items,
                      by_parts_and_variant, pass);
    for (size_t start = 0, end = 0; start < namesakes.count; start = end) {
        while (end < namesakes.count &&
               by_parts(pass, &namesakes.items[start], &namesakes.items[end]) == 0) {
            end++;
        }
        pair_group(pass, (struct join_entries){&namesakes.items[start], end - start});
    }
}

static void make_pass(struct join_pass pass)
{
    struct join_entry *items = pass.join->candidates.items;
    size_t count = pass.join->candidates.count;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && items[end].name == items[start].name) {
            end++;
        }
        join_namesakes(&pass, (struct join_entries){&items[start], end - start});
    }
}

static int by_name(const void *left, const void *right)
{
    return ORDER(((const struct join_entry *)left)->name, ((const struct join_entry *)right)->name);
}

void key_join_solve(struct key_join *join)
{
    ARRAY_SORT(join->candidates, by_name);
    for (enum pairing_rule_id id = 0; id < PAIRING_RULES; id++) {
        const struct pairing_rule *rule = &pairing_rules[id];
        if (rule->tie_break) {
            make_pass((struct join_pass){
                .join = join, .rule = id, .parts = rule->parts | rule->tie_break});
        }
        make_pass((struct join_pass){.join = join, .rule = id, .parts = rule->parts});
    }
}
