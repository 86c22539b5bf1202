/*
 * The lines from a doubtful start line or verdict on, kept until later ones show what it was. A
 * start line is borne out by its test's verdict. If instead the test that was running gets its own
 * verdict, all the lines in between were its messages.
 */
#ifndef CTSDIFF_PARSE_SALVAGE_LOOKAHEAD_H
#define CTSDIFF_PARSE_SALVAGE_LOOKAHEAD_H

#include "parse/harness/process.h"

struct lookahead {
    struct transcript copies;
    ARRAY(bool) borne_out; /* for each line */
    GHashTable *starts;    /* the names in start lines, to 1 + the index of the latest of each */
    size_t last_start;     /* 1 + an index, or 0; so is the next */
    size_t last_verdict;   /* a verdict, if only blank lines have followed it */
};

enum lookahead_state {
    LOOKAHEAD_WAITS,
    LOOKAHEAD_ALL_MESSAGES,
    LOOKAHEAD_DECIDED, /* go by `borne_out` */
};

void lookahead_init(struct lookahead *ahead);
void lookahead_release(struct lookahead *ahead);
void lookahead_clear(struct lookahead *ahead);

static inline bool lookahead_is_empty(const struct lookahead *ahead)
{
    return ahead->copies.lines.count == 0;
}

/* `process` has read none of the kept lines. */
enum lookahead_state lookahead_add(struct lookahead *ahead, const struct process *process,
                                   const struct line *line, const struct marker *marker);

#endif
