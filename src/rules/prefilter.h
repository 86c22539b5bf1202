/* What must be true of a line for a template to match it. With this, most lines go untried. */
#ifndef CTSDIFF_RULES_PREFILTER_H
#define CTSDIFF_RULES_PREFILTER_H

#include "base/template.h"

void prefilter_openings(const struct template *template, struct openings *openings);

/* Marks the bytes that a matching line can end with. */
void prefilter_last_bytes(const struct template *template, bool bytes[256]);

/*
 * Texts in lower case, of which every match holds one that does not start inside a word; none if no
 * such text is long enough. `*opening` says whether every match starts with one.
 */
char **prefilter_keys(const struct template *template, size_t shortest, bool *opening);

#endif
