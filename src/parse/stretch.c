#include "parse/stretch.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    CHUNK = 64
};

/* A bit for each line break in a chunk. This is twice as fast as memchr() for each short line. */
static uint64_t line_breaks(const char *chunk)
{
    uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (size_t at = 0; at < CHUNK; at += sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const void *)(chunk + at));
        bits |= (uint64_t)(unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')))
                << at;
    }
#else
    for (size_t at = 0; at < CHUNK; at++) {
        bits |= (uint64_t)(chunk[at] == '\n') << at;
    }
#endif
    return bits;
}

/* GATE_REACH bytes can be read after the line. */
static bool is_idle(const struct shapes *shapes, struct span raw, struct span test,
                    struct shape *shape)
{
    struct span text = span_trim(raw);
    if (text.length == 0) {
        return true;
    }
    gate_bits starts = gate_match_start(&shapes->gate, text.data, GATE_REACH);
    uint64_t ends = gate_match_end(&shapes->gate, text);
    if (gate_is_shut(starts) && (ends == 0 || shapes_judge_another(shapes, ends, text, test))) {
        return true;
    }
    shapes_match(shapes, starts, ends, text, shape);
    if (shape->kind == SHAPE_START && memchr(text.data, ' ', text.length)) { /* "Testing int4..." */
        shape->kind = SHAPE_NONE;
    }
    return shape->kind == SHAPE_NONE;
}

void stretch_find(struct stretch *stretch, const struct shapes *shapes,
                  const struct prefixes *prefixes, struct span block, struct span test)
{
    size_t start = 0;
    size_t lines = 0;
    bool goes_on = true;
    stretch->next_shape.kind = SHAPE_NONE;
    for (size_t chunk = 0; goes_on && chunk + CHUNK + GATE_REACH <= block.length; chunk += CHUNK) {
        for (uint64_t bits = line_breaks(block.data + chunk); bits != 0; bits &= bits - 1) {
            size_t end = chunk + (size_t)__builtin_ctzll(bits);
            struct span raw = {block.data + start, end - start};
            if (!prefixes_leave_alone(prefixes, raw) ||
                !is_idle(shapes, raw, test, &stretch->next_shape)) {
                stretch->next = raw;
                goes_on = false;
                break;
            }
            start = end + 1;
            lines++;
        }
    }
    stretch->length = start;
    stretch->lines = lines;
}
