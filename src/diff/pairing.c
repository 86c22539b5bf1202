#include "diff/pairing.h"

enum {
    SHARED_TEST = 4,
    MOST_UNKNOWN = 64, /* executions of unknown suites that are matched by their tests */
};

struct side {
    const struct run *run;
    const struct execution **partners; /* by position in the run's executions */
};

/* From the surest way to tell variants apart to the least sure. */
enum key {
    KEY_ONLY_VARIANT,
    KEY_TYPE_AND_ARGS,
    KEY_ARGS,
    KEY_TYPE_AND_STEM,
    KEY_TYPE,
    KEY_COUNT,
};

/* NULL if this key says nothing about the execution. */
static char *key_of(const struct execution *execution, enum key key)
{
    const char *suite = execution->suite->text;
    const char *type = execution->device_type->text;
    bool by_stem = !execution->args_known && execution->split_by_stem;
    const char *args = by_stem ? execution->stem->text : execution->args->text;
    switch (key) {
    case KEY_ONLY_VARIANT:
        return execution->has_variants ? NULL : g_strdup(suite);
    case KEY_TYPE_AND_ARGS:
        return g_strjoin("\n", suite, type, args, NULL);
    case KEY_ARGS:
        return g_strjoin("\n", suite, args, NULL);
    case KEY_TYPE_AND_STEM:
        return g_strjoin("\n", suite, type, execution->stem->text, NULL);
    default:
        return execution->split_by_stem ? NULL : g_strjoin("\n", suite, type, NULL);
    }
}

static const struct execution **partner_of(const struct side *side,
                                           const struct execution *execution)
{
    return &side->partners[execution - side->run->executions.items];
}

/* Maps each key to the one unpaired execution that has it, or to NULL if several do. */
static GHashTable *index_side(const struct side *side, enum key key)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct execution, execution, side->run->executions) {
        char *text = *partner_of(side, execution) ? NULL : key_of(execution, key);
        if (text) {
            g_hash_table_insert(index, text,
                                g_hash_table_contains(index, text) ? NULL : (gpointer)execution);
        }
    }
    return index;
}

static void link_pair(struct side *a, const struct execution *of_a, struct side *b,
                      const struct execution *of_b)
{
    *partner_of(a, of_a) = of_b;
    *partner_of(b, of_b) = of_a;
}

static void pair_by_key(struct side *old_side, struct side *new_side, enum key key)
{
    g_autoptr(GHashTable) old_index = index_side(old_side, key);
    g_autoptr(GHashTable) new_index = index_side(new_side, key);
    GHashTableIter iterator;
    gpointer text = NULL;
    gpointer value = NULL;
    g_hash_table_iter_init(&iterator, old_index);
    while (g_hash_table_iter_next(&iterator, &text, &value)) {
        const struct execution *before = value;
        const struct execution *after = g_hash_table_lookup(new_index, text);
        /* Two sets of known arguments that differ are two variants, whatever else agrees. */
        if (before && after && (key <= KEY_ARGS || !before->args_known || !after->args_known)) {
            link_pair(old_side, before, new_side, after);
        }
    }
}

/* By shared tests; for a suite that ran none, by its file's name and by having ended alike. */
static size_t likeness(GHashTable *tests, const struct execution *unknown,
                       const struct execution *candidate, bool both_alone)
{
    size_t score = both_alone || atom_same(unknown->stem, candidate->stem);
    ARRAY_EACH(const struct test, test, candidate->tests) {
        const struct test *twin = g_hash_table_lookup(tests, test->name);
        if (twin) {
            score += test_is_suite(test) ? twin->status == test->status : SHARED_TEST;
        }
    }
    bool has_tests = unknown->tests.count > 1 ||
                     (unknown->tests.count == 1 && !test_is_suite(unknown->tests.items));
    return has_tests && score < SHARED_TEST ? 0 : score;
}

/* A log that does not reveal its suite goes with the leftover that has most of its tests. */
static void pair_unknown(struct side *side, struct side *other)
{
    size_t tried = 0;
    bool both_alone = side->run->executions.count == 1 && other->run->executions.count == 1;
    ARRAY_EACH(const struct execution, execution, side->run->executions) {
        if (*partner_of(side, execution) || !atom_is(execution->suite, SUITE_UNKNOWN) ||
            ++tried > MOST_UNKNOWN) {
            continue;
        }
        g_autoptr(GHashTable) names = atom_table_new();
        ARRAY_EACH(const struct test, test, execution->tests) {
            g_hash_table_insert(names, (gpointer)test->name, (gpointer)test);
        }
        const struct execution *best = NULL;
        size_t most = 0;
        ARRAY_EACH(const struct execution, candidate, other->run->executions) {
            size_t shared = *partner_of(other, candidate)
                                ? 0
                                : likeness(names, execution, candidate, both_alone);
            best = shared > most ? candidate : shared == most ? NULL : best;
            most = MAX(most, shared);
        }
        if (best) {
            link_pair(side, execution, other, best);
        }
    }
}

static int by_suite(const void *left, const void *right)
{
    const struct pair *a = left;
    const struct pair *b = right;
    const struct execution *first = a->new_side ? a->new_side : a->old_side;
    const struct execution *second = b->new_side ? b->new_side : b->old_side;
    int order = atom_compare(first->suite, second->suite);
    order = order ? order : atom_compare(first->label, second->label);
    return order ? order : ORDER(a->new_side != NULL, b->new_side != NULL);
}

struct pairs pairing_make(const struct run *old_run, const struct run *new_run)
{
    struct side old_side = {old_run,
                            g_new0(const struct execution *, old_run->executions.count + 1)};
    struct side new_side = {new_run,
                            g_new0(const struct execution *, new_run->executions.count + 1)};
    for (enum key key = KEY_ONLY_VARIANT; key < KEY_COUNT; key++) {
        pair_by_key(&old_side, &new_side, key);
    }
    pair_unknown(&new_side, &old_side);
    pair_unknown(&old_side, &new_side);
    struct pairs pairs = {0};
    ARRAY_EACH(const struct execution, execution, new_run->executions) {
        (void)ARRAY_PUSH(pairs.list, ((struct pair){*partner_of(&new_side, execution), execution}));
    }
    ARRAY_EACH(const struct execution, execution, old_run->executions) {
        if (!*partner_of(&old_side, execution)) {
            (void)ARRAY_PUSH(pairs.list, ((struct pair){execution, NULL}));
        }
    }
    ARRAY_SORT(pairs.list, by_suite);
    g_free(old_side.partners);
    g_free(new_side.partners);
    return pairs;
}
