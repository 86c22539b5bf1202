#include "runner/rows.h"

#include "runner/row_work.h"
#include "runner/shards.h"
#include "runner/watch.h"

struct row_job {
    struct session *session;
    size_t index;
    const struct journal_row *row;
    double seconds; /* that it is expected to take, from start to end */
    double rank;    /* the lowest starts first */
    struct row_work work;
    enum library_search libraries;
    GError *error;
};

/* The run was killed, or lost its board, while the row's last process was running. */
static bool end_interrupted(struct row_job *job)
{
    struct session *session = job->session;
    json_t *record = NULL;
    if (session->launcher.remote && !session->board_rebooted) {
        record = record_end_event(job->index, END_LINK_LOST, NULL);
    } else {
        struct process_log log;
        if (process_log_read(&log, session, job->index, ARRAY_LAST(job->row->processes),
                             &job->error)) {
            const char *blame = row_work_blame(&job->work, log.cut_off);
            record = record_end_event(job->index, blame ? END_INTERRUPTED_AGAIN : END_INTERRUPTED,
                                      blame);
        }
        process_log_release(&log);
    }
    return record && run_folder_commit(&session->folder, record, &job->error);
}

static bool enter_process(struct row_job *job, const struct journal_process *process)
{
    if (process->end == END_UNRECORDED && !end_interrupted(job)) {
        return false;
    }
    struct process_log log;
    bool is_read = process_log_read(&log, job->session, job->index, process, &job->error);
    if (is_read) {
        row_work_enter(&job->work, process, &log);
        progress_table_set_counts(&job->session->progress, job->index, row_work_counts(&job->work));
    }
    process_log_release(&log);
    return is_read;
}

static void stop_if_red(struct row_job *job, const char *test)
{
    struct session *session = job->session;
    if (job->row->processes.count > 0 &&
        fail_fast_ask(session, job->row, test, true) == FAIL_FAST_RED) {
        session->failed_fast = true;
    }
}

/* With --fail-fast the retries come first, since the gate can only judge a test after them. */
static bool choose_process(struct row_job *job, struct process_request *request)
{
    if (job->session->options->fail_fast.fails && row_work_next_retry(&job->work, request)) {
        const char *retried = ARRAY_LAST(job->row->processes)->retries;
        if (retried && !retries_is_due(&job->work.retries, retried)) {
            stop_if_red(job, retried);
        }
        return true;
    }
    if (row_work_next(&job->work, request)) {
        stop_if_red(job, NULL);
        return true;
    }
    return row_work_next_retry(&job->work, request);
}

static bool run_processes(struct row_job *job)
{
    for (;;) {
        g_autoptr(GPtrArray) tests = g_ptr_array_new();
        struct process_request request = {.tests = tests};
        if (!choose_process(job, &request)) {
            return true;
        }
        if (session_is_stopping(job->session) ||
            !watch_process(job->session, job->index, &request, &job->libraries, &job->error) ||
            !enter_process(job, ARRAY_LAST(job->row->processes))) {
            return false;
        }
    }
}

static bool commit_done(struct row_job *job)
{
    g_autofree char *left_out = row_work_left_out(&job->work);
    json_t *record = record_event("done", job->index);
    if (left_out) {
        codec_put_text(record, "cause", left_out);
    }
    return run_folder_commit(&job->session->folder, record, &job->error);
}

static void set_time_left(const struct row_job *job, bool is_running)
{
    double seconds = job->session->timings.has_times && !job->row->done ? job->seconds : 0;
    ARRAY_EACH(const struct journal_process, process, job->row->processes) {
        const char *test = NULL;
        json_t *spent = NULL;
        json_object_foreach(process->seconds, test, spent) {
            seconds -= json_real_value(spent);
        }
    }
    progress_table_set_time_left(&job->session->progress, job->index, seconds, is_running);
}

static bool finish_row(struct row_job *job)
{
    struct session *session = job->session;
    g_autoptr(GTimer) timer = g_timer_new();
    set_time_left(job, true);
    if (!run_processes(job) || !libraries_check(session, job->index, &job->error) ||
        !commit_done(job)) {
        return false;
    }
    set_time_left(job, false);
    struct runner_row_result result = row_work_result(&job->work);
    if (!*result.remark && job->row->whole &&
        session->plan.rows.items[job->index].usage.listing.length > 0) {
        result.remark = "ran whole, since it would not list its tests";
    }
    result.seconds = g_timer_elapsed(timer, NULL);
    progress_table_row_done(&session->progress, &result);
    return true;
}

static void run_row(void *data, void *state G_GNUC_UNUSED)
{
    struct row_job *job = data;
    struct session *session = job->session;
    const struct journal_row *row = job->row;
    row_work_init(&job->work, row, session->options->retries,
                  earlier_run_row(&session->against, row->suite, row->args));
    bool going = !session_is_stopping(session);
    for (size_t index = 0; going && index < row->processes.count; index++) {
        going = enter_process(job, &row->processes.items[index]);
    }
    if (going && (row->done || finish_row(job))) {
        stop_if_red(job, NULL);
    }
    if (job->error) {
        session->failed = true;
    }
    row_work_release(&job->work);
}

static int by_rank(const void *left, const void *right)
{
    const struct row_job *a = left;
    const struct row_job *b = right;
    int order = ORDER(a->rank, b->rank);
    return order != 0 ? order : ORDER(a->index, b->index);
}

/*
 * With --fail-fast, short rows go first, since they give an answer soonest. With --jobs, long rows
 * do, since one that starts last would leave the other jobs idle. Otherwise the list's order holds.
 */
static double rank_of(const struct runner_options *options, double seconds)
{
    if (options->fail_fast.fails) {
        return seconds;
    }
    return options->jobs > 1 ? -seconds : 0;
}

bool rows_run(struct session *session, GError **error)
{
    const struct runner_options *options = session->options;
    const struct journal *journal = session->folder.journal;
    ARRAY(struct row_job) jobs = {0};
    for (size_t index = 0; index < journal->rows.count; index++) {
        const struct journal_row *row = &journal->rows.items[index];
        if (journal_row_is_planned(row)) {
            struct row_job job = {.session = session,
                                  .index = index,
                                  .row = row,
                                  .seconds = shards_row_seconds(session, row),
                                  .libraries =
                                      options->as_given ? LIBRARIES_NOTED : LIBRARIES_UNSOUGHT};
            job.rank = rank_of(options, job.seconds);
            set_time_left(ARRAY_PUSH(jobs, job), false);
        }
    }
    ARRAY_SORT(jobs, by_rank);
    g_autoptr(GError) problem = NULL;
    GThreadPool *pool =
        g_thread_pool_new(run_row, NULL, (gint)CLAMP(jobs.count, 1, options->jobs), TRUE, &problem);
    for (size_t index = 0; !problem && index < jobs.count; index++) {
        g_thread_pool_push(pool, &jobs.items[index], NULL);
    }
    if (pool) {
        g_thread_pool_free(pool, FALSE, TRUE);
    }
    ARRAY_EACH(struct row_job, job, jobs) {
        if (!problem) {
            problem = g_steal_pointer(&job->error);
        }
        g_clear_error(&job->error);
    }
    ARRAY_RELEASE(jobs);
    return !problem || FAIL(error, ERROR_SYSTEM, "%s", problem->message);
}
