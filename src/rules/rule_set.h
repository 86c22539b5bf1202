/*
 * Rules as their files give them, in named groups. docs/rules.md has the syntax. What a group means
 * is up to the code that asks for it. Once loaded, a set is only read, so threads may share it.
 */
#ifndef CTSDIFF_RULES_RULE_SET_H
#define CTSDIFF_RULES_RULE_SET_H

#include "rules/rule.h"

/* The groups that a user's file may have. Its rules start in the first. */
#define RULES_USER_MESSAGE "message"
#define RULES_USER_NOISE "noise"
#define RULES_USER_KERNEL_FAULT "kernel-fault"

struct rule_group {
    char *name;
    ARRAY(struct rule *) rules; /* in the order of their files */
    struct openings openings;   /* of all of them */
};

struct rule_set {
    ARRAY(struct rule_group) groups; /* in order of first mention */
};

enum rule_origin {
    RULES_BUILT_IN, /* a rule's id is its "#:since"; the tests check the samples */
    RULES_OF_USER,  /* a rule's id is a hash; samples are checked here */
};

/* All zeros is an empty set. `name` is for messages, which read "name:line: reason". */
bool rule_set_add(struct rule_set *set, const char *name, struct span text, enum rule_origin origin,
                  GError **error);

/* Adds a user's file, in any encoding that a byte-order mark names. */
bool rule_set_add_file(struct rule_set *set, const char *path, GError **error);

/* Adds a file of data/rules/. A fault in it ends the process, as the tests would have found it. */
void rule_set_add_built_in(struct rule_set *set, const char *name, const char *text);

void rule_set_release(struct rule_set *set);

/* What a run's `rules` is if these user rules read it. `set` may be NULL. The caller frees it. */
char *rule_set_describe(const struct rule_set *set);

/*
 * NULL if the set has no such group. "ARG_FIELD" finds "arg-field", so that an enum's own words can
 * name the groups. The group is valid until the next file is added.
 */
const struct rule_group *rule_set_group(const struct rule_set *set, const char *name);

/* The group's first rule that matches the trimmed line. */
bool rule_group_match(const struct rule_group *group, struct span line, struct hit *hit);

/* The group's first rule that matches at one offset of the line. */
bool rule_group_match_at(const struct rule_group *group, struct span line, size_t offset,
                         struct hit *hit);

#endif
