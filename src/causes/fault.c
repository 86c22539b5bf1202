#include "causes/fault.h"

#include <inttypes.h>

enum {
    LEAST_COST = 2,
    GUESSED_WIDTH_LOSS = 2, /* a small number is more often an int than a short or a char */
};

/* The type that suits the fault best counts. */
static int weigh_element(const struct fault *fault, const struct wrong_element *element)
{
    /* What the CTS left in a buffer is no result, so no other fault made it. */
    if (element->wrong_class == WRONG_UNWRITTEN && fault->kind != fault_unwritten().kind) {
        return WEIGHT_REFUTED;
    }
    int best = WEIGHT_REFUTED;
    for (size_t index = 0; index < element->pair_count; index++) {
        const struct typed_pair *pair = &element->pairs[index];
        int weight = fault->kind->predicate(fault, element, pair);
        if (weight > 0 && index > 0 && pair->width < 32 && !pair->is_padded) {
            weight = MAX(weight - GUESSED_WIDTH_LOSS, 1);
        }
        best = MAX(best, weight);
    }
    return best;
}

int fault_weigh(const struct fault *fault, const struct wrong_value *value)
{
    int total = 0;
    for (size_t index = 0; index < value->count; index++) {
        int weight = weigh_element(fault, &value->elements[index]);
        if (weight == WEIGHT_REFUTED) {
            return WEIGHT_REFUTED;
        }
        /* Lanes that are alike, such as four zeros, say no more than one of them. */
        bool repeats =
            index > 0 && (weight <= WEIGHT_ORDINARY ||
                          value->elements[index].pairs->actual == value->elements->pairs->actual);
        total = repeats ? MAX(total, weight) : total + weight;
    }
    return total;
}

int fault_cost(const struct fault *fault)
{
    return fault->kind->cost ? fault->kind->cost(fault) : LEAST_COST;
}

int fault_compare(const struct fault *a, const struct fault *b)
{
    if (a->kind != b->kind) {
        return ORDER(a->kind, b->kind);
    }
    if (a->mask != b->mask) {
        return ORDER(a->mask, b->mask);
    }
    return a->bits != b->bits ? ORDER(a->bits, b->bits) : ORDER(a->amount, b->amount);
}

static char *fill_in(const char *words, const struct fault *fault)
{
    GString *text = g_string_new(words);
    g_autofree char *mask = g_strdup_printf("0x%" PRIx64, fault->mask);
    g_autofree char *bits = g_strdup_printf("0x%" PRIx64, fault->bits);
    char amount[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_replace(text, "{mask}", mask, 0);
    g_string_replace(text, "{bits}", bits, 0);
    g_string_replace(text, "{amount}",
                     g_ascii_formatd(amount, sizeof amount, "%.10g", fault->amount), 0);
    g_string_replace(text, "{s}", fault->mask & (fault->mask - 1) ? "s" : "", 0);
    return g_string_free(text, FALSE);
}

struct cause_name fault_name(const struct fault *fault)
{
    const struct fault_kind *kind = fault->kind;
    return (struct cause_name){fill_in(kind->key, fault),
                               fill_in(kind->title ? kind->title : kind->key, fault)};
}

void guesses_add(struct guesses *guesses, struct fault fault)
{
    if (guesses->count == MOST_GUESSES || weigh_element(&fault, guesses->element) <= 0) {
        return;
    }
    for (size_t index = 0; index < guesses->count; index++) {
        if (fault_compare(&guesses->items[index], &fault) == 0) {
            return;
        }
    }
    guesses->items[guesses->count++] = fault;
}

static void guess_at_pair(const struct fault_kind *kind, const struct typed_pair *pair,
                          struct guesses *guesses)
{
    if (pair->hidden_nan) {
        return;
    }
    kind->guess(kind, pair, guesses);
    for (int high = 0; kind->on_bits && pair->width == 64 && pair->blur == 0 && high <= 1; high++) {
        struct typed_pair half = typed_pair_half(pair, high);
        if (half.expected != half.actual) {
            kind->guess(kind, &half, guesses);
        }
    }
}

void faults_guess(const struct wrong_value *value, struct guesses *guesses)
{
    const struct wrong_element *element = guesses->element = value->elements;
    for (const struct fault_kind *kind = fault_kinds; kind < fault_kinds + fault_kind_count;
         kind++) {
        if (!kind->guess) {
            guesses_add(guesses, (struct fault){.kind = kind});
        }
        for (size_t index = 0; kind->guess && index < element->pair_count; index++) {
            guess_at_pair(kind, &element->pairs[index], guesses);
        }
    }
}
