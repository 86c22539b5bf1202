/* Whether a line that looks like a start line or a verdict is one, though it is out of place. */
#ifndef CTSDIFF_PARSE_SALVAGE_BELIEF_H
#define CTSDIFF_PARSE_SALVAGE_BELIEF_H

#include "parse/harness/process.h"

enum belief {
    BELIEF_NO,      /* it is a message, or a verdict that needs no repair */
    BELIEF_PERHAPS, /* later lines decide; see lookahead.h */
    BELIEF_YES,
};

struct claim {
    enum belief belief;
    struct span name; /* of the test; it ends the marker's PART_TEST */
};

/* Where the latest lines of two kinds stood; 0 if there was none. */
struct landmarks {
    uint64_t elision;
    uint64_t verdict; /* outside a process */
};

/* Whether lines were left out since the awaited test began. */
static inline bool awaited_is_elided(const struct process *process,
                                     const struct landmarks *landmarks)
{
    const struct open_test *awaited = open_tests_awaited(&process->tests);
    return awaited && landmarks->elision > awaited->test->line;
}

struct claim believe_start(const struct process *process, const struct landmarks *landmarks,
                           const struct line *line, struct span before_dots);

/* For a verdict whose test has had no start line. */
struct claim believe_verdict(const struct process *process, const struct landmarks *landmarks,
                             const struct line *line, const struct marker *verdict);

#endif
