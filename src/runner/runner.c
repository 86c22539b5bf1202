#include "runner/runner.h"

#include "runner/head.h"
#include "runner/ledger.h"
#include "runner/watch.h"

struct row_job {
    size_t row;
    GError *error;
};

/* The run was killed while the row's last process was running. */
static bool end_interrupted(struct session *session, size_t row, const struct ledger *ledger,
                            GError **error)
{
    g_autoptr(GPtrArray) cut_off = g_ptr_array_new();
    g_autoptr(owned_run) results =
        watch_read_log(session, row, ARRAY_LAST(ledger->row->processes), cut_off, error);
    if (!results) {
        return false;
    }
    const char *blame = ledger_blame(ledger, cut_off);
    json_t *record = logbook_end_event(row, blame ? END_INTERRUPTED_AGAIN : END_INTERRUPTED, blame);
    return logbook_commit(&session->logbook, record, error);
}

static bool enter_process(struct session *session, size_t row, struct ledger *ledger,
                          const struct journal_process *process, GError **error)
{
    if (process->end == END_UNRECORDED && !end_interrupted(session, row, ledger, error)) {
        return false;
    }
    g_autoptr(GPtrArray) cut_off = g_ptr_array_new();
    g_autoptr(owned_run) results = watch_read_log(session, row, process, cut_off, error);
    if (!results) {
        return false;
    }
    ledger_enter(ledger, process->end, results, cut_off);
    tally_set_counts(&session->tally, row, ledger_counts(ledger));
    return true;
}

static bool finish_row(struct session *session, size_t row, struct ledger *ledger, GError **error)
{
    g_autoptr(GTimer) timer = g_timer_new();
    bool is_retry = false;
    for (;;) {
        g_autoptr(GPtrArray) tests = ledger_next(ledger, &is_retry);
        if (!tests) {
            break;
        }
        if (session_is_stopping(session) || !watch_process(session, row, tests, is_retry, error) ||
            !enter_process(session, row, ledger, ARRAY_LAST(ledger->row->processes), error)) {
            return false;
        }
    }
    if (!logbook_commit(&session->logbook, logbook_event("done", row), error)) {
        return false;
    }
    struct runner_row_result result = ledger_result(ledger);
    const struct plan_row *planned = &session->plan.rows.items[row];
    if (!*result.remark && planned->whole && inventory_can_be_asked(planned->suite)) {
        result.remark = "ran whole, since it would not list its tests";
    }
    result.seconds = g_timer_elapsed(timer, NULL);
    tally_row_done(&session->tally, &result);
    return true;
}

static void run_row(void *data, void *state)
{
    struct row_job *job = data;
    struct session *session = state;
    const struct journal_row *row = &session->logbook.journal->rows.items[job->row];
    struct ledger ledger;
    ledger_init(&ledger, session->options, row);
    bool going = !session_is_stopping(session);
    for (size_t index = 0; going && index < row->processes.count; index++) {
        going =
            enter_process(session, job->row, &ledger, &row->processes.items[index], &job->error);
    }
    if (going && !row->done) {
        (void)finish_row(session, job->row, &ledger, &job->error);
    }
    if (job->error) {
        session->failed = true;
    }
    ledger_release(&ledger);
}

static bool run_rows(struct session *session, GError **error)
{
    const struct journal *journal = session->logbook.journal;
    gint threads = (gint)MIN(session->options->jobs, journal->rows.count);
    g_autoptr(GError) problem = NULL;
    GThreadPool *pool = g_thread_pool_new(run_row, session, threads, TRUE, &problem);
    struct row_job *jobs = g_new0(struct row_job, journal->rows.count);
    for (size_t row = 0; !problem && row < journal->rows.count; row++) {
        jobs[row].row = row;
        if (journal_row_is_planned(&journal->rows.items[row])) {
            g_thread_pool_push(pool, &jobs[row], NULL);
        }
    }
    if (pool) {
        g_thread_pool_free(pool, FALSE, TRUE);
    }
    for (size_t row = 0; row < journal->rows.count; row++) {
        if (!problem) {
            problem = g_steal_pointer(&jobs[row].error);
        }
        g_clear_error(&jobs[row].error);
    }
    g_free(jobs);
    if (problem) {
        return FAIL(error, ERROR_SYSTEM, "%s", problem->message);
    }
    return session->tally.rows_done == session->tally.rows_planned;
}

static void count_rows(struct session *session)
{
    const struct journal *journal = session->logbook.journal;
    for (size_t index = 0; index < journal->rows.count; index++) {
        const struct journal_row *row = &journal->rows.items[index];
        session->tally.rows_planned += journal_row_is_planned(row);
        session->tally.rows_done += row->done;
        tally_set_counts(&session->tally, index,
                         (struct tally_counts){.tests = row->tests->len + row->whole});
    }
}

static bool resume(struct session *session, const json_t *head, GError **error)
{
    const struct runner_options *options = session->options;
    const struct tally *tally = &session->tally;
    /* A board that is still down after a reboot is no reason to throw the run away. */
    const char *silent = head_silent_suite(session->logbook.journal->head, head);
    if (silent) {
        return FAIL(error, ERROR_SYSTEM,
                    "%s: the %s suite does not list its tests as it did; once it can start, with "
                    "the same launcher, the same command goes on",
                    options->logs, silent);
    }
    g_autofree char *difference = head_difference(session->logbook.journal->head, head);
    if (difference) {
        return FAIL(error, ERROR_USAGE, "%s: it holds a run made with %s; give --logs a new folder",
                    options->logs, difference);
    }
    count_rows(session);
    bool finished = tally->rows_done == tally->rows_planned;
    g_autofree char *note =
        finished ? g_strdup_printf("%s: this run is finished, so no test runs again; to test "
                                   "another build, give --logs a new folder",
                                   options->logs)
                 : g_strdup_printf("%s: going on, with %zu of %zu rows done", options->logs,
                                   tally->rows_done, tally->rows_planned);
    options->observer.note(options->observer.state, note);
    if (finished) {
        return true;
    }
    json_t *record = json_object();
    codec_put(record, "event", logbook_text("resume"));
    return logbook_commit(&session->logbook, record, error);
}

static bool begin(struct session *session, GError **error)
{
    g_autoptr(json_t) head = head_make(session);
    if (session->logbook.journal->head) {
        return resume(session, head, error);
    }
    if (!logbook_commit(&session->logbook, g_steal_pointer(&head), error)) {
        return false;
    }
    count_rows(session);
    return true;
}

/* They would count as attempts, and an old pass beside a new failure reads as a flake. */
static bool check_no_results(const struct runner_options *options, GError **error)
{
    g_autofree char *journal = g_build_filename(options->logs, JOURNAL_NAME, NULL);
    if (!g_file_test(options->logs, G_FILE_TEST_IS_DIR) ||
        g_file_test(journal, G_FILE_TEST_EXISTS)) {
        return true;
    }
    struct parse_options unnoted = *options->parse;
    unnoted.inputs = NULL;
    struct parser parser;
    parser_init(&parser, &unnoted);
    g_autoptr(owned_run) found = run_new();
    (void)parser_read_path(&parser, options->logs, found, NULL); /* none is what is hoped for */
    parser_release(&parser);
    ARRAY_EACH(const struct execution, execution, found->executions) {
        if (!execution->stored && !atom_is(execution->suite, SUITE_TOOLCHAIN)) {
            return FAIL(error, ERROR_USAGE,
                        "%s: it holds results, in %s, but no run to go on with; give --logs a new "
                        "folder",
                        options->logs, execution->file->text);
        }
    }
    return true;
}

static bool run_list(struct session *session, bool *is_empty, GError **error)
{
    const struct runner_options *options = session->options;
    size_t rows = session->plan.list.rows.count;
    tally_init(&session->tally, &options->observer, rows);
    bool finished = guard_start(&session->guard, rows, error) &&
                    logbook_open(&session->logbook, options->logs, error) &&
                    plan_make(session, error) && begin(session, error) && run_rows(session, error);
    *is_empty = session->tally.rows_planned == 0;
    guard_stop(&session->guard);
    logbook_close(&session->logbook);
    tally_release(&session->tally);
    return finished;
}

bool runner_run(const struct runner_options *options, bool *is_empty, GError **error)
{
    struct session session = {.options = options};
    parser_init(&session.parser, options->parse);
    parser_prepare(&session.parser);
    session.plan.device_type = list_requested_device_type(error);
    bool finished = session.plan.device_type &&
                    list_read(&session.plan.list, options->list, error) &&
                    launcher_init(&session.launcher, options->launcher, error) &&
                    check_no_results(options, error) && run_list(&session, is_empty, error);
    launcher_release(&session.launcher);
    plan_release(&session.plan);
    parser_release(&session.parser);
    return finished;
}
