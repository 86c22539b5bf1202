#include "parse/file.h"

#include "base/template.h"
#include "input/log_reader.h"
#include "parse/harness.h"
#include "parse/import/import.h"
#include "parse/toolchain.h"

enum {
    OPENING_LINES = 8 /* not counting blanks and comments; a table's first row is among them */
};

/* A log's parsers, one for each process whose lines are interleaved in it. */
struct channels {
    struct parse_context *context;
    ARRAY(struct harness *) harnesses; /* indexed by channel; NULL where unused */
};

static void channels_read(struct channels *channels, const struct event *event)
{
    while (channels->harnesses.count <= event->channel) {
        (void)ARRAY_PUSH(channels->harnesses, NULL);
    }
    struct harness **harness = &channels->harnesses.items[event->channel];
    if (!*harness) {
        *harness = harness_new(channels->context);
    }
    harness_read(*harness, event);
}

static void channels_close(struct channels *channels, bool keep_results)
{
    ARRAY_EACH(struct harness *, harness, channels->harnesses) {
        if (*harness && keep_results) {
            harness_finish(*harness);
        }
        g_clear_pointer(harness, harness_free);
    }
    ARRAY_RELEASE(channels->harnesses);
}

static bool read_log(struct channels *channels, struct log_reader *reader, GError **error)
{
    struct event event;
    while (log_reader_next(reader, &event, error)) {
        channels_read(channels, &event);
        if (!context_check_records(channels->context, error)) {
            return false;
        }
    }
    return *error == NULL;
}

/* The document keeps its line numbers, so that an error in it can be found. */
static bool gather_json(struct log_reader *reader, struct event *event, GString *text,
                        GError **error)
{
    const struct limits *limits = reader->lines.limits;
    uint64_t line = 1;
    do {
        for (; line < event->line.number; line++) {
            g_string_append_c(text, '\n');
        }
        span_append(text, event->line.raw);
        if (text->len > limits->json) {
            return fail_limit(error, reader->lines.name, limits->json, "bytes per JSON document",
                              "--max-json");
        }
    } while (log_reader_next(reader, event, error));
    return *error == NULL;
}

static bool read_json(struct channels *channels, struct log_reader *reader, struct event *first,
                      GError **error)
{
    struct parse_context *context = channels->context;
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_json = false;
    if (!gather_json(reader, first, text, error) || !import_json(context, text, &is_json, error)) {
        return false;
    }
    if (is_json) {
        return context_check_records(context, error);
    }
    struct span rest = span_of_string(text);
    struct stream again = stream_from_memory(&rest, context->file->text);
    struct log_reader log;
    log_reader_init(&log, &again, &context->options->limits);
    bool whole = read_log(channels, &log, error);
    log_reader_release(&log);
    return whole;
}

static bool read_table(struct parse_context *context, struct deqp_reader *table,
                       struct log_reader *reader, struct event *event, uint64_t doubtful_row,
                       GError **error)
{
    if (doubtful_row > 0) {
        error_set(error, ERROR_BAD_INPUT,
                  "%s:%" PRIu64
                  ": expected \"Title@test,Status\" with a status such as Pass or Fail",
                  context->file->text, doubtful_row);
    }
    while (!*error && deqp_reader_read(table, &event->line, error) &&
           context_check_records(context, error) && log_reader_next(reader, event, error)) {
    }
    deqp_reader_finish(table);
    return *error == NULL;
}

/* Reports and baselines quote a log's lines, and are often kept in the folder that it is in. */
static bool is_report(const struct parse_context *context, struct span first_line)
{
    struct span name = atom_span(context->file);
    return span_starts(first_line, "suite,args,test,") ||
           span_starts(first_line, "change,suite,args,") ||
           template_match(first_line, "{ \"format\" : \"ctsdiff-<baseline|diff>\"", NULL) ||
           (context->in_collection &&
            span_is_one_of(span_drop(span_drop(name, span_find_last(name, ".")), 1),
                           "csv md markdown html htm xml rels"));
}

/* The opening lines decide the kind of file. Until they have, they are read as a log. */
static bool read_any(struct channels *channels, struct log_reader *reader, bool *has_text,
                     GError **error)
{
    struct parse_context *context = channels->context;
    struct event event;
    size_t lines = 0;
    bool is_log = true;
    uint64_t doubtful_row = 0; /* if a table follows, this line was its first row and no title */
    while (lines < OPENING_LINES && log_reader_next(reader, &event, error)) {
        struct span text = event.line.text;
        is_log = *has_text ? is_log : !is_report(context, text);
        if (!*has_text && is_log && span_starts(text, "{")) {
            *has_text = true;
            return read_json(channels, reader, &event, error);
        }
        *has_text = *has_text || text.length > 0;
        struct deqp_reader *table = deqp_reader_new(context, &event.line);
        if (table) {
            channels_close(channels, false);
            return read_table(context, table, reader, &event, doubtful_row, error);
        }
        doubtful_row = doubtful_row || !deqp_is_row_shaped(text) ? doubtful_row : event.line.number;
        if (is_log) {
            channels_read(channels, &event);
        }
        lines += text.length > 0 && !span_starts(text, "#");
    }
    /* A list of failures that holds only comments says that everything passes. */
    context->run->unlisted_pass = lines == 0 && *has_text && deqp_is_failure_list(context);
    return *error == NULL && (!is_log || read_log(channels, reader, error));
}

bool file_parse(struct parse_context *context, const struct stream *file, uint64_t *lines,
                GError **error)
{
    struct channels channels = {.context = context};
    struct log_reader reader;
    log_reader_init(&reader, file, &context->options->limits);
    bool has_text = false;
    bool whole = read_any(&channels, &reader, &has_text, error);
    channels_close(&channels, whole);
    *lines = reader.lines.is_program ? UINT64_MAX : reader.lines.number * has_text;
    log_reader_release(&reader);
    toolchain_submit(context, has_text && !is_report(context, span_of("")));
    context_share_records(context);
    return whole && context_check_records(context, error);
}
