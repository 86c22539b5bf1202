#include "input/log_reader.h"

void log_reader_init(struct log_reader *reader, const struct stream *file,
                     const struct limits *limits)
{
    *reader = (struct log_reader){.joined = g_string_new(NULL)};
    lines_init(&reader->lines, file, limits);
}

void log_reader_release(struct log_reader *reader)
{
    lines_release(&reader->lines);
    prefixes_release(&reader->prefixes);
    g_string_free(reader->joined, TRUE);
}

/* GitLab ends a line of its log wherever a read ended, and marks the next as its continuation. */
static bool join_continued(struct log_reader *reader, struct span *line,
                           const struct gitlab_mark *first, GError **error)
{
    string_set(reader->joined, *line);
    while (lines_next(&reader->lines, &reader->ahead, error)) {
        struct gitlab_mark next;
        if (!prefix_read_gitlab(reader->ahead, &next) || !next.continues ||
            next.stream != first->stream) {
            reader->has_ahead = true;
            break;
        }
        span_append(reader->joined, next.rest);
        if (reader->joined->len > reader->lines.limits->line) {
            return fail_line_limit(error, reader->lines.name, reader->lines.limits);
        }
    }
    *line = span_of_string(reader->joined);
    return *error == NULL;
}

bool log_reader_unwrap(struct log_reader *reader, struct log_line *line, GError **error)
{
    struct gitlab_mark mark;
    if (prefix_read_gitlab(line->raw, &mark) && !join_continued(reader, &line->raw, &mark, error)) {
        return false;
    }
    line->raw = prefixes_strip(&reader->prefixes, line->raw, &line->channel);
    return true;
}
