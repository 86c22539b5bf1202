#include "parse/journal/log.h"

#include "base/name_list.h"
#include "parse/file.h"

/* A stream that counts the bytes of another. */
struct counted {
    const struct stream *stream;
    uint64_t bytes;
};

static bool read_counted(void *state, struct span *block, GError **error)
{
    struct counted *counted = state;
    if (!stream_read(counted->stream, block, error)) {
        return false;
    }
    counted->bytes += block->length;
    return true;
}

static struct process_end end_of(const struct journal_process *process)
{
    struct process_end end = {PROCESS_KILLED, process->code, span_of(process->cause)};
    if (process->end == END_EXITED) {
        end.outcome = PROCESS_EXITED;
    } else if (process->end == END_NOT_STARTED) {
        end.outcome = PROCESS_NOT_STARTED;
    }
    return end;
}

void journal_name_execution(const struct journal_row *row, const struct parse_context *context,
                            struct execution *execution)
{
    struct pool *pool = context->run->pool;
    execution->suite = pool_intern_text(pool, row->suite);
    execution->unsure_suite = false;
    execution_set_args(execution, pool, span_of(row->args));
    execution->selection = pool_intern_text(pool, row->selection);
    g_autofree char *listed = name_list_join(row->listed);
    execution->listed = pool_intern_text(pool, listed);
}

static void time_tests(const struct journal_process *process, struct execution *execution)
{
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        const json_t *seconds = json_object_get(process->seconds, test->name->text);
        if (seconds) {
            test->seconds = json_real_value(seconds);
        }
    }
}

/* The parser leaves out an exit status of 0, but here it shows that the test called exit(). */
static void name_quiet_exit(const struct journal_process *process, struct execution *execution,
                            struct pool *pool)
{
    ARRAY_EACH_POINTER(struct test, test, execution->tests) {
        if (process->end == END_EXITED && process->code == 0 && test->status == STATUS_CRASH &&
            test->message->length == 0) {
            test->message = pool_intern_text(pool, "exit status 0");
        }
    }
}

/* Hours of finished cases are results, and the next process starts after the last of them. */
static void keep_finished_cases(struct test *cut, struct pool *pool)
{
    struct test test = test_make(pool, cut->name, STATUS_PASS);
    g_autoptr(GHashTable) failed = atom_table_new();
    ARRAY_EACH(const struct test_case, each, cut->cases) {
        if (each->status != STATUS_CRASH) {
            (void)ARRAY_PUSH(test.cases, *each);
        }
        if (each->status == STATUS_FAIL) {
            test.status = STATUS_FAIL;
            g_hash_table_add(failed, (gpointer)each->name);
        }
    }
    if (test.cases.count == 0) {
        return;
    }
    ARRAY_EACH(const struct mismatch, mismatch, cut->mismatches) {
        if (g_hash_table_contains(failed, mismatch->case_name)) {
            (void)ARRAY_PUSH(test.mismatches, *mismatch);
        }
    }
    test.file = cut->file;
    test.line = cut->line;
    test.seconds = cut->seconds;
    test.rules = cut->rules;
    test_release(cut);
    *cut = test;
}

static const char *cut_off_name(const struct journal_row *row, const struct test *test)
{
    bool in_case = row->ranges.count > 0 && test->cases.count > 0;
    return in_case ? ARRAY_LAST(test->cases)->name->text : test->name->text;
}

static void drop_cut_off(const struct journal_row *row, struct run *run, GPtrArray *cut_off)
{
    size_t executions = 0;
    ARRAY_EACH(struct execution, execution, run->executions) {
        size_t kept = 0;
        ARRAY_EACH_POINTER(struct test, test, execution->tests) {
            if (test->status == STATUS_CRASH && cut_off && (kept == 0 || !test_is_suite(test))) {
                g_ptr_array_add(cut_off, (gpointer)cut_off_name(row, test));
            }
            if (test->status == STATUS_CRASH && row->ranges.count > 0) {
                keep_finished_cases(test, run->pool);
            }
            if (test->status == STATUS_CRASH) {
                test_release(test);
            } else {
                execution->tests.items[kept++] = test;
            }
        }
        execution->tests.count = kept;
        if (kept > 0) {
            run->executions.items[executions++] = *execution;
        } else {
            execution_release(execution);
        }
    }
    run->executions.count = executions;
}

bool journal_log_read(const struct journal_log *log, struct parse_context *context,
                      const struct stream *stream, GPtrArray *cut_off, GError **error)
{
    const struct journal_process *process = log->process;
    struct span nothing = span_of("");
    struct stream empty = stream_from_memory(&nothing, context->file->text);
    if (!stream && process->bytes > 0) {
        return FAIL(error, ERROR_BAD_INPUT, "%s: the run wrote this log, but it is missing",
                    empty.name);
    }
    stream = stream ? stream : &empty;
    g_autofree char *command = g_strdup_printf("test_%s %s", log->row->suite, log->row->args);
    struct process_start start = {.command = span_of(command),
                                  .title = span_of(log->row->title),
                                  .device_type = span_of(log->journal->device_type)};
    struct process_end end = end_of(process);
    struct counted counted = {stream, 0};
    if (!file_parse_process(context, &(struct stream){read_counted, &counted, stream->name}, &start,
                            &end, error)) {
        return false;
    }
    if (counted.bytes < process->bytes) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "%s: the log is cut: it has %" PRIu64 " of the %" PRIu64
                    " bytes that the run wrote",
                    stream->name, counted.bytes, process->bytes);
    }
    ARRAY_EACH(struct execution, execution, context->run->executions) {
        journal_name_execution(log->row, context, execution);
        time_tests(process, execution);
        name_quiet_exit(process, execution, context->run->pool);
    }
    if (journal_end_is_cut_off(process->end)) {
        drop_cut_off(log->row, context->run, cut_off);
    }
    return true;
}
