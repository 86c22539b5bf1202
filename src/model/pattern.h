/* Patterns group mismatches that are wrong in the same way. Titles follow from general rules. */
#ifndef CTSDIFF_MODEL_PATTERN_H
#define CTSDIFF_MODEL_PATTERN_H

#include "model/run.h"

/* The one pattern of all lines that are shown only because nothing better was found. */
#define PATTERN_UNREAD "output that no rule reads"

/* Appends the title of the mismatch's pattern. */
enum pattern_class pattern_describe(const struct mismatch *mismatch, GString *title);

/* Fills the run's patterns and points every mismatch at its own. */
void patterns_derive(struct run *run);

/*
 * A new array with a title for each edit that made a wrong text: "CONST dropped", "VOLATILE
 * dropped". It is empty if nothing more can be said than that the text is wrong.
 */
GPtrArray *pattern_list_edits(const struct mismatch *mismatch);

/* Whether a title holds what stands for a number, a path, a type or a name. */
bool mask_is_in(struct span title);

/* Appends what a record says in the log's own words, without "ERROR:" and its place in the CTS. */
void mismatch_append_sentence(GString *out, const struct mismatch *mismatch);

/* The two halves of pattern_describe(). The first returns false if the values are not numbers. */
bool pattern_describe_numbers(const struct mismatch *mismatch, GString *title,
                              enum pattern_class *comparison);
void pattern_describe_texts(struct span expected, struct span actual, GString *title);

#endif
