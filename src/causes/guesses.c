#include "causes/kinds.h"

#include <math.h>

enum {
    MOST_DIGITS = 3 /* of a factor or an offset that is worth stating */
};

#define LEAST_SCALING 0x1p-14 /* a factor nearer to 1 fits any rounding error */

static void add_amount(const struct fault_kind *kind, double amount, struct guesses *guesses)
{
    if (amount > 0) {
        guesses_add(guesses, (struct fault){kind, .amount = amount});
    }
}

static double value_of(const struct typed_pair *pair, uint64_t bits)
{
    return pair->is_float ? float_decode(bits, pair->width)
                          : (double)sign_extend(bits, pair->width);
}

void guess_changed_bits(const struct fault_kind *kind, const struct typed_pair *pair,
                        struct guesses *guesses)
{
    uint64_t mask = pair->expected ^ pair->actual;
    if (pair->blur > 0) { /* only the size of the change is known, so take the nearest bit */
        uint64_t change = magnitude(sign_extend(pair->actual - pair->expected, pair->width));
        mask = UINT64_C(1) << (bit_length(change / 2 * 3 | 2) - 1);
    }
    guesses_add(guesses, (struct fault){kind, .mask = mask});
}

/* Only the bits that had to change show, so the field may be longer than those. */
void guess_low_bits(const struct fault_kind *kind, const struct typed_pair *pair,
                    struct guesses *guesses)
{
    unsigned changed = bit_length(pair->expected ^ pair->actual);
    const unsigned counts[] = {changed, changed + 1, (changed + 3) / 4 * 4, (changed + 7) / 8 * 8};
    TABLE_EACH(const unsigned, count, counts) {
        add_amount(kind, *count > 1 && *count < pair->width ? *count : 0, guesses);
    }
}

void guess_integer_width(const struct fault_kind *kind, const struct typed_pair *pair,
                         struct guesses *guesses)
{
    for (unsigned width = 8; width < MIN(pair->width, 32U); width += 8) {
        add_amount(kind, width, guesses);
    }
}

void guess_sign_width(const struct fault_kind *kind, const struct typed_pair *pair,
                      struct guesses *guesses)
{
    guess_integer_width(kind, pair, guesses);
    add_amount(kind, pair->width > 32 ? 32 : 0, guesses);
}

void guess_fraction_width(const struct fault_kind *kind, const struct typed_pair *pair,
                          struct guesses *guesses)
{
    static const unsigned widths[] = {7 /* bfloat16 */, 10 /* half */, 23 /* float */};
    TABLE_EACH(const unsigned, width, widths) {
        add_amount(kind, pair->is_float ? *width : 0, guesses);
    }
}

void guess_shift(const struct fault_kind *kind, const struct typed_pair *pair,
                 struct guesses *guesses)
{
    double ratio = value_of(pair, pair->actual) / value_of(pair, pair->expected);
    if (isnormal(ratio) && ratio > 0) {
        add_amount(kind, kind->detail * round(log2(ratio)), guesses);
    }
    if (pair->expected != 0 && pair->actual != 0) { /* bits may have dropped off either end */
        add_amount(kind,
                   kind->detail > 0
                       ? __builtin_ctzll(pair->actual) - __builtin_ctzll(pair->expected)
                       : (int)bit_length(pair->expected) - (int)bit_length(pair->actual),
                   guesses);
    }
}

/* Tries two round numbers near `change`, each added to `origin`: a power of two, and a decimal. */
static void add_round_amounts(const struct fault_kind *kind, double origin, double change,
                              struct guesses *guesses)
{
    if (!isnormal(change) || fabs(change) > 0x1p31 || fabs(change) < 0x1p-31) {
        return;
    }
    add_amount(kind, origin + copysign(exp2(round(log2(fabs(change)))), change), guesses);
    size_t before = guesses->count;
    for (int place = 0; place < MOST_DIGITS && guesses->count == before; place++) {
        double scale = pow(10, place - floor(log10(fabs(change))));
        add_amount(kind, origin + round(change * scale) / scale, guesses);
    }
}

void guess_offset(const struct fault_kind *kind, const struct typed_pair *pair,
                  struct guesses *guesses)
{
    int64_t steps = sign_extend(pair->actual - pair->expected, pair->width);
    if (pair->blur == 0 && magnitude(steps) <= INT32_MAX) {
        add_amount(kind, kind->detail * (double)steps, guesses);
    }
    double change = kind->detail * (value_of(pair, pair->actual) - value_of(pair, pair->expected));
    if (pair->is_float && change > 0) {
        add_round_amounts(kind, 0, change, guesses);
    }
}

void guess_factor(const struct fault_kind *kind, const struct typed_pair *pair,
                  struct guesses *guesses)
{
    double ratio = value_of(pair, pair->actual) / value_of(pair, pair->expected);
    if (pair->is_float ? fabs(ratio - 1) > LEAST_SCALING : ratio == trunc(ratio)) {
        add_round_amounts(kind, 1, ratio - 1, guesses);
    }
}

void guess_constant(const struct fault_kind *kind, const struct typed_pair *pair,
                    struct guesses *guesses)
{
    bool is_word_twice = pair->actual >> 32 == (uint32_t)pair->actual;
    if (pair->blur == 0 && pair->actual != 0 && pair->width >= 32) {
        guesses_add(guesses, (struct fault){kind, .bits = is_word_twice ? (uint32_t)pair->actual
                                                                        : pair->actual});
    }
}

void guess_same_pair(const struct fault_kind *kind, const struct typed_pair *pair,
                     struct guesses *guesses)
{
    guesses_add(guesses, (struct fault){kind, .mask = pair->expected, .bits = pair->actual});
}
