#include "model/merge.h"

enum {
    LOOK_AHEAD = 8 /* tests; a large run's table does not fit the cache */
};

/* The executions of one suite. */
struct group {
    struct execution *items;
    size_t count;
};

static int by_suite_and_place(const void *left, const void *right)
{
    const struct execution *a = left;
    const struct execution *b = right;
    int order = atom_compare(a->suite, b->suite);
    order = order ? order : atom_compare(a->label, b->label);
    /* By file rather than by reading order, so that the order of sources changes nothing. */
    order = order ? order : atom_compare(a->file, b->file);
    return order ? order : ORDER(a->sequence, b->sequence);
}

/* One fact that some executions state and others lack, such as the arguments. */
struct fact {
    const struct execution *first; /* NULL if none states it */
    bool varies;
    GHashTable *by_stem;
};

static void fact_add(struct fact *fact, const struct execution *execution, bool like_first)
{
    fact->varies = fact->varies || !like_first;
    fact->first = fact->first ? fact->first : execution;
    g_hash_table_insert(fact->by_stem, (gpointer)execution->stem, (gpointer)execution);
}

/* Whom an execution borrows the fact from: its namesake (api.json for api.log), or anyone. */
static const struct execution *fact_lender(const struct fact *fact,
                                           const struct execution *execution, bool from_anyone)
{
    const struct execution *namesake = g_hash_table_lookup(fact->by_stem, execution->stem);
    if (namesake) {
        return namesake;
    }
    return from_anyone && !fact->varies ? fact->first : NULL;
}

/* Fills in unknown arguments and device types; returns whether the device types differ. */
static bool share_facts(struct group group)
{
    struct fact args = {.by_stem = atom_table_new()};
    struct fact type = {.by_stem = atom_table_new()};
    const struct execution *unknown = NULL;
    bool one_unknown_stem = true;
    ARRAY_EACH(const struct execution, each, group) {
        if (each->args_known) {
            fact_add(&args, each, !args.first || atom_same(args.first->args, each->args));
        } else {
            one_unknown_stem =
                one_unknown_stem && (!unknown || atom_same(unknown->stem, each->stem));
            unknown = each;
        }
        if (each->device_type->length > 0) {
            fact_add(&type, each,
                     !type.first || atom_same(type.first->device_type, each->device_type));
        }
    }
    ARRAY_EACH(struct execution, each, group) {
        const struct execution *lender =
            fact_lender(&args, each, one_unknown_stem || !each->split_by_stem);
        if (!each->args_known && lender) {
            each->args = lender->args;
            each->sorted_args = lender->sorted_args;
            each->given_args = lender->given_args;
            each->args_known = true;
        }
        lender = fact_lender(&type, each, true);
        if (each->device_type->length == 0 && lender) {
            each->device_type = lender->device_type;
        }
    }
    g_hash_table_unref(args.by_stem);
    g_hash_table_unref(type.by_stem);
    return type.varies;
}

static void label_group(struct pool *pool, struct group group)
{
    bool types_vary = group.count > 1 && share_facts(group);
    bool stems_vary = false;
    ARRAY_EACH(const struct execution, each, group) {
        stems_vary = stems_vary || !atom_same(each->stem, group.items->stem);
    }
    g_autoptr(GString) label = g_string_new(NULL);
    ARRAY_EACH(struct execution, each, group) {
        bool by_stem = !each->args_known && each->split_by_stem && stems_vary;
        g_string_assign(label, types_vary ? each->device_type->text : "");
        g_string_append_c(label, ' ');
        g_string_append(label, by_stem ? each->stem->text : each->args->text);
        each->label = pool_intern(pool, span_trim(span_of_string(label)));
        each->title = each->label;
    }
}

/* The run of executions from `start` that share its suite and, if asked, its label. */
static struct group next_group(const struct run *run, size_t start, bool same_label)
{
    struct group group = {&run->executions.items[start], 1};
    while (start + group.count < run->executions.count &&
           atom_same(group.items[group.count].suite, group.items->suite) &&
           (!same_label || atom_same(group.items[group.count].label, group.items->label))) {
        group.count++;
    }
    return group;
}

static void absorb_repeat(struct run *run, const struct execution *merged, struct test *test,
                          struct test *repeat)
{
    if (test->status != repeat->status) {
        run_warn(run, "%s/%s has two results, %s in %s and %s in %s; the worse one counts",
                 merged->suite->text, test->name->text, status_name(test->status), test->file->text,
                 status_name(repeat->status), repeat->file->text);
    }
    test_absorb(test, repeat);
}

/* Where `name` stands among the tests, or where it would, in a table of positions counted from 1.
 */
static uint32_t *find_position(uint32_t *table, size_t mask, const struct test *tests,
                               const struct atom *name)
{
    size_t slot = name->hash & mask;
    while (table[slot] != 0 && !atom_same(tests[table[slot] - 1].name, name)) {
        slot = (slot + 1) & mask;
    }
    return &table[slot];
}

/* GHashTable cannot be given its size beforehand, and growing it took a tenth of a large parse. */
static void merge_repeats(struct run *run, struct execution *execution)
{
    size_t mask = ((size_t)1 << g_bit_storage(execution->tests.count * 3)) - 1;
    uint32_t *table = g_new0(uint32_t, mask + 1);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    struct test *tests = execution->tests.items;
    uint32_t kept = 0;
    ARRAY_EACH(struct test, test, execution->tests) {
        if (test + LOOK_AHEAD < tests + execution->tests.count) {
            __builtin_prefetch(&table[test[LOOK_AHEAD].name->hash & mask]);
        }
        uint32_t *position = find_position(table, mask, tests, test->name);
        if (*position == 0) {
            tests[kept] = *test;
            tests[kept].execution = execution;
            *position = ++kept;
        } else {
            absorb_repeat(run, execution, &tests[*position - 1], test);
            g_hash_table_add(repeated, &tests[*position - 1]);
        }
    }
    g_free(table);
    execution->tests.count = kept;
    GHashTableIter iterator;
    gpointer test = NULL;
    g_hash_table_iter_init(&iterator, repeated);
    while (g_hash_table_iter_next(&iterator, &test, NULL)) {
        test_merge_cases(test);
    }
}

static void merge_variant(struct run *run, struct group group, struct execution *merged)
{
    ARRAY_EACH(struct execution, each, group) {
        struct test_origin *origin = pool_allocate(run->pool, sizeof *origin);
        *origin = (struct test_origin){each->device, each->device_type, each->device_index, each->place,
                                  each->turn};
        ARRAY_EACH(struct test, test, each->tests) {
            test->origin = origin;
            test->rules = test->rules->length ? test->rules : run->rules;
        }
        if (each == group.items) {
            *merged = *each;
            continue;
        }
        merged->wimpy = merged->wimpy || each->wimpy;
        merged->device = merged->device->length ? merged->device : each->device;
        execution_take_tests(merged, each);
    }
    merge_repeats(run, merged);
}

void merge_executions(struct run *run)
{
    ARRAY_SORT(run->executions, by_suite_and_place);
    for (size_t start = 0; start < run->executions.count;) {
        struct group suite = next_group(run, start, false);
        label_group(run->pool, suite);
        start += suite.count;
    }
    ARRAY_SORT(run->executions, by_suite_and_place);
    size_t kept = 0;
    for (size_t start = 0; start < run->executions.count;) {
        struct group variant = next_group(run, start, true);
        start += variant.count;
        merge_variant(run, variant, &run->executions.items[kept++]);
    }
    run->executions.count = kept;
    ARRAY_EACH(struct execution, execution, run->executions) {
        if (execution > run->executions.items && atom_same(execution[-1].suite, execution->suite)) {
            execution[-1].has_variants = execution->has_variants = true;
        }
    }
}
