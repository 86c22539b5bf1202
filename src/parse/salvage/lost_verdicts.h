/*
 * Tests whose verdict is beyond repair, though the harness went on after them. Each counts as a
 * failure, unless the summary accounts for every failure without them.
 */
#ifndef CTSDIFF_PARSE_SALVAGE_LOST_VERDICTS_H
#define CTSDIFF_PARSE_SALVAGE_LOST_VERDICTS_H

#include "parse/harness/process.h"

struct lost_verdict {
    struct test *test;
    bool may_be_none; /* a paste cut it short, or its start line may have been some other line */
};

struct lost_verdicts {
    struct lost_verdict *items; /* of one process, in order */
    size_t count;
    size_t capacity;
    size_t process_number;
};

void lost_verdicts_add(struct lost_verdicts *lost, const struct process *process,
                       struct lost_verdict verdict);

/*
 * Takes a summary's counts once the tests are closed, and empties the list. If the summary counts
 * the tests as passes, they passed. If it does not count them at all, those that may be none are
 * dropped with a warning.
 */
void lost_verdicts_settle(struct lost_verdicts *lost, struct process *process,
                          struct test_counts said);

#endif
