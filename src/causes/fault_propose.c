/* Works out from one wrong value what a fault's mask or amount would have to be. */
#include "causes/fault.h"

#include <math.h>

enum {
    MOST_DIGITS = 3 /* of a factor or term that is worth stating */
};

static void add(struct proposals *proposals, struct fault fault)
{
    for (size_t index = 0; index < proposals->count; index++) {
        if (proposals->items[index].kind == fault.kind &&
            fault_compare(&proposals->items[index], &fault) == 0) {
            return;
        }
    }
    if (proposals->count < MOST_PROPOSALS) {
        proposals->items[proposals->count++] = fault;
    }
}

static void add_if_it_fits(struct proposals *proposals, const struct sample *sample,
                           struct fault fault)
{
    if (fault_gain(&fault, sample) > 0) {
        add(proposals, fault);
    }
}

static void propose_plain(const struct sample *sample, struct proposals *proposals)
{
    static const struct fault plain[] = {
        {.kind = FAULT_UNWRITTEN},
        {.kind = FAULT_FLUSHED},
        {.kind = FAULT_UNFLUSHED},
        {.kind = FAULT_ZERO},
        {.kind = FAULT_ONES},
        {.kind = FAULT_NAN},
        {.kind = FAULT_NOT_NAN},
        {.kind = FAULT_INFINITE},
        {.kind = FAULT_NEGATED},
        {.kind = FAULT_TOP_BIT},
        {.kind = FAULT_INVERTED},
        {.kind = FAULT_BYTES_REVERSED},
        {.kind = FAULT_BYTES_REVERSED, .amount = 16},
        {.kind = FAULT_BYTES_REVERSED, .amount = 32},
        {.kind = FAULT_HALVES_SWAPPED},
        {.kind = FAULT_BITS_REVERSED},
        {.kind = FAULT_INPUT},
        {.kind = FAULT_SIGN_EXTENDED, .amount = 8},
        {.kind = FAULT_SIGN_EXTENDED, .amount = 16},
        {.kind = FAULT_SIGN_EXTENDED, .amount = 24},
        {.kind = FAULT_SIGN_EXTENDED, .amount = 32},
        {.kind = FAULT_SATURATED},
        {.kind = FAULT_UNSATURATED},
        {.kind = FAULT_NARROWED, .amount = 7},
        {.kind = FAULT_NARROWED, .amount = 10},
        {.kind = FAULT_NARROWED, .amount = 23},
        {.kind = FAULT_WHOLE},
        {.kind = FAULT_ROUNDED},
        {.kind = FAULT_ROUNDED, .amount = 1},
        {.kind = FAULT_ROUNDED, .amount = -1},
    };
    TABLE_EACH(const struct fault, fault, plain) {
        add_if_it_fits(proposals, sample, *fault);
    }
    for (enum lane_move move = 0; move < LANE_MOVE_COUNT; move++) {
        add_if_it_fits(proposals, sample, (struct fault){FAULT_LANES, .amount = move});
    }
}

/* `mask` with every group of `unit` bits filled that it touches. */
static uint64_t widen(uint64_t mask, unsigned unit)
{
    uint64_t wide = 0;
    for (unsigned at = 0; at < 64; at += unit) {
        wide |= mask >> at & low_bits(unit) ? low_bits(unit) << at : 0;
    }
    return wide;
}

/* A stuck field shows only the bits that had to change, so its extent is guessed in several ways.
 */
static void propose_forced(const struct view *view, struct proposals *proposals)
{
    uint64_t all = low_bits(view->width);
    uint64_t changed = view->expected ^ view->actual;
    uint64_t lowest_run =
        view->actual & 1 ? view->actual & ~(view->actual + 1) : ~view->actual & (view->actual - 1);
    const uint64_t masks[] = {changed,
                              widen(changed, 4),
                              widen(changed, 8),
                              widen(changed, 16),
                              widen(changed, 32),
                              low_bits(bit_length(changed)),
                              lowest_run};
    TABLE_EACH(const uint64_t, mask, masks) {
        uint64_t bits = view->actual & *mask;
        bool is_stuck = bits == 0 || bits == *mask;
        /* A wider field would fit any two floats whose low bits are zero. */
        bool is_overwritten = *mask == widen(*mask, 8) && __builtin_popcountll(*mask) <= 16;
        if ((changed & ~*mask) == 0 && *mask < all && (is_stuck || is_overwritten)) {
            add(proposals, (struct fault){FAULT_FORCED, *mask, bits, 0});
        }
    }
    for (unsigned kept = 8; kept < view->width; kept += 8) {
        if (view->actual == (view->expected & low_bits(kept))) {
            add(proposals, (struct fault){FAULT_FORCED, ~low_bits(kept), 0, 0});
        }
    }
}

static void propose_moves(const struct view *view, struct proposals *proposals)
{
    uint64_t all = low_bits(view->width);
    if (view->expected == 0 || view->actual == 0) {
        return;
    }
    int left = __builtin_ctzll(view->actual) - __builtin_ctzll(view->expected);
    int right = (int)bit_length(magnitude(sign_extend(view->expected, view->width))) -
                (int)bit_length(magnitude(sign_extend(view->actual, view->width)));
    int unsigned_right = (int)bit_length(view->expected) - (int)bit_length(view->actual);
    const int shifts[] = {MAX(left, 0), MIN(-right, 0), MIN(-unsigned_right, 0)};
    TABLE_EACH(const int, shift, shifts) {
        if (*shift != 0) {
            add(proposals, (struct fault){FAULT_SHIFTED, .amount = *shift});
        }
    }
    for (unsigned by = 1; view->width == 32 && by < view->width; by++) {
        if (((view->expected << by | view->expected >> (view->width - by)) & all) == view->actual) {
            add(proposals, (struct fault){FAULT_ROTATED, .amount = by});
        }
    }
}

/* Of equal bytes, the one that stayed in its place is the likeliest source. */
static void propose_moved_bytes(const struct view *view, struct proposals *proposals)
{
    uint64_t sources = 0;
    for (unsigned target = 0; target < 4; target++) {
        unsigned away = 0;
        while ((uint8_t)(view->expected >> (target ^ away) * 8) !=
               (uint8_t)(view->actual >> target * 8)) {
            if (++away == 4) {
                return;
            }
        }
        sources |= (uint64_t)(target ^ away) << target * 8;
    }
    add(proposals, (struct fault){FAULT_BYTES_MOVED, .mask = sources});
}

static void propose_for_bits(const struct view *view, struct proposals *proposals)
{
    int64_t difference = sign_extend(view->actual - view->expected, view->width);
    uint64_t constant = view->actual;
    if (view->blur > 0) { /* only the size of the change is known */
        uint64_t nearest_bit = UINT64_C(1) << (bit_length(magnitude(difference) / 2 * 3 | 2) - 1);
        add(proposals, (struct fault){FAULT_FLIPPED, .mask = nearest_bit});
        return;
    }
    add(proposals, (struct fault){FAULT_FLIPPED, .mask = view->expected ^ view->actual});
    if (magnitude(difference) <= INT32_MAX) {
        add(proposals, (struct fault){FAULT_ADDED, .amount = (double)difference});
    }
    if (constant >> 32 == (uint32_t)constant) {
        constant = (uint32_t)constant;
    }
    if (constant != 0 && view->width >= 32) {
        add(proposals, (struct fault){FAULT_CONSTANT, .bits = constant});
    }
    propose_forced(view, proposals);
    propose_moves(view, proposals);
    if (view->width == 32) {
        propose_moved_bytes(view, proposals);
    }
}

/* Proposes the shortest decimal near `amount` that fits, or a power of two from `origin`. */
static void propose_amount(const struct sample *sample, enum fault_kind kind, double origin,
                           double amount, struct proposals *proposals)
{
    double change = amount - origin;
    if (!isnormal(change) || fabs(change) > 0x1p31 || fabs(change) < 0x1p-31) {
        return;
    }
    double power = copysign(exp2(round(log2(fabs(change)))), change);
    add_if_it_fits(proposals, sample, (struct fault){kind, .amount = origin + power});
    for (int place = 0; place < MOST_DIGITS; place++) {
        double scale = pow(10, place - floor(log10(fabs(change))));
        struct fault fault = {kind, .amount = origin + round(change * scale) / scale};
        if (fault_gain(&fault, sample) > 0) {
            add(proposals, fault);
            return;
        }
    }
}

static void propose_for_values(const struct sample *sample, const struct view *view,
                               struct proposals *proposals)
{
    double expected = view->is_float ? float_decode(view->expected, view->width)
                                     : (double)sign_extend(view->expected, view->width);
    double actual = view->is_float ? float_decode(view->actual, view->width)
                                   : (double)sign_extend(view->actual, view->width);
    double ratio = actual / expected;
    if (view->is_float) {
        propose_amount(sample, FAULT_ADDED, 0, actual - expected, proposals);
    }
    if (!isnormal(ratio) || ratio < 0) {
        return;
    }
    struct fault shift = {FAULT_SHIFTED, .amount = round(log2(ratio))};
    if (shift.amount != 0 && fault_gain(&shift, sample) > 0) {
        add(proposals, shift);
    } else if (view->is_float || ratio == trunc(ratio)) {
        propose_amount(sample, FAULT_SCALED, 1, ratio, proposals);
    }
}

void faults_propose(const struct sample *sample, struct proposals *proposals)
{
    propose_plain(sample, proposals);
    for (const struct view *view = sample->views; view < sample->views + sample->view_count;
         view++) {
        if (view->hidden_nan) {
            continue;
        }
        propose_for_bits(view, proposals);
        propose_for_values(sample, view, proposals);
        for (int high = 0; view->width == 64 && view->blur == 0 && high <= 1; high++) {
            struct view half = view_half(view, high);
            if (half.expected != half.actual) {
                propose_for_bits(&half, proposals);
            }
        }
    }
    add(proposals,
        (struct fault){FAULT_SAME_PAIR, sample->views->expected, sample->views->actual, 0});
}
