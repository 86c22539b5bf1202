#include "runner/process_log.h"

#include "input/lines.h"
#include "runner/session.h"

static struct run *parse(struct session *session, size_t row, const struct journal_process *process,
                         const char *path, const struct stream *stream,
                         const struct test_watcher *watcher, GPtrArray *cut_off, GError **error)
{
    const struct journal *journal = session->folder.journal;
    struct journal_log log = {journal, &journal->rows.items[row], process};
    atomic_uint_least64_t records = 0; /* not the parser's count, since logs are read again */
    struct parse_context context = parser_context(&session->parser, run_new(), path);
    context.records = &records;
    context.watcher = watcher;
    if (!journal_log_read(&log, &context, stream, cut_off, error)) {
        g_clear_pointer(&context.run, run_free);
    }
    return context.run;
}

bool process_log_follow(struct session *session, size_t row, const struct stream *output,
                        const struct test_watcher *watcher, GError **error)
{
    const struct journal_row *running = &session->folder.journal->rows.items[row];
    g_autoptr(owned_run) results = parse(session, row, ARRAY_LAST(running->processes), output->name,
                                         output, watcher, NULL, error);
    return results != NULL;
}

/* A case begins with a line such as "212) Testing convert_intn_sat_rte( floatn ):". */
static bool read_case_numbers(GHashTable *numbers, const char *path, const struct limits *limits,
                              GError **error)
{
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return false;
    }
    struct lines lines;
    lines_init(&lines, &stream, limits);
    for (struct span line; lines_next(&lines, &line, error);) {
        struct span number;
        struct span name;
        if (span_split(span_trim(line), ") Testing ", &number, &name) &&
            span_strip_suffix(&name, ":") && number.length > 0 &&
            span_digits(number).length == number.length) {
            g_hash_table_insert(
                numbers, span_dup(name),
                GUINT_TO_POINTER((unsigned)MIN(span_to_integer(number), INT_MAX - 1)));
        }
    }
    lines_release(&lines);
    stream_close(&stream);
    return *error == NULL;
}

bool process_log_read(struct process_log *log, struct session *session, size_t row,
                      const struct journal_process *process, GError **error)
{
    *log = (struct process_log){.cut_off = g_ptr_array_new(),
                                .case_numbers =
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *path = g_build_filename(session->folder.directory, process->log, NULL);
    struct stream stream;
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (exists && !stream_open(&stream, path, error)) {
        return false;
    }
    log->results =
        parse(session, row, process, path, exists ? &stream : NULL, NULL, log->cut_off, error);
    if (exists) {
        stream_close(&stream);
    }
    bool has_numbers = exists && session->folder.journal->rows.items[row].ranges.count > 0;
    return log->results &&
           (!has_numbers ||
            read_case_numbers(log->case_numbers, path, &session->options->parse->limits, error));
}

void process_log_release(struct process_log *log)
{
    g_clear_pointer(&log->results, run_free);
    g_ptr_array_unref(log->cut_off);
    g_hash_table_unref(log->case_numbers);
}
