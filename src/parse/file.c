#include "parse/file.h"

#include "parse/harness/markers.h"
#include "parse/import/import.h"
#include "parse/import/own_reports.h"
#include "parse/log.h"
#include "parse/messages/toolchain.h"
#include "parse/salvage/salvage.h"

enum {
    OPENING_LINES = 8 /* not counting blanks and comments; a table's first row is among them */
};

struct file_reader {
    struct parse_context *context;
    struct log_reader input;
    struct log_line line; /* the latest */
    struct log *log;      /* NULL once the file turns out to be none */
    struct line bad_row;  /* if a table follows, this line was its first row and no title */
    bool has_text;
    bool is_report;
};

static struct line latest_line(const struct file_reader *reader)
{
    return line_make(reader->line.raw, reader->line.number);
}

/* The document keeps its line numbers, so that an error in it can be found. */
static bool gather_json(struct file_reader *reader, GString *text, GError **error)
{
    const struct limits *limits = &reader->context->options->limits;
    uint64_t line = 1;
    do {
        for (; line < reader->line.number; line++) {
            g_string_append_c(text, '\n');
        }
        span_append(text, reader->line.raw);
        if (text->len > limits->json) {
            return fail_limit(error, reader->input.lines.name, limits->json,
                              "bytes per JSON document", "--max-json");
        }
    } while (log_reader_next(&reader->input, &reader->line, error));
    return *error == NULL;
}

static bool read_json(struct file_reader *reader, GError **error)
{
    struct parse_context *context = reader->context;
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_json = false;
    if (!gather_json(reader, text, error)) {
        return false;
    }
    bool is_golden = false;
    if (!import_json(context, text, &is_json, &is_golden, error)) {
        return false;
    }
    /* A golden file may be what --format khronos wrote of an earlier run. */
    reader->is_report = is_golden || own_report_is_json(span_of_string(text));
    if (is_json || reader->is_report) {
        return true;
    }
    struct span rest = span_of_string(text);
    struct stream again = stream_from_memory(&rest, context->file->text);
    struct log_reader input;
    log_reader_init(&input, &again, &context->options->limits);
    bool whole = log_read_all(reader->log, &input, error);
    log_reader_release(&input);
    return whole;
}

static bool read_table(struct file_reader *reader, struct deqp_reader *table, GError **error)
{
    struct parse_context *context = reader->context;
    bool more = !reader->bad_row.text.data || deqp_reader_read(table, &reader->bad_row, error);
    while (more) {
        struct line line = latest_line(reader);
        more = deqp_reader_read(table, &line, error) && context_check_records(context, error) &&
               log_reader_next(&reader->input, &reader->line, error);
    }
    deqp_reader_finish(table);
    return *error == NULL;
}

/* A table or a document in a folder may quote a log, so it is read as one only if it is named. */
static bool is_document(const struct parse_context *context)
{
    struct span name = atom_span(context->file);
    return context->in_collection &&
           span_is_one_of(span_drop(span_drop(name, span_find_last(name, ".")), 1),
                          "csv md markdown html htm xml rels");
}

static bool shows_report(const struct parse_context *context, struct span line, bool is_first)
{
    return own_report_is_markup(line) ||
           (is_first && (own_report_begins(line) || own_report_is_part(atom_span(context->file))));
}

/* The opening lines decide the kind of file. Until they have, they are read as a log. */
static bool read_any(struct file_reader *reader, GError **error)
{
    struct parse_context *context = reader->context;
    size_t lines = 0;
    while (lines < OPENING_LINES && log_reader_next(&reader->input, &reader->line, error)) {
        struct line line = latest_line(reader);
        bool is_first = !reader->has_text && line.text.length > 0;
        reader->is_report = shows_report(context, line.text, is_first);
        reader->has_text = reader->has_text || is_first;
        if (reader->is_report) {
            g_clear_pointer(&reader->log, log_free);
            return true;
        }
        if (is_first && is_document(context)) {
            g_clear_pointer(&reader->log, log_free);
        } else if (is_first && span_starts(line.text, "{")) {
            return read_json(reader, error);
        }
        struct deqp_reader *table = deqp_reader_new(context, &line);
        if (table) {
            g_clear_pointer(&reader->log, log_free);
            return read_table(reader, table, error);
        }
        if (!reader->bad_row.text.data && deqp_is_row_shaped(line.text)) {
            reader->bad_row =
                line_make(atom_span(pool_intern(context->run->pool, line.text)), line.number);
        }
        if (reader->log) {
            log_read_line(reader->log, &reader->line);
        }
        lines += line.text.length > 0 && !span_starts(line.text, "#");
    }
    /* A list of failures that holds only comments says that everything passes. */
    context->run->unlisted_pass = lines == 0 && reader->has_text && deqp_is_failure_list(context);
    return *error == NULL && (!reader->log || log_read_all(reader->log, &reader->input, error));
}

bool file_parse(struct parse_context *context, const struct stream *file, struct file_facts *facts,
                GError **error)
{
    struct file_reader reader = {.context = context, .log = log_new(context)};
    log_reader_init(&reader.input, file, &context->options->limits);
    bool whole = read_any(&reader, error);
    bool is_log = reader.log != NULL;
    if (is_log && whole) {
        reader.is_report = reader.is_report || log_is_report(reader.log);
        if (!reader.is_report) {
            log_finish(reader.log);
        }
    }
    g_clear_pointer(&reader.log, log_free);
    const struct lines *lines = &reader.input.lines;
    *facts = (struct file_facts){lines->is_program ? UINT64_MAX : lines->number * reader.has_text,
                                 reader.is_report};
    log_reader_release(&reader.input);
    toolchain_submit(context, reader.has_text && is_log && !reader.is_report);
    context_share_records(context);
    return whole && context_check_records(context, error);
}

bool file_parse_process(struct parse_context *context, const struct stream *file,
                        const struct process_start *start, const struct process_end *end,
                        GError **error)
{
    struct lines lines;
    lines_init(&lines, file, &context->options->limits);
    struct salvage *reader = salvage_new(context);
    salvage_start(reader, start, 0);
    struct span raw;
    while (lines_next(&lines, &raw, error) && context_check_records(context, error)) {
        struct line line = line_make(raw, lines.number);
        struct marker marker;
        markers_find(context->markers, line.text, &marker);
        salvage_read(reader, &line, &marker);
    }
    if (*error == NULL) {
        (void)salvage_end(reader, end);
    }
    salvage_free(reader);
    lines_release(&lines);
    toolchain_submit(context, false);
    context_share_records(context);
    return *error == NULL && context_check_records(context, error);
}
