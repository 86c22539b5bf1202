#include "model/codec.h"
#include "store/baseline.h"

#include <errno.h>

struct reader {
    const struct baseline_request *request;
    struct run *run;
    struct run_totals promised; /* by the header */
    uint64_t line;
    uint64_t records;
    uint64_t log_line; /* of the last test or mismatch */
    bool ended;
};

static bool fail_at(const struct reader *reader, const char *cause, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": %s", reader->request->name,
                MAX(reader->line, 1), cause);
}

static bool read_header(struct reader *reader, const json_t *header, GError **error)
{
    uint64_t version = 0;
    if (g_strcmp0(json_string_value(json_object_get(header, "format")), BASELINE_FORMAT) != 0 ||
        !codec_get_count(header, "version", &version) || version == 0) {
        return fail_at(reader, "not a ctsdiff baseline", error);
    }
    if (version > BASELINE_VERSION) {
        g_autofree char *cause = g_strdup_printf("baseline format version %" PRIu64
                                                 " needs a newer ctsdiff; this one reads up to %d",
                                                 version, BASELINE_VERSION);
        return fail_at(reader, cause, error);
    }
    uint64_t count = 0;
    bool valid =
        codec_get_run(header, reader->run) && codec_get_count(header, "mismatches", &count);
    reader->promised.mismatches = count;
    for (enum status status = STATUS_SKIP; status <= STATUS_CRASH; status++) {
        valid = valid && codec_get_count(header, status_name(status), &count);
        reader->promised.by_status[status] = count;
        reader->promised.tests += count;
    }
    return valid || fail_at(reader, "the baseline's header is damaged", error);
}

static struct test *last_test(const struct reader *reader)
{
    const struct run *run = reader->run;
    struct execution *execution = run->executions.count ? ARRAY_LAST(run->executions) : NULL;
    return execution && execution->tests.count ? ARRAY_LAST(execution->tests) : NULL;
}

static bool get_file(const json_t *record, struct pool *pool, const struct atom *inherited,
                     const struct atom **file)
{
    *file = inherited;
    return !json_object_get(record, "file") || codec_get_text(record, "file", pool, file);
}

static bool read_test(struct reader *reader, const json_t *record)
{
    struct run *run = reader->run;
    struct test test;
    if (run->executions.count == 0 || !codec_get_test(record, run->pool, &test) ||
        !get_file(record, run->pool, ARRAY_LAST(run->executions)->file, &test.file) ||
        !codec_get_count(record, "line", &test.line)) {
        return false;
    }
    reader->log_line = test.line;
    struct execution *execution = ARRAY_LAST(run->executions);
    (void)ARRAY_PUSH(execution->tests, test);
    return true;
}

static bool read_mismatch(struct reader *reader, struct test *test, const json_t *record)
{
    struct pool *pool = reader->run->pool;
    struct mismatch mismatch;
    uint64_t lines_on = 0;
    if (!codec_get_mismatch(record, pool, &mismatch) ||
        !get_file(record, pool, test->file, &mismatch.file) ||
        !codec_get_count(record, "lines_on", &lines_on)) {
        return false;
    }
    mismatch.line = reader->log_line += lines_on; /* a step back wraps around */
    (void)ARRAY_PUSH(test->mismatches, mismatch);
    return true;
}

static bool read_record(struct reader *reader, const json_t *record)
{
    struct run *run = reader->run;
    struct test *test = last_test(reader);
    if (json_object_get(record, "test")) {
        return read_test(reader, record);
    }
    if (json_object_get(record, "kind")) {
        return test && read_mismatch(reader, test, record);
    }
    if (json_object_get(record, "case")) {
        struct test_case test_case;
        return test && codec_get_case(record, run->pool, &test_case) &&
               ARRAY_PUSH(test->cases, test_case);
    }
    struct execution execution;
    bool valid = codec_get_execution(record, run->pool, &execution);
    if (valid) {
        run_add_execution(run, &execution);
    }
    return valid;
}

static bool read_trailer(struct reader *reader, const json_t *trailer, GError **error)
{
    uint64_t records = 0;
    struct run_totals read = run_totals(reader->run);
    reader->ended = true;
    return (codec_get_count(trailer, "end", &records) && records == reader->records &&
            memcmp(read.by_status, reader->promised.by_status, sizeof read.by_status) == 0) ||
           fail_at(reader, "the baseline is damaged: its records do not add up to its totals",
                   error);
}

/* Decoding JSON is most of the cost, and a history of statuses needs few of the lines. */
static bool skip_detail(struct reader *reader, struct span text)
{
    struct test *test = last_test(reader);
    if (reader->request->depth != BASELINE_STATUSES || !test || !span_ends(text, "}")) {
        return false;
    }
    bool is_mismatch = span_starts(text, "{\"kind\"");
    test->omitted_mismatches += is_mismatch;
    return is_mismatch || span_starts(text, "{\"case\"");
}

static bool read_line(struct reader *reader, struct span text, bool first, GError **error)
{
    if (span_starts(text, "<<<<<<<") || span_starts(text, "=======") ||
        span_starts(text, ">>>>>>>")) {
        return fail_at(
            reader, "the baseline holds a merge conflict; keep one side or save it again", error);
    }
    if (reader->ended) {
        return fail_at(reader, "the baseline is damaged: text follows its last line", error);
    }
    if (skip_detail(reader, text)) {
        reader->records++;
        return true;
    }
    g_autoptr(json_t) record = json_loadb(text.data, text.length, 0, NULL);
    if (first) {
        return read_header(reader, record, error);
    }
    if (json_object_get(record, "end")) {
        return read_trailer(reader, record, error);
    }
    if (++reader->records > reader->request->limits->records + reader->run->executions.count + 1) {
        return fail_records_limit(error, reader->request->name, reader->request->limits);
    }
    return read_record(reader, record) || fail_at(reader, "the baseline is damaged or cut", error);
}

/* Reads up to the line limit, so that a file with no line ends cannot fill the memory. */
static bool next_line(FILE *file, uint64_t limit, GString *line)
{
    char piece[4096];
    string_clear(line);
    while (line->len <= limit && span_last(span_of_string(line)) != '\n' &&
           fgets(piece, sizeof piece, file)) {
        g_string_append(line, *piece ? piece : "\x01"); /* a NUL is damage, not a blank line */
    }
    return line->len > 0;
}

static bool read_lines(struct reader *reader, FILE *file, GError **error)
{
    const struct baseline_request *request = reader->request;
    g_autoptr(GString) line = g_string_new(NULL);
    bool first = true;
    while (next_line(file, request->limits->line, line)) {
        reader->line++;
        if (line->len > request->limits->line) {
            return fail_line_limit(error, request->name, request->limits);
        }
        struct span text = span_of_string(line);
        (void)span_strip_prefix(&text, "\xEF\xBB\xBF");
        (void)span_strip_suffix(&text, "\n");
        (void)span_strip_suffix(&text, "\r");
        text = span_trim(text);
        if (text.length == 0) {
            continue;
        }
        if (!read_line(reader, text, first, error)) {
            return false;
        }
        first = false;
        if (request->depth == BASELINE_HEADER) {
            return true;
        }
    }
    if (ferror(file)) {
        return FAIL_ERRNO(error, request->name);
    }
    return reader->ended || fail_at(reader, "the baseline is cut: its last line is missing", error);
}

struct run *baseline_read(FILE *file, const struct baseline_request *request, GError **error)
{
    struct reader reader = {.request = request, .run = run_new()};
    if (!read_lines(&reader, file, error)) {
        run_free(reader.run);
        return NULL;
    }
    if (request->totals) {
        *request->totals = reader.promised;
    }
    return reader.run;
}

struct run *baseline_load(const struct baseline_request *request, GError **error)
{
    FILE *file = fopen(request->name, "re");
    if (!file) {
        (void)FAIL_ERRNO(error, request->name);
        return NULL;
    }
    struct run *run = baseline_read(file, request, error);
    (void)fclose(file); /* it was only read */
    return run;
}
