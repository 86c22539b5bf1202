/* What a fault costs to state, and its words. */
#include "causes/fault.h"

#include <inttypes.h>
#include <math.h>

enum {
    PLAIN_COST = 2,    /* of a fault with nothing to fill in */
    CHOICE_COST = 4,   /* with one of a few usual amounts */
    POSITION_COST = 5, /* of naming one bit */
    NUMBER_COST = 8,   /* of any number, beside its bits */
};

static int popcount(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

static bool is_one_run(uint64_t mask)
{
    return popcount(mask & ~(mask << 1)) == 1;
}

static bool is_whole_bytes(uint64_t mask)
{
    const uint64_t low_bit_of_each = UINT64_MAX / UINT8_MAX;
    return (mask & low_bit_of_each) * UINT8_MAX == mask;
}

static bool repeats_a_byte(uint64_t bits)
{
    return bits == (bits & UINT8_MAX) * (UINT32_MAX / UINT8_MAX);
}

/* By its bits one at a time, as a field, or in full: whichever is shortest. */
static int mask_cost(uint64_t mask)
{
    int cost = MIN(1 + POSITION_COST * popcount(mask), NUMBER_COST + (int)bit_length(mask));
    if (is_one_run(mask) && is_whole_bytes(mask)) {
        return bit_length(mask) == 64 ? CHOICE_COST - 1 : CHOICE_COST; /* a cut suits any width */
    }
    if (is_one_run(mask)) {
        return MIN(cost, (mask & 1 ? 2 : POSITION_COST) + POSITION_COST);
    }
    return repeats_a_byte(mask) ? MIN(cost, 2 * NUMBER_COST) : cost;
}

static int amount_cost(double amount)
{
    int exponent = 0;
    if (fabs(amount) == 1) {
        return PLAIN_COST + 1;
    }
    if (fabs(frexp(amount, &exponent)) == 0.5) {
        return NUMBER_COST;
    }
    if (amount == trunc(amount)) {
        return NUMBER_COST + exponent;
    }
    return 2 * NUMBER_COST;
}

int fault_cost(const struct fault *fault)
{
    switch (fault->kind) {
    case FAULT_BYTES_REVERSED:
        return fault->amount == 0 ? PLAIN_COST : CHOICE_COST;
    case FAULT_LANES:
        return fault->amount == LANES_SHUFFLED ? CHOICE_COST + 1 : CHOICE_COST;
    case FAULT_SIGN_EXTENDED:
        return CHOICE_COST + 1;
    case FAULT_FLIPPED:
        return mask_cost(fault->mask) + (popcount(fault->mask) > 1 && is_one_run(fault->mask));
    case FAULT_FORCED:
        if (fault->bits != 0 && fault->bits != fault->mask) {
            return NUMBER_COST + popcount(fault->mask);
        }
        /* Flipped bits come first: they explain these changes and the opposite ones too. */
        return mask_cost(fault->mask) + !is_whole_bytes(fault->mask);
    case FAULT_CONSTANT:
        return repeats_a_byte(fault->bits) ? NUMBER_COST
                                           : 2 * NUMBER_COST + (int)bit_length(fault->bits);
    case FAULT_SHIFTED:
        return fabs(fault->amount) == 1 ? CHOICE_COST : NUMBER_COST;
    case FAULT_ROTATED:
        return NUMBER_COST;
    case FAULT_BYTES_MOVED:
        return NUMBER_COST + CHOICE_COST;
    case FAULT_ADDED:
        return amount_cost(fault->amount);
    case FAULT_SCALED:
        return CHOICE_COST + amount_cost(fault->amount - 1);
    case FAULT_SAME_PAIR:
        return NUMBER_COST - 2 +
               (int)MIN(bit_length(fault->mask ^ fault->bits),
                        bit_length(magnitude((int64_t)(fault->bits - fault->mask))) + 1);
    default:
        return PLAIN_COST;
    }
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

static char *title_of_forced(uint64_t mask, uint64_t bits)
{
    const char *plural = popcount(mask) > 1 ? "s" : "";
    if (bits != 0 && bits != mask) {
        return g_strdup_printf("bits 0x%" PRIx64 " overwritten with 0x%" PRIx64, mask, bits);
    }
    if (mask == ~low_bits(32)) {
        return g_strdup_printf("upper 32 bits are %s", bits ? "ones" : "zero");
    }
    if (bits == 0 && is_one_run(mask) && bit_length(mask) == 64 && is_whole_bytes(mask)) {
        return g_strdup_printf("cut to the low %d bits", popcount(~mask));
    }
    if (mask > 1 && mask == low_bits(bit_length(mask))) {
        return g_strdup_printf("low %d bits are %s", popcount(mask), bits ? "ones" : "zero");
    }
    return g_strdup_printf("bit%s 0x%" PRIx64 " stuck at %d", plural, mask, bits != 0);
}

static char *title_with_amount(const struct fault *fault)
{
    char amount[G_ASCII_DTOSTR_BUF_SIZE];
    (void)g_ascii_formatd(amount, sizeof amount, "%.10g", fabs(fault->amount));
    bool positive = fault->amount > 0;
    switch (fault->kind) {
    case FAULT_BYTES_REVERSED:
        return positive ? g_strdup_printf("bytes reversed in each %s bits", amount)
                        : g_strdup("bytes in reverse order");
    case FAULT_SIGN_EXTENDED:
        return g_strdup_printf("cut to %s bits and sign-extended", amount);
    case FAULT_NARROWED:
        return g_strdup_printf("rounded to %s bits of fraction", amount);
    case FAULT_ROUNDED:
        if (fault->amount == 0) {
            return g_strdup("rounded toward zero");
        }
        return g_strdup(positive ? "rounded up" : "rounded down");
    case FAULT_SHIFTED:
        return g_strdup_printf("%s by 2^%s (shifted %s)", positive ? "multiplied" : "divided",
                               amount, positive ? "left" : "right");
    case FAULT_ROTATED:
        return g_strdup_printf("rotated left by %s bits", amount);
    case FAULT_ADDED:
        return g_strdup_printf("too %s by %s", positive ? "large" : "small", amount);
    default:
        return g_strdup_printf("multiplied by %s", amount);
    }
}

char *fault_title(const struct fault *fault)
{
    static const char *const plain_titles[FAULT_SAME_PAIR + 1] = {
        [FAULT_UNWRITTEN] = "never written: the CTS's fill pattern is still there",
        [FAULT_FLUSHED] = "subnormals flushed to zero",
        [FAULT_UNFLUSHED] = "subnormal instead of zero",
        [FAULT_ZERO] = "zero instead of the result",
        [FAULT_ONES] = "all bits set (-1) instead of the result",
        [FAULT_NAN] = "NaN instead of the result",
        [FAULT_NOT_NAN] = "a number instead of NaN",
        [FAULT_INFINITE] = "infinity instead of the result",
        [FAULT_NEGATED] = "sign flipped",
        [FAULT_TOP_BIT] = "top bit flipped",
        [FAULT_INVERTED] = "all bits flipped",
        [FAULT_HALVES_SWAPPED] = "upper and lower half swapped",
        [FAULT_BITS_REVERSED] = "bits in reverse order",
        [FAULT_INPUT] = "the input instead of the result",
        [FAULT_SATURATED] = "saturated to a narrower type",
        [FAULT_UNSATURATED] = "not saturated",
        [FAULT_WHOLE] = "rounded to a whole number",
    };
    if (plain_titles[fault->kind]) {
        return g_strdup(plain_titles[fault->kind]);
    }
    switch (fault->kind) {
    case FAULT_LANES:
        return g_strdup(lane_move_title((enum lane_move)fault->amount));
    case FAULT_FLIPPED:
        return g_strdup_printf("bit%s 0x%" PRIx64 " flipped", popcount(fault->mask) > 1 ? "s" : "",
                               fault->mask);
    case FAULT_FORCED:
        return title_of_forced(fault->mask, fault->bits);
    case FAULT_BYTES_MOVED:
        return g_strdup_printf("bytes moved: %u %u %u %u instead of 3 2 1 0",
                               (uint8_t)(fault->mask >> 24), (uint8_t)(fault->mask >> 16),
                               (uint8_t)(fault->mask >> 8), (uint8_t)fault->mask);
    case FAULT_CONSTANT:
        return g_strdup_printf("always 0x%" PRIx64 ", whatever was expected", fault->bits);
    case FAULT_SAME_PAIR:
        return g_strdup_printf("bits 0x%" PRIx64 " instead of 0x%" PRIx64, fault->bits,
                               fault->mask);
    default:
        return title_with_amount(fault);
    }
}
