/* The gate in words: which rules were broken, and what was let through. */
#ifndef CTSDIFF_VIEW_GATE_H
#define CTSDIFF_VIEW_GATE_H

#include "view/view.h"

#define RULE_1_WORDS "rule 1, what passed must pass again"
#define RULE_2_WORDS "rule 2, nothing new may fail"

/* "1", "2" or "1 2": the rules that a test fails the gate by. Empty if it breaks none. */
const char *gate_broken_rules(const struct comparison *comparison);

/* How many tests fail the gate by any of these breaches. */
size_t gate_count_breaking(const struct diff *diff, uint32_t breaches);

/* "FAIL: 2 regressions", "PASS: no regressions", "NOT JUDGED: see the note". */
const char *gate_headline(const struct view *view);

/* Fills a diff's `gate_remarks`. */
void view_add_gate_remarks(struct view *view);

#endif
