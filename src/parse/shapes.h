/*
 * Classifies a line as one of those that the CTS's harness and its runners print, going by
 * data/rules/harness.txt. It keeps no state: the machines decide what a shape means where it
 * stands.
 */
#ifndef CTSDIFF_PARSE_SHAPES_H
#define CTSDIFF_PARSE_SHAPES_H

#include "parse/shape_form.h"
#include "parse/shape_gate.h"
#include "rules/rule_set.h"

struct shapes {
    struct shape_gate gate; /* a rule's bit is its index in one of the lists */
    ARRAY(struct shape_form) by_start;
    ARRAY(struct shape_form) by_end;
    struct rule_set set;
};

/* It is only read after this, so threads may share it. */
struct shapes *shapes_new(void);
void shapes_free(struct shapes *shapes);

/* Tries the rules that the gates let through. */
void shapes_match(const struct shapes *shapes, gate_bits starts, uint64_t ends, struct span text,
                  struct shape *shape);

/* Takes a trimmed line. */
static inline void shapes_classify(const struct shapes *shapes, struct span text,
                                   struct shape *shape)
{
    shape->kind = SHAPE_NONE;
    if (text.length == 0) {
        return;
    }
    gate_bits starts = gate_match_start(&shapes->gate, text, text.length);
    uint64_t ends = gate_match_end(&shapes->gate, text);
    if (!gate_is_shut(starts) || ends != 0) {
        shapes_match(shapes, starts, ends, text, shape);
    }
}

/* A quick check on a line that only `ends` let through: at most, it is a verdict not ending in
 * `test`. */
static inline bool shapes_judge_another(const struct shapes *shapes, uint64_t ends,
                                        struct span text, struct span test)
{
    const struct shape_form *form = &shapes->by_end.items[__builtin_ctzll(ends)];
    return (ends & (ends - 1)) == 0 && form->is_plain && form->meaning.kind == SHAPE_VERDICT &&
           test.length > 0 &&
           !span_ends_with(span_take(text, text.length - form->tail.length), test);
}

#endif
