#include "runner/watch.h"

#include <errno.h>
#include <unistd.h>

enum {
    FLOOD_SAMPLE = 1 << 20 /* bytes that are kept of a test that floods its log */
};

/* A running child, read as a stream by the parser that reads every log. */
struct watch {
    struct session *session;
    size_t row;
    bool is_retry;
    struct child *child;
    char *path;
    int log;
    uint64_t bytes;
    uint64_t bytes_before_test;
    bool needs_sync;
    gint64 now;           /* when the output at hand came */
    gint64 test_started;  /* or else the process */
    gint64 last_output;   /* likewise */
    GHashTable *running;  /* test to its start; more than one with worker threads */
    enum journal_end end; /* END_UNRECORDED until there is a reason to end it */
    GError *error;
};

static double seconds_between(gint64 start, gint64 end)
{
    return (double)(end - start) / G_TIME_SPAN_SECOND;
}

static void test_opened(void *state, const struct test *test)
{
    struct watch *watch = state;
    const struct plan_row *row = &watch->session->plan.rows.items[watch->row];
    /* A test's own "step..." must not wind the clock back. */
    if (!row->whole && !g_hash_table_contains(row->inventory->set, test->name->text)) {
        return;
    }
    watch->test_started = watch->now;
    watch->bytes_before_test = watch->bytes;
    watch->needs_sync = true;
    g_hash_table_insert(watch->running, g_strdup(test->name->text),
                        g_memdup2(&watch->now, sizeof watch->now));
    tally_set_running(&watch->session->tally, watch->row, row->suite, test->name->text);
}

static void test_closed(void *state, const struct test *test)
{
    struct watch *watch = state;
    struct session *session = watch->session;
    const gint64 *started = g_hash_table_lookup(watch->running, test->name->text);
    if (!started || watch->error) {
        return;
    }
    json_t *record = logbook_event("test", watch->row);
    codec_put(record, "test", logbook_text(test->name->text));
    codec_put(record, "seconds", logbook_seconds(seconds_between(*started, watch->now)));
    (void)logbook_append(&session->logbook, record, &watch->error);
    g_hash_table_remove(watch->running, test->name->text);
    if (!watch->is_retry && !session->plan.rows.items[watch->row].whole) {
        tally_count_test(&session->tally, watch->row, test->status);
    }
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
    if (block->length > 0) {
        watch->last_output = watch->now;
    }
    watch->bytes += block->length;
    if (!logbook_write(watch->log, *block)) {
        fail_log(watch);
    }
}

static bool goes_on(const struct watch *watch)
{
    return watch->end == END_UNRECORDED && !watch->error && !session_is_stopping(watch->session);
}

static bool is_overdue(const struct watch *watch)
{
    double timeout = watch->session->options->timeout;
    /* Its one test is hundreds of conversions, takes hours, and prints as it goes. */
    bool only_silence_counts =
        strcmp(watch->session->plan.rows.items[watch->row].suite, "conversions") == 0;
    gint64 since = only_silence_counts ? watch->last_output : watch->test_started;
    return timeout > 0 && seconds_between(since, watch->now) > timeout;
}

static bool read_child(void *state, struct span *block, GError **error)
{
    (void)error;
    struct watch *watch = state;
    /* If this test takes the machine down, the log must still show that it began. */
    if (watch->needs_sync && fdatasync(watch->log) != 0) {
        fail_log(watch);
    }
    watch->needs_sync = false;
    *block = span_of("");
    while (block->length == 0 && goes_on(watch)) {
        /* Judged only after the last output was parsed, which may have held a start line. */
        if (is_overdue(watch)) {
            watch->end = END_TIMED_OUT;
            break;
        }
        tally_show(&watch->session->tally);
        if (!child_read(watch->child, block)) {
            watch->end = END_EXITED;
            break;
        }
        watch->now = g_get_monotonic_time();
        keep_output(watch, block);
    }
    return true;
}

static struct run *parse_log(struct session *session, size_t row,
                             const struct journal_process *process, const struct stream *stream,
                             const struct test_watcher *watcher, GPtrArray *cut_off, GError **error)
{
    const struct journal *journal = session->logbook.journal;
    struct journal_log log = {journal, &journal->rows.items[row], process};
    atomic_uint_least64_t records = 0; /* a log is read more than once, and let go each time */
    struct parse_context context = parser_context(&session->parser, run_new(), stream->name);
    context.records = &records;
    context.watcher = watcher;
    if (!journal_log_read(&log, &context, stream, cut_off, error)) {
        g_clear_pointer(&context.run, run_free);
    }
    return context.run;
}

struct run *watch_read_log(struct session *session, size_t row,
                           const struct journal_process *process, GPtrArray *cut_off,
                           GError **error)
{
    g_autofree char *path = g_build_filename(session->logbook.folder, process->log, NULL);
    struct span nothing = span_of("");
    struct stream stream = stream_from_memory(&nothing, path);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists ? !stream_open(&stream, path, error)
               : !journal_log_may_be_lost(process, path, error)) {
        return NULL;
    }
    struct run *run = parse_log(session, row, process, &stream, NULL, cut_off, error);
    if (exists) {
        stream_close(&stream);
    }
    return run;
}

/* A log at the limit could not be read with the rest of its run. */
static json_t *end_flood(struct watch *watch)
{
    const struct limits *limits = &watch->session->options->parse->limits;
    uint64_t sample = MIN(FLOOD_SAMPLE, limits->line / 2);
    if (ftruncate(watch->log, (off_t)MIN(watch->bytes, watch->bytes_before_test + sample)) != 0) {
        fail_log(watch);
    }
    return logbook_end_event(watch->row, END_FLOODED,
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
            g_strdup_printf("timed out after %g s", watch->session->options->timeout);
        record = logbook_end_event(watch->row, END_TIMED_OUT, cause);
    } else {
        record = logbook_end_event(watch->row, end.signalled ? END_SIGNALLED : END_EXITED, NULL);
        codec_put_count(record, "code", (uint64_t)end.code);
    }
    codec_put_count(record, "bytes", watch->bytes);
    return record;
}

/* Returns the "end" record, or NULL after a stop or an error. */
static json_t *follow(struct watch *watch)
{
    struct session *session = watch->session;
    const struct journal_row *row = &session->logbook.journal->rows.items[watch->row];
    watch->now = watch->test_started = watch->last_output = g_get_monotonic_time();
    tally_set_running(&session->tally, watch->row, row->suite, "");
    struct test_watcher watcher = {test_opened, test_closed, watch};
    g_autoptr(GError) past_limit = NULL;
    run_free(parse_log(session, watch->row, ARRAY_LAST(row->processes),
                       &(struct stream){read_child, watch, watch->path}, &watcher, NULL,
                       &past_limit));
    if (past_limit) { /* of a line's length, or of records */
        watch->end = END_FLOODED;
    }
    struct child_end end = child_finish(watch->child);
    tally_set_running(&session->tally, watch->row, NULL, NULL);
    /* A shutdown or a cancelled CI job signals the child too. */
    if (watch->error || watch->end == END_UNRECORDED || *session->options->stop) {
        return NULL;
    }
    json_t *record = describe_end(watch, end);
    if (fdatasync(watch->log) != 0) {
        fail_log(watch);
    }
    if (watch->error) {
        g_clear_pointer(&record, json_decref);
    }
    return record;
}

static json_t *start_and_follow(struct watch *watch, char **words)
{
    struct session *session = watch->session;
    watch->log = logbook_create_log(&session->logbook, watch->path, &watch->error);
    if (watch->log < 0) {
        return NULL;
    }
    const struct plan_row *row = &session->plan.rows.items[watch->row];
    g_autoptr(GError) problem = NULL;
    watch->child = launcher_start(&session->launcher, row->executable, words,
                                  &session->guard.groups[watch->row], &problem);
    json_t *record = NULL;
    if (watch->child) {
        record = follow(watch);
    } else { /* by the list's path, which is the same on every machine */
        g_autofree char *cause = g_strdup_printf("%s: %s", row->source->words[0], problem->message);
        record = logbook_end_event(watch->row, END_NOT_STARTED, cause);
    }
    (void)close(watch->log); /* it was synced if it counts */
    return record;
}

bool watch_process(struct session *session, size_t row, const GPtrArray *tests, bool is_retry,
                   GError **error)
{
    struct logbook *logbook = &session->logbook;
    const struct plan_row *planned = &session->plan.rows.items[row];
    g_autoptr(GPtrArray) args = plan_row_args(planned, tests);
    g_auto(GStrv) words = launcher_words(&session->launcher, planned->executable, args);
    g_autofree char *name = journal_next_log(logbook->journal, row);
    json_t *start = logbook_event("start", row);
    codec_put(start, "log", logbook_text(name));
    codec_put(start, "command", logbook_texts(words, g_strv_length(words)));
    if (!logbook_commit(logbook, start, error)) {
        return false;
    }
    g_autofree char *path = g_build_filename(logbook->folder, name, NULL);
    g_autoptr(GHashTable) running = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct watch watch = {
        .session = session, .row = row, .is_retry = is_retry, .path = path, .running = running};
    json_t *end = start_and_follow(&watch, words);
    if (end) {
        return logbook_commit(logbook, end, error);
    }
    if (watch.error || session->failed) {
        /* If this fails too, the process counts as interrupted. */
        (void)logbook_commit(logbook, logbook_end_event(row, END_ABANDONED, NULL), NULL);
    }
    if (watch.error) {
        g_propagate_error(error, watch.error);
    }
    return false;
}
