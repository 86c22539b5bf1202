/* Chooses what is shown where room is short. */
#ifndef CTSDIFF_VIEW_FIT_H
#define CTSDIFF_VIEW_FIT_H

#include "view/outline.h"

/* The room that a format has, and what it spends, in a unit of its own. */
struct budget {
    size_t room;
    size_t heading;  /* for each block */
    size_t left_out; /* for a block that shows only some of its items */
    size_t (*item)(void *state, const struct block *block, size_t index, bool with_details);
    void *state;
};

/* Tests are folded by suite as far as it takes to count every one that is urgent. */
struct outline outline_for_screen(const struct view *view, size_t width,
                                  const struct budget *budget);

/* Tests are not folded. Names go before details, and what fails the gate before the rest. */
struct outline outline_for_comment(const struct view *view, const struct budget *budget);

/* Either of them with unlimited room. */
struct outline outline_whole(const struct view *view, bool for_screen);

#endif
