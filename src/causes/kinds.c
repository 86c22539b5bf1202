/*
 * The kinds of wrong numbers. To add one, add a row to the table at the end, and its sample's id to
 * tests/cause-ids.tsv.
 */
#include "causes/kinds.h"

#include <math.h>

enum {
    CHOICE_COST = 4,   /* of one among a few usual amounts */
    POSITION_COST = 5, /* of naming one bit */
    NUMBER_COST = 8,   /* of any number, beside its bits */
};

static int choice_cost(const struct fault *fault)
{
    (void)fault;
    return CHOICE_COST;
}

/* A mask is stated bit by bit or in full, whichever is shorter. */
static int mask_cost(const struct fault *fault)
{
    return MIN(1 + POSITION_COST * __builtin_popcountll(fault->mask),
               NUMBER_COST + (int)bit_length(fault->mask));
}

/* Flipped bits explain the same changes and the opposite ones too, so they go first. */
static int stuck_cost(const struct fault *fault)
{
    return mask_cost(fault) + 1;
}

static int count_cost(const struct fault *fault)
{
    return fault->amount == 1 || fmod(fault->amount, 8) == 0 ? CHOICE_COST : NUMBER_COST;
}

static int cost_of_number(double number)
{
    int exponent = 0;
    if (fabs(frexp(number, &exponent)) == 0.5) {
        return exponent == 1 ? CHOICE_COST - 1 : NUMBER_COST;
    }
    return number == trunc(number) ? NUMBER_COST + exponent : 2 * NUMBER_COST;
}

static int offset_cost(const struct fault *fault)
{
    return cost_of_number(fault->amount);
}

static int factor_cost(const struct fault *fault)
{
    return CHOICE_COST + cost_of_number(fault->amount - 1);
}

static int constant_cost(const struct fault *fault)
{
    bool repeats_a_byte = fault->bits == (fault->bits & UINT8_MAX) * (UINT32_MAX / UINT8_MAX);
    return repeats_a_byte ? NUMBER_COST : 2 * NUMBER_COST + (int)bit_length(fault->bits);
}

/* It costs as much as one such pair can weigh, so it takes two tests to show it. */
static int same_pair_cost(const struct fault *fault)
{
    return POSITION_COST + 1 +
           (int)MIN(bit_length(fault->mask ^ fault->bits),
                    bit_length(magnitude((int64_t)(fault->bits - fault->mask))) + 1);
}

static uint64_t calculate(const struct typed_pair *type, uint64_t bits, double factor, double term)
{
    if (type->is_float) {
        return float_encode(float_decode(bits, type->width) * factor + term, type->width);
    }
    bool is_whole = factor == trunc(factor) && term == trunc(term);
    return is_whole ? bits * (uint64_t)(int64_t)factor + (uint64_t)(int64_t)term : bits;
}

static uint64_t negate(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)fault;
    return type->is_float ? bits ^ UINT64_C(1) << (type->width - 1) : 0 - bits;
}

static uint64_t invert(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)fault;
    (void)type;
    return ~bits;
}

static uint64_t reverse_bytes(const struct fault *fault, const struct typed_pair *type,
                              uint64_t bits)
{
    (void)fault;
    return GUINT64_SWAP_LE_BE(bits) >> (64 - type->width);
}

static uint64_t swap_halves(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)fault;
    return bits << type->width / 2 | bits >> type->width / 2;
}

/* `detail` says whether the bits of `mask` become ones. */
static uint64_t force(const struct fault *fault, uint64_t mask, uint64_t bits)
{
    return fault->kind->detail ? bits | mask : bits & ~mask;
}

static uint64_t force_mask(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)type;
    return force(fault, fault->mask, bits);
}

static uint64_t force_low(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)type;
    return force(fault, low_bits((unsigned)fault->amount), bits);
}

/* All but the low `amount` bits, or the low word. */
static uint64_t force_high(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)type;
    return force(fault, ~low_bits(fault->amount > 0 ? (unsigned)fault->amount : 32), bits);
}

static uint64_t extend_sign(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    (void)type;
    return (uint64_t)sign_extend(bits, (unsigned)fault->amount);
}

static uint64_t flip(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    return fault->mask <= low_bits(type->width) ? bits ^ fault->mask : bits;
}

static uint64_t constant(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    return fault->bits <= UINT32_MAX || type->width == 64 ? fault->bits : bits;
}

static uint64_t shift_bits(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    if (fault->amount >= type->width) {
        return bits;
    }
    return fault->kind->detail > 0 ? bits << (unsigned)fault->amount
                                   : bits >> (unsigned)fault->amount;
}

static uint64_t shift_value(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    if (type->is_float) {
        return calculate(type, bits, exp2(fault->kind->detail * fault->amount), 0);
    }
    if (fault->kind->detail > 0 || fault->amount >= type->width) {
        return bits;
    }
    unsigned count = (unsigned)fault->amount;
    return (uint64_t)sign_extend(bits >> count, type->width - count);
}

static uint64_t add_to_bits(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    const struct typed_pair integer = {.width = type->width};
    return calculate(&integer, bits, 1, fault->kind->detail * fault->amount);
}

static uint64_t add_to_value(const struct fault *fault, const struct typed_pair *type,
                             uint64_t bits)
{
    return calculate(type, bits, 1, fault->kind->detail * fault->amount);
}

static uint64_t multiply(const struct fault *fault, const struct typed_pair *type, uint64_t bits)
{
    return calculate(type, bits, fault->amount, 0);
}

#define WRONG(expected, actual) "ERROR: Expected " expected ", got " actual "\n"

/* clang-format off */
const struct fault_kind fault_kinds[] = {
    /* No result at all. fault_unwritten() is the first row. */
    {.key = "never written: the CTS's fill pattern is still there",
     .predicate = is_unwritten,
     .sample = WRONG("0x00000007", "0xdeadbeef")},

    /* One sort of result, whatever was expected. */
    {.key = "subnormals flushed to zero",
     .predicate = has_class, .detail = WRONG_FLUSHED,
     .sample = WRONG("0x1.8p-130", "0x0p+0")},
    {.key = "subnormal instead of zero",
     .predicate = has_class, .detail = WRONG_UNFLUSHED,
     .sample = WRONG("0x0p+0", "0x1.e6f1dp-129")},
    {.key = "zero instead of the result",
     .predicate = has_class, .detail = WRONG_ZERO,
     .sample = WRONG("912345", "0")
               WRONG("77123", "0")
               WRONG("0x1.8p+2", "0x0p+0")},
    {.key = "all bits set (-1) instead of the result",
     .predicate = is_all_ones,
     .sample = WRONG("1850564660", "-1")
               WRONG("0x761296a7", "0xffffffff")
               WRONG("77123", "-1")},
    {.key = "NaN instead of the result",
     .predicate = has_class, .detail = WRONG_NAN,
     .sample = WRONG("0x1.4p+2", "nan")
               WRONG("0x1.8p+2", "nan")
               WRONG("inf", "nan")},
    {.key = "a number instead of NaN",
     .predicate = has_class, .detail = WRONG_NOT_NAN,
     .sample = WRONG("nan", "0x1.4p+2")
               WRONG("nan", "0x1.8p+7")
               WRONG("nan", "-0x1p+0")},
    {.key = "infinity instead of the result",
     .predicate = has_class, .detail = WRONG_INFINITE,
     .sample = WRONG("0x1.4p+120", "inf")
               WRONG("0x1.8p+100", "inf")
               WRONG("-0x1.1p+90", "-inf")},
    {.key = "the input instead of the result",
     .predicate = is_the_input,
     .sample = "ERROR: exp: 99.0 ulp error at 0x1.5a7c3ep+2: *0x1.23456p+7 vs. 0x1.5a7c3ep+2\n"},

    /* The right elements in the wrong lanes. */
    {.key = "lanes in reverse order",
     .predicate = has_lane_move, .detail = LANES_REVERSED, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{44, 503, 72, 911}")},
    {.key = "neighbouring lanes swapped",
     .predicate = has_lane_move, .detail = LANES_SWAPPED_IN_PAIRS, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{72, 911, 44, 503}")},
    {.key = "lanes 0 and 2 swapped",
     .predicate = has_lane_move, .detail = LANES_FIRST_AND_THIRD, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{503, 72, 911, 44}")},
    {.key = "each lane has the next one's value",
     .predicate = has_lane_move, .detail = LANES_FROM_NEXT, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{72, 503, 44, 618}")},
    {.key = "each lane has the previous one's value",
     .predicate = has_lane_move, .detail = LANES_FROM_PREVIOUS, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{618, 911, 72, 503}")},
    {.key = "every lane has the first one's value",
     .predicate = has_lane_move, .detail = LANES_FROM_FIRST, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{911, 911, 911, 911}")},
    {.key = "lanes in another order",
     .predicate = has_lane_move, .detail = LANES_SHUFFLED, .cost = choice_cost,
     .sample = WRONG("{911, 72, 503, 44}", "{911, 44, 72, 503}")},

    /* Precision and rounding. */
    {.key = "rounded to {amount} bits of fraction",
     .predicate = is_narrowed, .guess = guess_fraction_width,
     .sample = WRONG("0x1.234f8p+3", "0x1.234p+3")},
    {.key = "rounded toward zero", .title = "one step nearer to zero, as if rounded toward it",
     .predicate = is_rounded,
     .sample = WRONG("0x1.234f86p+3", "0x1.234f84p+3")
               WRONG("-0x1.567a12p-2", "-0x1.567a1p-2")
               WRONG("0x1.9p+0", "0x1.8ffffep+0")},
    {.key = "rounded up", .title = "one step too high, as if rounded up",
     .predicate = is_rounded, .detail = 1,
     .sample = WRONG("0x1.234f84p+3", "0x1.234f86p+3")
               WRONG("-0x1.567a12p-2", "-0x1.567a1p-2")
               WRONG("0x1.8ffffep+0", "0x1.9p+0")},
    {.key = "rounded down", .title = "one step too low, as if rounded down",
     .predicate = is_rounded, .detail = -1,
     .sample = WRONG("0x1.234f86p+3", "0x1.234f84p+3")
               WRONG("-0x1.567a1p-2", "-0x1.567a12p-2")
               WRONG("0x1.9p+0", "0x1.8ffffep+0")},
    {.key = "not saturated",
     .predicate = is_unsaturated,
     .sample = "1) Testing convert_intn_sat( floatn ):\n"
               "Error for vector size 1 found at 0x00000010:  *0x7fffffff vs 0x80000000\n"
               "2) Testing convert_charn_sat( intn ):\n"
               "Error for vector size 1 found at 0x00000010:  *0x7f vs 0x2c\n"},

    /* Wrong bits. */
    {.key = "sign flipped",
     .predicate = predicts_result, .on_bits = negate,
     .sample = WRONG("123456", "-123456")},
    {.key = "all bits flipped",
     .predicate = predicts_result, .on_bits = invert,
     .sample = WRONG("0x7ae75da5", "0x8518a25a")},
    {.key = "bytes in reverse order",
     .predicate = predicts_result, .on_bits = reverse_bytes,
     .sample = WRONG("0x7ae75da5", "0xa55de77a")},
    {.key = "upper and lower half swapped",
     .predicate = predicts_result, .on_bits = swap_halves,
     .sample = WRONG("0x4f848b6500fded65", "0x00fded654f848b65")},
    {.key = "upper 32 bits are zero",
     .predicate = predicts_lost_bits, .on_bits = force_high,
     .sample = WRONG("5337568140780719513", "3282914713")},
    {.key = "upper 32 bits are ones",
     .predicate = predicts_result, .on_bits = force_high, .detail = 1,
     .sample = WRONG("0x4f848b6500fded65", "0xffffffff00fded65")},
    {.key = "cut to the low {amount} bits",
     .predicate = predicts_lost_bits, .on_bits = force_high,
     .guess = guess_integer_width, .cost = choice_cost,
     .sample = WRONG("0x7ae75da5", "0x00005da5")},
    {.key = "cut to {amount} bits and sign-extended",
     .predicate = predicts_result, .on_bits = extend_sign,
     .guess = guess_sign_width, .cost = choice_cost,
     .sample = WRONG("0x7ae79da5", "0xffff9da5")},
    {.key = "low {amount} bits are zero",
     .predicate = predicts_lost_bits, .on_bits = force_low,
     .guess = guess_low_bits, .cost = count_cost,
     .sample = WRONG("0x7ae75da5", "0x7ae75d00")},
    {.key = "low {amount} bits are ones",
     .predicate = predicts_result, .on_bits = force_low, .detail = 1,
     .guess = guess_low_bits, .cost = count_cost,
     .sample = WRONG("0x7ae75d25", "0x7ae75dff")},
    {.key = "bit{s} {mask} flipped",
     .predicate = predicts_flipped_bits, .on_bits = flip,
     .guess = guess_changed_bits, .cost = mask_cost,
     .sample = WRONG("21214427", "21210335")},
    {.key = "bit{s} {mask} stuck at 0",
     .predicate = predicts_lost_bits, .on_bits = force_mask,
     .guess = guess_changed_bits, .cost = stuck_cost, .mask_adds_up = true,
     .sample = WRONG("0x7ae7dda5", "0x7ae759a5")
               WRONG("0x12348123", "0x12340123")
               WRONG("0x43210523", "0x43210123")},
    {.key = "bit{s} {mask} stuck at 1",
     .predicate = predicts_result, .on_bits = force_mask, .detail = 1,
     .guess = guess_changed_bits, .cost = stuck_cost, .mask_adds_up = true,
     .sample = WRONG("0x7ae759a5", "0x7ae7dda5")
               WRONG("0x12348123", "0x12348523")
               WRONG("0x43210523", "0x43218523")},
    {.key = "always {bits}, whatever was expected",
     .predicate = predicts_result, .on_bits = constant,
     .guess = guess_constant, .cost = constant_cost,
     .sample = WRONG("0x7ae75da5", "0xcdcdcdcd")},

    /* Wrong amounts. */
    {.key = "multiplied by 2^{amount} (shifted left)",
     .predicate = predicts_lost_bits, .on_bits = shift_bits, .on_value = shift_value, .detail = 1,
     .guess = guess_shift, .cost = count_cost,
     .sample = WRONG("123457", "246914")},
    {.key = "divided by 2^{amount} (shifted right)",
     .predicate = predicts_lost_bits, .on_bits = shift_bits, .on_value = shift_value, .detail = -1,
     .guess = guess_shift, .cost = count_cost,
     .sample = WRONG("0x1.234f86p+3", "0x1.234f86p+2")},
    {.key = "too large by {amount}",
     .predicate = predicts_result, .on_bits = add_to_bits, .on_value = add_to_value, .detail = 1,
     .guess = guess_offset, .cost = offset_cost,
     .sample = WRONG("1053772551", "1053772558")
               WRONG("0x0e42d43c", "0x0e42d443")
               WRONG("912345", "912352")},
    {.key = "too small by {amount}",
     .predicate = predicts_result, .on_bits = add_to_bits, .on_value = add_to_value, .detail = -1,
     .guess = guess_offset, .cost = offset_cost,
     .sample = WRONG("1053772551", "1053772550")
               WRONG("1000", "999")
               WRONG("64", "63")},
    {.key = "multiplied by {amount}",
     .predicate = predicts_result, .on_value = multiply,
     .guess = guess_factor, .cost = factor_cost,
     .sample = WRONG("123457", "370371")},

    /* Nothing more can be said than that several tests print the same two numbers. */
    {.key = "bits {bits} instead of {mask}",
     .predicate = is_same_pair, .guess = guess_same_pair, .cost = same_pair_cost,
     .sample = WRONG("2068042551", "1316869687")},
};
/* clang-format on */

const size_t fault_kind_count = G_N_ELEMENTS(fault_kinds);
