/* The builders that view_new() calls, one for each subject, and the helpers that they share. */
#ifndef CTSDIFF_VIEW_BUILD_H
#define CTSDIFF_VIEW_BUILD_H

#include "view/view.h"

void view_build_run(struct view *view);
void view_build_diff(struct view *view);
void view_build_history(struct view *view);
void view_build_matrix(struct view *view);

/* Gives the entries, which must be complete, their causes and known issues. */
void view_add_causes(struct view *view);

/* A side with its root and no facts. */
struct side side_make(struct view *view, const char *title, const struct run *run);

/* An empty value adds nothing. */
void side_add_fact(struct side *side, const char *label, const char *value);

/* Adds the run's versions to the side's facts, and the side to the view. */
void view_add_side(struct view *view, struct side side);

/* The same for a whole run, with its devices. */
void view_add_run(struct view *view, const char *title, const struct run *run);

/* Takes strings; the array may be NULL. */
void view_add_warnings(struct view *view, const GPtrArray *warnings);

/*
 * Sorts the entries into copies of the `count` sections, and keeps those that are not empty.
 * `choose` gives an index among them.
 */
void view_add_sections(struct view *view, const struct section *sections, size_t count,
                       size_t (*choose)(const struct entry *entry));

#endif
