/* What a fault does to a value. */
#include "causes/fault.h"

#include <math.h>

static uint64_t reverse_units(uint64_t bits, unsigned width, unsigned unit, unsigned group)
{
    uint64_t reversed = 0;
    for (unsigned at = 0; at < width; at += unit) {
        reversed |= (bits >> at & low_bits(unit)) << (at ^ (group - unit));
    }
    return reversed;
}

static uint64_t reverse_bits(uint64_t bits)
{
    for (unsigned unit = 1; unit < 8; unit *= 2) {
        uint64_t lower = UINT64_MAX / ((UINT64_C(1) << unit) + 1); /* 0x55..., 0x33..., 0x0f... */
        bits = (bits & lower) << unit | (bits >> unit & lower);
    }
    return GUINT64_SWAP_LE_BE(bits);
}

static uint64_t move_bytes(uint64_t bits, uint64_t sources)
{
    uint64_t moved = 0;
    for (unsigned at = 0; at < 32; at += 8) {
        moved |= (bits >> (sources >> at & 3) * 8 & UINT8_MAX) << at;
    }
    return moved;
}

static uint64_t on_value(const struct view *view, uint64_t bits, double factor, double term)
{
    if (view->is_float) {
        return float_encode(float_decode(bits, view->width) * factor + term, view->width);
    }
    double value = (double)sign_extend(bits, view->width) * factor + term;
    if (factor == trunc(factor) && term == trunc(term)) {
        return bits * (uint64_t)(int64_t)factor + (uint64_t)(int64_t)term;
    }
    return term == 0 && fabs(value) < 0x1p62 ? (uint64_t)(int64_t)value : bits;
}

uint64_t fault_apply(const struct fault *fault, const struct view *view, uint64_t bits,
                     bool by_value)
{
    unsigned width = view->width;
    uint64_t top = UINT64_C(1) << (width - 1);
    unsigned count = fabs(fault->amount) < 64 ? (unsigned)fabs(fault->amount) : 64;
    switch (fault->kind) {
    case FAULT_NEGATED:
        return view->is_float && by_value ? bits ^ top : 0 - bits;
    case FAULT_TOP_BIT:
        return bits ^ top;
    case FAULT_INVERTED:
        return ~bits;
    case FAULT_BYTES_REVERSED:
        return count <= width ? reverse_units(bits, width, 8, count ? count : width) : bits;
    case FAULT_HALVES_SWAPPED:
        return reverse_units(bits, width, width / 2, width);
    case FAULT_BITS_REVERSED:
        return reverse_bits(bits) >> (64 - width);
    case FAULT_SIGN_EXTENDED:
        return (uint64_t)sign_extend(bits, count);
    case FAULT_FLIPPED:
        return fault->mask <= low_bits(width) ? bits ^ fault->mask : bits;
    case FAULT_FORCED:
        return (bits & ~fault->mask) | fault->bits;
    case FAULT_CONSTANT:
        return fault->bits <= UINT32_MAX && !by_value ? fault->bits << 32 | fault->bits
                                                      : fault->bits;
    case FAULT_SHIFTED:
        if (view->is_float && by_value) {
            return on_value(view, bits, exp2(fault->amount), 0);
        }
        if (count >= width || fault->amount > 0) {
            return count < width ? bits << count : bits;
        }
        return by_value ? (uint64_t)sign_extend(bits >> count, width - count) : bits >> count;
    case FAULT_ROTATED:
        return count < width ? bits << count | bits >> (width - count) : bits;
    case FAULT_BYTES_MOVED:
        return move_bytes(bits, fault->mask);
    case FAULT_ADDED:
        if (by_value || fault->amount != trunc(fault->amount)) {
            return on_value(view, bits, 1, fault->amount);
        }
        return bits + (uint64_t)(int64_t)fault->amount;
    case FAULT_SCALED:
        return on_value(view, bits, fault->amount, 0);
    default:
        return bits == fault->mask ? fault->bits : bits;
    }
}
