#include "input/log_reader.h"

void log_reader_init(struct log_reader *reader, const struct stream *file,
                     const struct limits *limits)
{
    lines_init(&reader->lines, file, limits);
    prefixes_init(&reader->prefixes);
    conformance_script_init(&reader->script);
}

void log_reader_release(struct log_reader *reader)
{
    lines_release(&reader->lines);
    prefixes_release(&reader->prefixes);
    conformance_script_release(&reader->script);
}

bool log_reader_next(struct log_reader *reader, struct event *event, GError **error)
{
    do {
        struct span raw = reader->script.glued;
        if (raw.length > 0) {
            reader->script.glued.length = 0;
        } else if (lines_next(&reader->lines, &raw, error)) {
            event->channel = 0;
            if (!prefixes_leave_alone(&reader->prefixes, raw)) {
                raw = prefixes_strip(&reader->prefixes, raw, &event->channel);
            }
        } else {
            return false;
        }
        event->kind = EVENT_LINE;
        event->line = (struct line){raw, span_trim(raw), reader->lines.number};
        if (conformance_script_may_own(event->line.text)) {
            conformance_script_read(&reader->script, event);
        }
        if (reader->prefixes.in_ctest && event->kind == EVENT_LINE) {
            ctest_read(event);
        }
    } while (event->kind == EVENT_NONE);
    return true;
}
