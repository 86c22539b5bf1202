/* The gate in words: which rules were broken, and what was let through. */
#ifndef CTSDIFF_VIEW_GATE_H
#define CTSDIFF_VIEW_GATE_H

#include "view/view.h"

/* "1", "2" or "1 2": the rules that a test fails the gate by. Empty if it breaks none. */
const char *gate_broken_rules(const struct comparison *comparison);

/* "breaks rule 1", "breaks rules 1 and 2", or nothing. */
void gate_append_broken_rules(GString *out, const struct comparison *comparison);

/* "FAIL: 2 regressions", "PASS: no regressions", "NOT JUDGED: see the note". */
void gate_append_headline(GString *out, const struct diff *diff);

/* Fills a diff's `gate_remarks`. */
void view_add_gate_remarks(struct view *view);

#endif
