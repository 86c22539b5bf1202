#include "parse/stretch.h"

#include "base/chunk.h"

/* GATE_REACH bytes can be read after the line. */
static bool is_idle(const struct shapes *shapes, struct span raw, struct span test,
                    struct shape *shape)
{
    struct span text = span_trim(raw);
    if (text.length == 0) {
        return true;
    }
    gate_bits starts = gate_match_start(&shapes->gate, text, GATE_REACH);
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
        for (uint64_t bits = chunk_equal_to(block.data + chunk, '\n'); bits != 0;
             bits &= bits - 1) {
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
