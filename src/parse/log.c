#include "parse/log.h"

#include "parse/import/own_reports.h"
#include "parse/salvage/tags.h"
#include "parse/wrappers/ctest.h"
#include "parse/wrappers/script.h"

struct log {
    struct channels channels;
    struct tags tags;
    struct script script;
    struct ctest ctest;
};

static inline void dispatch(void *state, const struct line *line, const struct marker *marker,
                            uint32_t channel)
{
    struct log *log = state;
    struct salvage *reader = channels_get(&log->channels, channel);
    if (marker->kind < FIRST_RUNNER_MARKER && !script_awaits_row(&log->script)) {
        salvage_read(reader, line, marker);
    } else if (marker->kind >= FIRST_CTEST_MARKER || marker->kind == MARKER_CLOSING) {
        ctest_read(&log->ctest, line, marker, channel);
    } else {
        script_read(&log->script, reader, line, marker);
    }
}

struct log *log_new(struct parse_context *context)
{
    struct log *log = g_new0(struct log, 1);
    log->channels.context = context;
    tags_init(&log->tags, context, dispatch, log);
    script_init(&log->script, context->markers);
    ctest_init(&log->ctest, &log->channels);
    return log;
}

void log_free(struct log *log)
{
    ARRAY_EACH(struct salvage *, reader, log->channels.readers) {
        g_clear_pointer(reader, salvage_free);
    }
    ARRAY_RELEASE(log->channels.readers);
    tags_release(&log->tags);
    script_release(&log->script);
    ctest_release(&log->ctest);
    g_free(log);
}

__attribute__((always_inline)) static inline void read_line(struct log *log,
                                                            const struct log_line *line)
{
    if (line->is_bare && tags_are_absent(&log->tags)) {
        struct line plain = line_make(line->raw, line->number);
        struct marker marker;
        markers_find(log->tags.markers, plain.text, &marker);
        if (marker.kind != MARKER_SUMMARY) {
            dispatch(log, &plain, &marker, line->channel);
            return;
        }
    }
    tags_read(&log->tags, line->raw, line->number, line->channel);
}

void log_read_line(struct log *log, const struct log_line *line)
{
    read_line(log, line);
}

bool log_read_all(struct log *log, struct log_reader *reader, GError **error)
{
    struct log_line line;
    while (log_reader_next(reader, &line, error)) {
        read_line(log, &line);
        if (!context_check_records(log->channels.context, error)) {
            return false;
        }
    }
    return *error == NULL;
}

bool log_is_report(const struct log *log)
{
    const struct transcript *held = &log->tags.held;
    return log->channels.readers.count == 0 && held->lines.count > 0 &&
           own_report_ends(transcript_line(held, held->lines.count - 1).text);
}

void log_finish(struct log *log)
{
    tags_finish(&log->tags);
    script_finish(&log->script);
    ctest_settle_row(&log->ctest);
    ARRAY_EACH(struct salvage *, reader, log->channels.readers) {
        if (*reader) {
            salvage_finish(*reader);
        }
    }
    ctest_finish(&log->ctest);
}
