/* A view as blocks of worded items, for the formats that cannot show everything. */
#ifndef CTSDIFF_VIEW_OUTLINE_H
#define CTSDIFF_VIEW_OUTLINE_H

#include "view/item.h"

enum block_kind {
    BLOCK_CAUSES,
    BLOCK_UNEXPLAINED, /* one item, whose details are messages and whose note is a command */
    BLOCK_ITEMS,
    BLOCK_COMMANDS, /* each name is a line to copy, whole or not at all */
    BLOCK_ROWS,     /* likewise, for expectations.csv */
    BLOCK_LOG,      /* each name is a line to show as it is */
    BLOCK_WARNINGS, /* each name is one */
};

struct block {
    enum block_kind kind;
    const char *title; /* with its count */
    const char *lead;  /* a line that the items need before them; may be empty */
    const char *ruler; /* to stand above the items' states, or NULL */
    enum tone tone;
    enum weight weight;
    bool is_asked_for; /* so a screen shows it whole, beside what fits */
    size_t count;      /* its items may stand for fewer */
    ARRAY(struct item) items;
    size_t shown;    /* so many items have room; until the outline is fitted, all do */
    size_t detailed; /* and so many have room for their details too */
};

struct outline_options {
    struct brevity brevity;
    size_t most_items;  /* per block */
    size_t most_causes; /* in their own block */
    size_t most_lines;  /* of a block of tests, which is folded by suite to come near that */
    size_t longest_command;
    bool whole; /* nothing is left out, not even the blocks of WEIGHT_REST */
    /* A matrix row's state is marks under a ruler, no example comes twice, and the warnings are
     * left to stderr. */
    bool for_screen;
};

struct outline {
    ARRAY(struct block) blocks; /* none is empty */
    bool shortened;             /* something is left out */
};

struct outline outline_make(const struct view *view, const struct outline_options *options);
void outline_release(struct outline *outline);

/* How many of the things that a block counts are not shown. */
size_t block_left_out(const struct block *block);

#endif
