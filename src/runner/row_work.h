/*
 * What a row's processes have given so far, and so what to run next. It follows from the journal
 * and the logs alone, so that a run that was killed goes on as it would have.
 */
#ifndef CTSDIFF_RUNNER_ROW_WORK_H
#define CTSDIFF_RUNNER_ROW_WORK_H

#include "runner/process_log.h"
#include "runner/progress_table.h"
#include "runner/retries.h"

struct row_work {
    const struct journal_row *row;
    struct retries retries;
    GQueue pending;       /* the tests not known to have run; a whole row has none */
    size_t range;         /* the first of the row's ranges that is not finished */
    unsigned next_case;   /* the cases before it have run */
    bool has_run;         /* one of its processes has ended without being cut off */
    GHashTable *suspects; /* a test or case to how often it was running when the run was killed */
    bool over;            /* another process would get no further */
    unsigned timeouts;    /* since a test last gave a verdict */
    char *remark;
    bool suite_failed;
    bool suite_skipped;
};

void row_work_init(struct row_work *work, const struct journal_row *row, unsigned retries,
                   struct earlier_row against);
void row_work_release(struct row_work *work);

/* Takes the results of the row's next process. */
void row_work_enter(struct row_work *work, const struct journal_process *process,
                    const struct process_log *log);

/* Why this interruption counts as the crash of what it cut off, or NULL if that runs again. */
const char *row_work_blame(const struct row_work *work, const GPtrArray *cut_off);

/* Both fill in an empty request: for what has not run yet, or for a retry; false if none is due. */
bool row_work_next(struct row_work *work, struct process_request *request);
bool row_work_next_retry(struct row_work *work, struct process_request *request);

/* Once nothing is due: a sentence on the cases that never ran, which the caller frees; or NULL. */
char *row_work_left_out(const struct row_work *work);

struct runner_row_result row_work_result(const struct row_work *work);
struct row_counts row_work_counts(const struct row_work *work);

#endif
