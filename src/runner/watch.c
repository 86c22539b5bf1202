#include "runner/watch.h"

#include "runner/process_log.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    FLOOD_SAMPLE = 1 << 20 /* bytes that are kept of a test that floods its log */
};

/* A running child, read as a stream by the parser that reads every log. */
struct watch {
    struct session *session;
    size_t row;
    const struct journal_row *journal_row;
    const struct plan_row *planned;
    struct earlier_row against;
    bool is_retry;
    bool is_first; /* of its row, since the run began or went on */
    bool has_libraries;
    gint64 libraries_due; /* when to look for them; 0 if no look is due */
    bool has_news;        /* a test has ended badly, and not as in --against */
    bool has_unjudged;    /* there is output that --fail-fast has not looked at */
    struct launch *launch;
    char *path;
    int log;
    uint64_t bytes;
    uint64_t bytes_before_test;
    bool needs_sync;
    gint64 now;           /* when the output at hand came */
    gint64 test_started;  /* or else the process */
    gint64 last_output;   /* likewise */
    GHashTable *started;  /* each test that has begun, to its start */
    GHashTable *running;  /* those of them without an end; more than one with worker threads */
    char *last_test;      /* that began; NULL before the first */
    enum journal_end end; /* END_UNRECORDED until there is a reason to end it */
    GError *error;
    GError *kernel_error; /* ends the process as `error` does, unless the board is gone too */
};

static double seconds_between(gint64 start, gint64 end)
{
    return (double)(end - start) / G_TIME_SPAN_SECOND;
}

static void test_opened(void *state, const struct test *test)
{
    struct watch *watch = state;
    const struct plan_row *row = watch->planned;
    if (!row->whole && !g_hash_table_contains(row->listing->set, test->name->text)) {
        return; /* a test printed something that looks like a start line */
    }
    g_hash_table_add(watch->running, g_strdup(test->name->text));
    /* A start line that comes again must not wind the clock back. */
    if (g_hash_table_contains(watch->started, test->name->text)) {
        return;
    }
    /*
     * The driver is loaded once the first test begins. If an earlier process ended before its
     * libraries were seen, look only at one that lasts a second, since each look costs a shell.
     */
    if (!watch->has_libraries && !watch->last_test) {
        watch->libraries_due = watch->now + (watch->is_first ? 0 : G_TIME_SPAN_SECOND);
    }
    watch->test_started = watch->now;
    watch->bytes_before_test = watch->bytes;
    watch->needs_sync = true;
    watch->last_test = g_strdup(test->name->text);
    g_hash_table_insert(watch->started, watch->last_test,
                        g_memdup2(&watch->now, sizeof watch->now));
    progress_table_set_running(&watch->session->progress, watch->row, row->suite, test->name->text);
}

static void test_closed(void *state, const struct test *test)
{
    struct watch *watch = state;
    struct session *session = watch->session;
    if (!g_hash_table_remove(watch->running, test->name->text) || watch->error) {
        return;
    }
    const gint64 *started = g_hash_table_lookup(watch->started, test->name->text);
    json_t *record = record_event("test", watch->row);
    codec_put_text(record, "test", test->name->text);
    codec_put(record, "seconds", record_seconds(seconds_between(*started, watch->now)));
    (void)run_folder_append(&session->folder, record, &watch->error);
    if (!watch->is_retry && !watch->planned->whole) {
        progress_table_count_test(&session->progress, watch->row, test->status);
    }
    watch->has_news =
        watch->has_news || (test->status != STATUS_PASS &&
                            !earlier_row_has(&watch->against, test->name->text, test->status));
}

static void fail_log(struct watch *watch)
{
    if (!watch->error) {
        (void)FAIL_ERRNO(&watch->error, watch->path);
    }
}

static void keep_output(struct watch *watch, struct span *block)
{
    uint64_t room = watch->session->options->parse->limits.bytes - watch->bytes;
    if (block->length > room) {
        *block = span_take(*block, (size_t)room);
        watch->end = END_FLOODED;
    }
    watch->has_unjudged = watch->has_unjudged || block->length > 0;
    watch->bytes += block->length;
    if (!run_folder_write(watch->log, *block)) {
        fail_log(watch);
    }
}

/* A GPU's fault may be logged a moment after the suite that caused it has died. */
static void add_kernel_faults(struct watch *watch, struct span *block, bool is_last)
{
    struct kernel_log *log = watch->session->kernel_log;
    if (log && !watch->kernel_error) {
        (void)kernel_log_read(log, is_last && g_hash_table_size(watch->running) > 0,
                              &watch->kernel_error);
        *block = kernel_log_merge(log, *block, is_last);
    }
}

static bool goes_on(const struct watch *watch)
{
    return watch->end == END_UNRECORDED && !watch->error && !watch->kernel_error &&
           !session_is_stopping(watch->session);
}

static bool is_overdue(const struct watch *watch)
{
    double timeout = watch->session->options->setup.timeout;
    /* Such a suite is one test of hundreds of cases, takes hours, and prints as it goes. */
    bool only_silence_counts = watch->planned->usage.numbered_cases > 0;
    gint64 since = only_silence_counts ? watch->last_output : watch->test_started;
    return timeout > 0 && seconds_between(since, watch->now) > timeout;
}

static void note_libraries(struct watch *watch)
{
    watch->libraries_due = 0;
    if (libraries_note(watch->session, watch->row, launch_leader(watch->launch),
                       &watch->has_libraries, &watch->error)) {
        return;
    }
    /* What the process has printed may come from another driver. */
    if (ftruncate(watch->log, 0) != 0) {
        fail_log(watch);
    }
}

static void ask_gate(struct watch *watch)
{
    struct session *session = watch->session;
    /* A suite with shared inputs runs on, since a restart would change its later inputs. */
    bool must_run_on = watch->planned->usage.shared_inputs && session->options->retries > 0;
    if (watch->is_retry || must_run_on || !(watch->has_news || watch->has_unjudged)) {
        return;
    }
    enum fail_fast_answer answer =
        fail_fast_ask(session, watch->journal_row, NULL, watch->has_news);
    watch->has_news = false;
    watch->has_unjudged = answer == FAIL_FAST_LATER;
    if (answer == FAIL_FAST_RED) {
        watch->end = END_STOPPED;
    }
}

/* The suite may be blocked on its output meanwhile, so this does not count towards its timeout. */
static void do_chores(struct watch *watch)
{
    gint64 before = g_get_monotonic_time();
    /* If this test takes the machine down, the log must still show that it began. */
    if (watch->needs_sync && fdatasync(watch->log) != 0) {
        fail_log(watch);
    }
    watch->needs_sync = false;
    if (watch->libraries_due > 0 && watch->libraries_due <= before && goes_on(watch)) {
        note_libraries(watch);
    }
    if (goes_on(watch)) {
        ask_gate(watch);
    }
    gint64 spent = g_get_monotonic_time() - before;
    watch->test_started += spent;
    watch->last_output += spent;
}

static bool read_child(void *state, struct span *block, GError **error)
{
    (void)error;
    struct watch *watch = state;
    *block = span_of("");
    while (block->length == 0) {
        do_chores(watch);
        /* Judged only after the last output was parsed, which may have held a start line. */
        if (goes_on(watch) && is_overdue(watch)) {
            watch->end = END_TIMED_OUT;
        }
        if (!goes_on(watch)) {
            break;
        }
        progress_table_show(&watch->session->progress);
        if (!launch_read(watch->launch, block)) {
            watch->end = END_EXITED;
        }
        watch->now = g_get_monotonic_time();
        watch->last_output = block->length > 0 ? watch->now : watch->last_output;
        add_kernel_faults(watch, block, watch->end == END_EXITED || is_overdue(watch));
        keep_output(watch, block);
    }
    return true;
}

/* The log is cut back, since one at the limit could not be read with the rest of its run. */
static json_t *end_flood(struct watch *watch)
{
    const struct limits *limits = &watch->session->options->parse->limits;
    uint64_t sample = MIN(FLOOD_SAMPLE, limits->line / 2);
    if (ftruncate(watch->log, (off_t)MIN(watch->bytes, watch->bytes_before_test + sample)) != 0) {
        fail_log(watch);
    }
    return record_end_event(watch->row, END_FLOODED,
                            "stopped at the output limit; the log keeps the start of the flood");
}

static json_t *describe_end(struct watch *watch, struct child_end end)
{
    if (watch->end == END_FLOODED) {
        return end_flood(watch);
    }
    json_t *record = NULL;
    if (watch->end == END_TIMED_OUT) {
        g_autofree char *cause =
            g_strdup_printf(TEST_TIMED_OUT " %g s", watch->session->options->setup.timeout);
        record = record_end_event(watch->row, END_TIMED_OUT, cause);
    } else if (watch->end == END_STOPPED) {
        record = record_end_event(watch->row, END_STOPPED, NULL);
    } else {
        record = record_end_event(watch->row, end.signalled ? END_SIGNALLED : END_EXITED, NULL);
        codec_put_count(record, "code", (uint64_t)end.code);
    }
    codec_put_count(record, "bytes", watch->bytes);
    return record;
}

/* A board that has gone silent looks like a test that hangs. */
static bool board_is_still_there(struct watch *watch)
{
    g_autofree char *boot = session_ask(watch->session, watch->row, BOOT_ID_SCRIPT, NULL);
    return boot && (!watch->session->boot || strcmp(g_strstrip(boot), watch->session->boot) == 0);
}

static void fail_link(struct watch *watch)
{
    g_autofree char *where =
        watch->last_test ? g_strdup_printf("during %s/%s", watch->planned->suite, watch->last_test)
                         : g_strdup_printf("as %s started", watch->planned->suite);
    error_set(&watch->error, ERROR_SYSTEM,
              "the link to the board was lost %s; once it is back, the same command goes on",
              where);
}

/*
 * Returns the "end" record. After a lost link it is NULL, since only the next invocation can see
 * whether the board went down.
 */
static json_t *follow(struct watch *watch)
{
    struct session *session = watch->session;
    watch->now = watch->test_started = watch->last_output = g_get_monotonic_time();
    progress_table_set_running(&session->progress, watch->row, watch->planned->suite, "");
    struct test_watcher watcher = {test_opened, test_closed, watch};
    g_autoptr(GError) past_limit = NULL;
    if (!process_log_follow(session, watch->row, &(struct stream){read_child, watch, watch->path},
                            &watcher, &past_limit)) { /* of a line's length, or of records */
        watch->end = END_FLOODED;
    }
    struct child_end end;
    g_autoptr(GError) no_link = NULL;
    enum link_state link = launch_finish(watch->launch, &end, &no_link);
    progress_table_set_running(&session->progress, watch->row, NULL, NULL);
    if (link == LINK_HELD && (watch->end == END_TIMED_OUT || watch->kernel_error) &&
        session->launcher.remote && !board_is_still_there(watch)) {
        link = LINK_LOST;
    }
    if (link == LINK_HELD && !watch->error) {
        watch->error = g_steal_pointer(&watch->kernel_error);
    }
    g_clear_error(&watch->kernel_error);
    if (fdatasync(watch->log) != 0) {
        fail_log(watch);
    }
    /* A shutdown or a cancelled CI job signals the child too. */
    if (watch->error || (watch->end == END_UNRECORDED && session_is_stopping(session)) ||
        *session->options->observer.stop) {
        return record_end_event(
            watch->row, watch->error || session->failed ? END_ABANDONED : END_STOPPED, NULL);
    }
    if (link == LINK_NEVER_MADE) {
        error_set(&watch->error, ERROR_SYSTEM, "%s; once it is back, the same command goes on",
                  no_link->message);
        return record_end_event(watch->row, END_LINK_LOST, NULL);
    }
    if (link == LINK_LOST) {
        fail_link(watch);
        return NULL;
    }
    return describe_end(watch, end);
}

static json_t *start_and_follow(struct watch *watch, const GPtrArray *args)
{
    struct session *session = watch->session;
    watch->log = run_folder_open_log(&session->folder, watch->path, O_TRUNC, &watch->error);
    if (watch->log < 0) {
        return record_end_event(watch->row, END_ABANDONED, NULL);
    }
    if (session->kernel_log) {
        (void)kernel_log_read(session->kernel_log, false, NULL); /* it fails again in a moment */
        kernel_log_begin_suite(session->kernel_log);
    }
    g_autoptr(GError) problem = NULL;
    watch->launch = launch_suite(&session->launcher, watch->planned->executable, args,
                                 session_slot(session, watch->row), &problem);
    json_t *record = NULL;
    if (watch->launch) {
        record = follow(watch);
    } else { /* by the list's path, which is the same on every machine */
        g_autofree char *cause =
            g_strdup_printf("%s: %s", watch->planned->source->words[0], problem->message);
        record = record_end_event(watch->row, END_NOT_STARTED, cause);
    }
    (void)close(watch->log); /* it was synced if it counts */
    return record;
}

static json_t *describe_start(const struct watch *watch, const struct process_request *request,
                              const char *log, const GPtrArray *args)
{
    g_auto(GStrv) words =
        launcher_words(&watch->session->launcher, watch->planned->executable, args);
    json_t *record = record_event("start", watch->row);
    codec_put_text(record, "log", log);
    codec_put(record, "command", record_words(words));
    if (watch->journal_row->ranges.count > 0) {
        codec_put(record, "cases", record_range(request->cases));
    }
    if (request->retries) {
        codec_put_text(record, "retries", request->retries);
    }
    if (request->repeats > 0) {
        codec_put_count(record, "repeats", request->repeats);
    }
    return record;
}

bool watch_process(struct session *session, size_t row, const struct process_request *request,
                   enum library_search *search, GError **error)
{
    struct run_folder *folder = &session->folder;
    const struct journal_row *journal_row = &folder->journal->rows.items[row];
    g_autofree char *name = journal_next_log(folder->journal, row);
    g_autofree char *path = g_build_filename(folder->directory, name, NULL);
    g_autoptr(GHashTable) started = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) running = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct watch watch = {
        .session = session,
        .row = row,
        .journal_row = journal_row,
        .planned = &session->plan.rows.items[row],
        .against = earlier_run_row(&session->against, journal_row->suite, journal_row->args),
        .is_retry = request->retries || request->repeats > 0,
        .is_first = *search == LIBRARIES_UNSOUGHT,
        .has_libraries = *search == LIBRARIES_NOTED,
        .path = path,
        .started = started,
        .running = running};
    g_autoptr(GPtrArray) args = plan_row_args(watch.planned, request->tests, request->cases);
    if (!run_folder_commit(folder, describe_start(&watch, request, name, args), error)) {
        return false;
    }
    json_t *end = start_and_follow(&watch, args);
    *search = watch.has_libraries ? LIBRARIES_NOTED : LIBRARIES_MISSED;
    /* If the end cannot be written, the process counts as interrupted. */
    bool ended = end && run_folder_commit(folder, end, watch.error ? NULL : error);
    if (watch.error) {
        g_propagate_error(error, watch.error);
        return false;
    }
    return ended && !session_is_stopping(session);
}
