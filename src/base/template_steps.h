/* A template, compiled: the steps that template.c takes through a text. */
#ifndef CTSDIFF_BASE_TEMPLATE_STEPS_H
#define CTSDIFF_BASE_TEMPLATE_STEPS_H

#include "base/span.h"

enum template_step_kind {
    TEMPLATE_TEXT,
    TEMPLATE_SPACE,
    TEMPLATE_OPTION,     /* the steps of one option of a choice follow */
    TEMPLATE_OPTION_END, /* goes on behind the choice */
    TEMPLATE_ANY_TEXT,   /* at least `length` bytes */
    TEMPLATE_CONVERSION,
    TEMPLATE_TEXT_END,
    TEMPLATE_DONE,
};

/*
 * Of the next eight bytes, the bits in `mask` must be `bits`. A text step needs no more than that;
 * an option has those of its first step, and the other kinds have none.
 */
struct template_step {
    uint64_t bits;
    uint64_t mask;
    uint16_t skip; /* from an option to the next, or 0; from its end to what follows the choice */
    uint8_t kind;
    uint8_t length;
    uint8_t capture; /* TEMPLATE_MAX_CAPTURES if it fills none */
    char conversion;
};

/* No template has more steps than this. */
#define TEMPLATE_MOST_STEPS(form_length) (2 * (form_length) + 1)

/* Returns the number of steps. */
size_t template_write_steps(const char *form, struct template_step *steps);

#endif
