#include "runner/runner.h"

#include "runner/exclusions.h"
#include "runner/head.h"
#include "runner/rows.h"

static void count_rows(struct session *session)
{
    const struct journal *journal = session->folder.journal;
    for (size_t index = 0; index < journal->rows.count; index++) {
        const struct journal_row *row = &journal->rows.items[index];
        session->progress.rows_planned += journal_row_is_planned(row);
        session->progress.rows_done += row->done;
        progress_table_set_counts(&session->progress, index,
                                  (struct row_counts){.tests = row->tests->len + row->whole});
    }
}

static bool is_finished(const struct journal *journal)
{
    ARRAY_EACH(const struct journal_row, row, journal->rows) {
        if (journal_row_is_planned(row) && !row->done) {
            return false;
        }
    }
    return journal->head != NULL;
}

static bool resume(struct session *session, json_t *head, GError **error)
{
    if (!head_check_same_run(session, head, error) || !libraries_check(session, 0, error)) {
        return false;
    }
    session->inherited_libraries = json_copy(session->folder.journal->libraries);
    const char *boot = session->folder.journal->boot;
    session->board_rebooted = boot && session->boot && strcmp(boot, session->boot) != 0;
    count_rows(session);
    progress_table_note(&session->progress, "%s: going on, with %zu of %zu rows done",
                        session->options->logs, session->progress.rows_done,
                        session->progress.rows_planned);
    json_t *record = record_run_event("resume");
    codec_put_text(record, "boot", session->boot);
    return run_folder_commit(&session->folder, record, error);
}

static bool begin(struct session *session, GError **error)
{
    g_autoptr(json_t) head = head_make(session);
    if (session->folder.journal->head) {
        return resume(session, head, error);
    }
    if (!run_folder_commit(&session->folder, g_steal_pointer(&head), error)) {
        return false;
    }
    count_rows(session);
    return true;
}

static bool reach_board(struct session *session, GError **error)
{
    if (!session->launcher.remote) {
        return true;
    }
    g_autofree char *boot = session_ask(session, 0, BOOT_ID_SCRIPT, error);
    session->boot = boot && *g_strstrip(boot) ? g_strdup(boot) : NULL;
    return boot != NULL;
}

/* A command that fails at once does so before the journal begins, and can still be put right. */
static bool start_kernel_log(struct session *session, GError **error)
{
    if (!session->options->setup.kernel_log) {
        return true;
    }
    session->kernel_log = kernel_log_start(session, error);
    return session->kernel_log && kernel_log_read(session->kernel_log, true, error);
}

/*
 * Results that lie in the folder already would count as attempts, and an old pass beside a new
 * failure reads as a flake.
 */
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
    (void)parser_read_path(&parser, options->logs, found, NULL); /* it fails if there are none */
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

static enum runner_outcome run_in_folder(struct session *session, GError **error)
{
    if (is_finished(session->folder.journal)) {
        return RUNNER_WAS_FINISHED;
    }
    if (!reach_board(session, error) || !plan_make(session, error) ||
        !start_kernel_log(session, error) || !begin(session, error) ||
        !exclusions_record(session, error) || !rows_run(session, error)) {
        return RUNNER_UNFINISHED;
    }
    if (is_finished(session->folder.journal)) {
        return session->progress.rows_planned > 0 ? RUNNER_FINISHED : RUNNER_EMPTY;
    }
    return session->failed_fast ? RUNNER_FAILED_FAST : RUNNER_UNFINISHED;
}

enum runner_outcome runner_run(const struct runner_options *options, GError **error)
{
    size_t rows = options->list->rows.count;
    struct session session = {.options = options,
                              .against = earlier_run_make(options->against),
                              .timings = earlier_run_make(options->timings)};
    parser_init(&session.parser, options->parse);
    parser_prepare(&session.parser);
    progress_table_init(&session.progress, options, rows);
    g_mutex_init(&session.libraries_mutex);
    g_mutex_init(&session.gate_mutex);
    if (launcher_init(&session.launcher, options->setup.launcher, options->setup.env, error)) {
        session.plan.device_type =
            list_device_type(launcher_getenv(&session.launcher, "CL_DEVICE_TYPE"), error);
    }
    enum runner_outcome outcome = RUNNER_UNFINISHED;
    if (session.plan.device_type && check_no_results(options, error) &&
        guard_start(&session.guard, 1 + rows * SESSION_SLOTS_PER_ROW, error) &&
        run_folder_open(&session.folder, options->logs, error)) {
        outcome = run_in_folder(&session, error);
    }
    g_clear_pointer(&session.kernel_log, kernel_log_stop);
    guard_stop(&session.guard);
    run_folder_close(&session.folder);
    g_mutex_clear(&session.gate_mutex);
    g_mutex_clear(&session.libraries_mutex);
    json_decref(session.inherited_libraries);
    progress_table_release(&session.progress);
    earlier_run_release(&session.timings);
    earlier_run_release(&session.against);
    g_free(session.boot);
    launcher_release(&session.launcher);
    plan_release(&session.plan);
    parser_release(&session.parser);
    return outcome;
}
