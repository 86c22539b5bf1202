/* Which results of two runs are of the same thing: equal keys, or else one of ten fallbacks. */
#ifndef CTSDIFF_DIFF_PAIRING_RULES_H
#define CTSDIFF_DIFF_PAIRING_RULES_H

#include "diff/result_key.h"

/* In the order in which they are tried. */
enum pairing_rule_id {
    PAIR_BY_KEY,
    PAIR_BY_DEVICE,
    PAIR_BY_FOLDER,
    PAIR_BY_PATH_WORDS,
    PAIR_BY_FILE_NAME,
    PAIR_BY_ONLY_ONE,
    PAIR_BY_UNNAMED_SUITE,
    PAIR_BY_NEIGHBOURS,
    PAIR_BY_ORDER,
    PAIR_BY_OTHER_DEVICE,
    PAIR_BY_ALL_ALIKE,
    PAIRING_RULES,
};

/* What a rule asks of the results of one test that agree in its parts. */
enum pairing_count {
    COUNT_ONE_LEFT, /* each run has one that has not paired yet */
    COUNT_ONLY_ONE, /* each run has only one at all, so the parts really tell it from the others */
    COUNT_AS_MANY,  /* both runs have as many, none has paired, and the old ones have one status */
};

/* A result that may pair. */
struct pairing_end {
    const struct result_key *key;
    enum status status;
    bool is_suite_test;
};

struct pairing_rule {
    const char *name;
    const char *meaning; /* for `diff --explain` */
    uint32_t parts;      /* that must be equal, besides the test's name */
    uint32_t tie_break;  /* a first pass asks for these parts too, to choose among several */
    enum pairing_count count;
    bool (*allows)(struct pairing_end before, struct pairing_end after);
};

extern const struct pairing_rule pairing_rules[PAIRING_RULES];

#endif
