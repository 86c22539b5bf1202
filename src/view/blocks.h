/* The helpers with which outline.c, fold.c and opened.c add blocks to an outline. */
#ifndef CTSDIFF_VIEW_BLOCKS_H
#define CTSDIFF_VIEW_BLOCKS_H

#include "view/outline.h"

struct outliner {
    const struct view *view;
    const struct outline_options *options;
    struct outline outline;
};

/* The block is valid until the next one is added. */
struct block *outliner_add_block(struct outliner *outliner, enum block_kind kind, const char *title,
                                 enum weight weight);

/* Whether the options allow the block another item. */
bool outliner_has_room(const struct outliner *outliner, const struct block *block);

/* Adds a section's tests: singly, suite by suite, or as a count for each suite. */
void outliner_add_section(struct outliner *outliner, const struct section *section);

/* Adds a few failing tests in full, the examples of causes first. */
void outliner_open_tests(struct outliner *outliner);

#endif
