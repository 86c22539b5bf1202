#include "parse/log.h"

#include "parse/own_reports.h"
#include "parse/stretch.h"
#include "parse/tags.h"
#include "parse/wrappers/ctest.h"
#include "parse/wrappers/script.h"

struct log {
    struct channels channels;
    struct tags tags;
    struct script script;
    struct ctest ctest;
};

static void dispatch(void *state, const struct line *line, const struct shape *shape,
                     uint32_t channel)
{
    struct log *log = state;
    struct process *process = channels_get(&log->channels, channel);
    if (shape->kind < FIRST_RUNNER_SHAPE && !script_awaits_row(&log->script)) {
        process_read(process, line, shape);
    } else if (shape->kind >= FIRST_CTEST_SHAPE || shape->kind == SHAPE_CLOSING) {
        ctest_read(&log->ctest, line, shape, channel);
    } else {
        script_read(&log->script, process, line, shape);
    }
}

struct log *log_new(struct parse_context *context)
{
    struct log *log = g_new0(struct log, 1);
    log->channels.context = context;
    tags_init(&log->tags, context, dispatch, log);
    script_init(&log->script, context->shapes);
    ctest_init(&log->ctest, &log->channels);
    return log;
}

void log_free(struct log *log)
{
    ARRAY_EACH(struct process *, process, log->channels.processes) {
        g_clear_pointer(process, process_free);
    }
    ARRAY_RELEASE(log->channels.processes);
    tags_release(&log->tags);
    script_release(&log->script);
    ctest_release(&log->ctest);
    g_free(log);
}

void log_read_line(struct log *log, const struct log_line *line)
{
    tags_read(&log->tags, line->raw, line->number, line->channel);
}

/* Goes on through the block for as long as no prefix, tag or runner has a say in its lines. */
static void read_plain(struct log *log, struct log_reader *reader)
{
    if (!log_reader_is_bare(reader) || !tags_are_absent(&log->tags) ||
        script_awaits_row(&log->script) || !channels_has(&log->channels, 0)) {
        return;
    }
    struct process *process = log->channels.processes.items[0];
    struct lines *lines = &reader->lines;
    struct span test;
    while (process_holds_lines(process, &test)) {
        struct stretch stretch;
        stretch_find(&stretch, log->channels.context->shapes, &reader->prefixes, lines->block,
                     test);
        if (stretch.lines > 0) {
            process_hold_lines(process, span_take(lines->block, stretch.length - 1),
                               lines->number + 1);
            lines->block = span_drop(lines->block, stretch.length);
            lines->number += stretch.lines;
        }
        if (stretch.next_shape.kind == SHAPE_NONE ||
            stretch.next_shape.kind >= FIRST_PROCESS_SHAPE) {
            return;
        }
        lines_advance(lines, stretch.next);
        struct line line = line_make(stretch.next, lines->number);
        process_read(process, &line, &stretch.next_shape);
    }
}

bool log_read_all(struct log *log, struct log_reader *reader, GError **error)
{
    struct log_line line;
    while (log_reader_next(reader, &line, error)) {
        log_read_line(log, &line);
        read_plain(log, reader);
        if (!context_check_records(log->channels.context, error)) {
            return false;
        }
    }
    return *error == NULL;
}

bool log_is_report(const struct log *log)
{
    const struct transcript *held = &log->tags.held;
    return log->channels.processes.count == 0 && held->passages.count > 0 &&
           own_report_ends(span_trim(transcript_passage(held, held->passages.count - 1)));
}

void log_finish(struct log *log)
{
    tags_finish(&log->tags);
    script_finish(&log->script);
    ctest_settle_row(&log->ctest);
    ARRAY_EACH(struct process *, process, log->channels.processes) {
        if (*process) {
            process_finish(*process);
        }
    }
    ctest_finish(&log->ctest);
}
