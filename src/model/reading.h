/*
 * Which rules read a run, so that a comparison can tell a new fault from a line that is newly read.
 *
 * A rule's id is, for a built-in rule, the revision of the built-in set since which it reads its
 * line as it does; for a user's rule, a hash of its template. A run's `rules` is a text: the
 * revision of the built-in set, then the ids of the user's rules in hex, as in "2 8f3a01c2".
 */
#ifndef CTSDIFF_MODEL_READING_H
#define CTSDIFF_MODEL_READING_H

#include "model/atom.h"

enum {
    RULES_FIRST_REVISION = 1,
    RULES_REVISION = 3, /* raise it in a release whose rules read more, or otherwise */
};

/* The first revision as a text. A stored run that names no rules was read by it. */
#define RULES_FIRST "1"

uint32_t reading_user_rule(struct span template);

/* This ctsdiff's rules with these of the user's, in any order. The caller frees it. */
char *reading_describe(const uint32_t *user_rules, size_t count);

/* Whether the set that `rules` describes had the rule. */
bool reading_knows(const struct atom *rules, uint32_t rule);

#endif
