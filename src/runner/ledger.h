/*
 * What a row's processes have given so far, and so what to run next. It follows from the journal
 * and the logs alone, so that a run that was killed goes on as it would have.
 */
#ifndef CTSDIFF_RUNNER_LEDGER_H
#define CTSDIFF_RUNNER_LEDGER_H

#include "parse/journal/journal.h"
#include "runner/tally.h"

struct ledger {
    const struct runner_options *options;
    const struct journal_row *row;
    GHashTable *tests;    /* name to struct entry */
    GHashTable *suspects; /* test to how often it was running when the run was killed */
    bool ran_whole;
    bool over;         /* another process would get no further */
    unsigned timeouts; /* since a test last gave a verdict */
    char *remark;
    bool suite_failed;
    bool suite_skipped;
};

void ledger_init(struct ledger *ledger, const struct runner_options *options,
                 const struct journal_row *row);
void ledger_release(struct ledger *ledger);

/* Takes the results of the row's next process, and the names of the tests that were cut off. */
void ledger_enter(struct ledger *ledger, enum journal_end end, const struct run *results,
                  const GPtrArray *cut_off);

/* Why this interruption counts as their crash, or NULL if they get another chance. */
const char *ledger_blame(const struct ledger *ledger, const GPtrArray *cut_off);

/* The tests for the next process, which borrows the names; NULL if the row is done. */
GPtrArray *ledger_next(const struct ledger *ledger, bool *is_retry);

struct runner_row_result ledger_result(const struct ledger *ledger);
struct tally_counts ledger_counts(const struct ledger *ledger);

#endif
