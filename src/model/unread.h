/*
 * The lines of a failing test that no rule read. A test keeps one line of each shape in
 * `unread_lines`, and the sum of its shapes' hashes in `unread`, so order and repetition count for
 * nothing.
 */
#ifndef CTSDIFF_MODEL_UNREAD_H
#define CTSDIFF_MODEL_UNREAD_H

#include "model/test.h"

struct unread_line {
    struct span text; /* the first of its shape */
    uint64_t line;
    uint64_t count;
};

/*
 * A hash of the line's words, without its numbers, paths and punctuation; 0 if none is left.
 * Baselines store sums of these, so a change to it needs a new RULES_REVISION.
 */
uint32_t unread_shape(struct span text);

/* Adds a line to the text of `unread_lines`. */
void unread_append(GString *lines, const struct unread_line *line);

/* Takes the next line from such a text. */
bool unread_next(struct span *rest, struct unread_line *line);

/*
 * The line of `after` to show as new; false if there is none, as when lines only went away. Where
 * `before` has only its hash and more than one line differs, it is the last line.
 */
bool unread_find_new(const struct test *before, const struct test *after, struct unread_line *line);

#endif
