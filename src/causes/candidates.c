/* Guesses faults from a few values of each test, and keeps those that would explain most. */
#include "causes/choice.h"

/* These only bound the work. */
enum {
    GUESSED_PER_TEST = 4, /* values */
    MOST_SUGGESTIONS = 100000,
    MOST_PARTS = 24, /* values from which a mask is pieced together */
    MASK_STARTS = 6, /* those of them that are tried as the first piece */
};

struct suggestion {
    struct fault fault;
    int64_t profit; /* its weight on the values that suggest it, less its cost */
};

static guint hash_fault(gconstpointer key)
{
    const struct fault *fault = key;
    uint64_t mixed = (fault->mask * 31 + fault->bits) * 31 + float_encode(fault->amount, 64);
    return (guint)((mixed ^ mixed >> 32) * 31 + (uint64_t)(fault->kind - fault_kinds));
}

static gboolean same_fault(gconstpointer a, gconstpointer b)
{
    return fault_compare(a, b) == 0;
}

/* NULL if the table is full. */
static struct suggestion *suggestion_of(GHashTable *suggestions, const struct fault *fault)
{
    struct suggestion *suggestion = g_hash_table_lookup(suggestions, fault);
    if (!suggestion && g_hash_table_size(suggestions) < MOST_SUGGESTIONS) {
        suggestion = g_new(struct suggestion, 1);
        *suggestion = (struct suggestion){*fault, -fault_cost(fault)};
        g_hash_table_add(suggestions, suggestion);
    }
    return suggestion;
}

static int weigh_unexplained(const struct test_values *test, const struct fault *fault)
{
    int total = 0;
    ARRAY_EACH(const struct drawn_value, drawn, test->drawn) {
        total += drawn->explained ? 0 : MAX(fault_weigh(fault, &drawn->value), 0);
    }
    return total;
}

static void suggest_for_test(GHashTable *suggestions, const struct test_values *test)
{
    struct guesses guesses;
    guesses.count = 0;
    size_t step = MAX(test->drawn.count / GUESSED_PER_TEST, 1);
    for (size_t index = 0; index < test->drawn.count; index++) {
        if (!test->drawn.items[index].explained) {
            faults_guess(&test->drawn.items[index].value, &guesses);
            index += step - 1;
        }
    }
    for (const struct fault *fault = guesses.items; fault < guesses.items + guesses.count;
         fault++) {
        struct suggestion *suggestion = suggestion_of(suggestions, fault);
        if (suggestion) {
            suggestion->profit += weigh_unexplained(test, fault);
        }
    }
}

/* Values whose changed bits may each be a part of one mask. */
struct mask_parts {
    const struct wrong_value *values[MOST_PARTS];
    uint64_t masks[MOST_PARTS];
    size_t count;
};

static void add_parts(struct mask_parts *parts, const struct fault_kind *kind,
                      const struct test_values *test)
{
    size_t end = MIN(parts->count + GUESSED_PER_TEST, MOST_PARTS);
    ARRAY_EACH(const struct drawn_value, drawn, test->drawn) {
        const struct typed_pair *pair = drawn->value.elements->pairs;
        struct fault part = {kind, .mask = pair->expected ^ pair->actual};
        if (parts->count < end && !drawn->explained && pair->blur == 0 && pair->actual != 0 &&
            fault_weigh(&part, &drawn->value) > 0) {
            parts->values[parts->count] = &drawn->value;
            parts->masks[parts->count++] = part.mask;
        }
    }
}

static int profit_on_parts(const struct mask_parts *parts, const struct fault *fault)
{
    int profit = -fault_cost(fault);
    for (size_t index = 0; index < parts->count; index++) {
        profit += MAX(fault_weigh(fault, parts->values[index]), 0);
    }
    return profit;
}

/* Adds other parts to the mask while that explains more; twice, as one may need another first. */
static struct fault piece_together(const struct mask_parts *parts, struct fault fault)
{
    int profit = profit_on_parts(parts, &fault);
    for (size_t step = 0; step < 2 * parts->count; step++) {
        struct fault wider = {fault.kind, .mask = fault.mask | parts->masks[step % parts->count]};
        int wider_profit = wider.mask != fault.mask ? profit_on_parts(parts, &wider) : profit;
        if (wider_profit > profit) {
            profit = wider_profit;
            fault = wider;
        }
    }
    return fault;
}

static void suggest_whole_masks(GHashTable *suggestions, const struct fault_kind *kind,
                                const struct test_values *tests, size_t count)
{
    struct mask_parts parts = {.count = 0};
    for (size_t test = 0; test < count && parts.count < MOST_PARTS; test++) {
        add_parts(&parts, kind, &tests[test]);
    }
    size_t starts = MIN(parts.count, MASK_STARTS);
    for (size_t start = 0; start < starts; start++) {
        struct fault fault = piece_together(
            &parts, (struct fault){kind, .mask = parts.masks[start * parts.count / starts]});
        struct suggestion *suggestion = suggestion_of(suggestions, &fault);
        if (suggestion) {
            suggestion->profit = MAX(suggestion->profit, profit_on_parts(&parts, &fault));
        }
    }
}

static int by_profit(const void *left, const void *right)
{
    const struct suggestion *a = left;
    const struct suggestion *b = right;
    return a->profit != b->profit ? ORDER(b->profit, a->profit)
                                  : fault_compare(&a->fault, &b->fault);
}

size_t candidates_find(const struct test_values *tests, size_t count,
                       struct fault candidates[MOST_CANDIDATES])
{
    g_autoptr(GHashTable) suggestions = g_hash_table_new_full(hash_fault, same_fault, g_free, NULL);
    for (size_t test = 0; test < count; test++) {
        suggest_for_test(suggestions, &tests[test]);
    }
    for (const struct fault_kind *kind = fault_kinds; kind < fault_kinds + fault_kind_count;
         kind++) {
        if (kind->mask_adds_up) {
            suggest_whole_masks(suggestions, kind, tests, count);
        }
    }
    g_autoptr(GList) ranked = g_list_sort(g_hash_table_get_keys(suggestions), by_profit);
    size_t found = 0;
    for (const GList *each = ranked; each && found < MOST_CANDIDATES; each = each->next) {
        const struct suggestion *suggestion = each->data;
        if (suggestion->profit > 0) {
            candidates[found++] = suggestion->fault;
        }
    }
    return found;
}
