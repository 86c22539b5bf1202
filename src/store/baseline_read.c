#include "model/reading.h"
#include "store/baseline.h"
#include "store/version1.h"
#include "store/version2.h"

#include <errno.h>
#include <sys/stat.h>

#define MISMATCH_START "{\"kind\""
#define DAMAGED "the baseline is damaged or cut"

struct baseline_reader {
    const struct baseline_request *request;
    struct run *run;
    json_t *header;
    uint64_t version;
    GHashTable *masked; /* for version1_mask_again() */
    GHashTable *names;  /* of the tests under the latest suite's line */
    bool repeats_a_test;
    struct test *test; /* whose lines are being read, or NULL */
    uint64_t bytes;
    uint64_t line;
    uint64_t records;
    uint64_t log_line; /* of the last test or mismatch */
    bool ended;
};

static bool fail_at(const struct baseline_reader *reader, const char *cause, GError **error)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": %s", reader->request->name,
                MAX(reader->line, 1), cause);
}

static bool read_header(struct baseline_reader *reader, struct span text, GError **error)
{
    const json_t *header = reader->header = json_loadb(text.data, text.length, 0, NULL);
    if (g_strcmp0(json_string_value(json_object_get(header, "format")), BASELINE_FORMAT) != 0 ||
        !codec_get_count(header, "version", &reader->version) || reader->version == 0) {
        return fail_at(reader, "not a ctsdiff baseline", error);
    }
    if (reader->version > BASELINE_VERSION) {
        g_autofree char *cause = g_strdup_printf("baseline format version %" PRIu64
                                                 " needs a newer ctsdiff; this one reads up to %d",
                                                 reader->version, BASELINE_VERSION);
        return fail_at(reader, cause, error);
    }
    return codec_get_run(header, reader->run) ||
           fail_at(reader, "the baseline's header is damaged", error);
}

static bool read_test(struct baseline_reader *reader, const json_t *record)
{
    struct run *run = reader->run;
    struct test test;
    if (run->executions.count == 0 || !codec_get_test(record, run->pool, &test) ||
        !codec_get_text(record, "file", run->pool, &test.file) ||
        !codec_get_count(record, "line", &test.line)) {
        return false;
    }
    struct execution *execution = ARRAY_LAST(run->executions);
    test.file = json_object_get(record, "file") ? test.file : execution->file;
    test.rules = test.rules->length > 0 ? test.rules : run->rules;
    reader->repeats_a_test = !g_hash_table_add(reader->names, (gpointer)test.name);
    test.stored_line = reader->line;
    reader->log_line = test.line;
    test.passed_only_alone = version2_passed_only_alone(execution, &test);
    reader->test = execution_add_test(execution, reader->run->pool, test);
    return true;
}

static bool read_mismatch(struct baseline_reader *reader, struct span text)
{
    struct test *test = reader->test;
    struct pool *pool = reader->run->pool;
    struct mismatch mismatch;
    uint64_t lines_on = 0;
    if (!test || !codec_read_mismatch(text, pool, test->file, &mismatch, &lines_on)) {
        return false;
    }
    if (atom_is(test->rules, RULES_FIRST)) {
        version1_mask_again(&mismatch, pool, reader->masked);
    }
    mismatch.line = reader->log_line += lines_on; /* a step back wraps around */
    (void)ARRAY_PUSH(test->mismatches, mismatch);
    return true;
}

/* Version 1 has no line that closes a test. */
static bool is_between_tests(const struct baseline_reader *reader)
{
    return !reader->test || reader->version == 1;
}

static bool read_record(struct baseline_reader *reader, struct span text, const json_t *record)
{
    struct run *run = reader->run;
    struct test *test = reader->test;
    if (!record || json_object_get(record, "kind")) {
        return read_mismatch(reader, text);
    }
    if (json_object_get(record, "test")) {
        return is_between_tests(reader) && read_test(reader, record);
    }
    if (json_object_get(record, "case")) {
        struct test_case test_case;
        return test && codec_get_case(record, run->pool, &test_case) &&
               ARRAY_PUSH(test->cases, test_case);
    }
    struct execution execution;
    if (!is_between_tests(reader) || !codec_get_execution(record, run->pool, &execution)) {
        return false;
    }
    run_add_execution(run, &execution);
    g_hash_table_remove_all(reader->names);
    reader->test = NULL;
    return true;
}

static bool read_trailer(struct baseline_reader *reader, const json_t *trailer, GError **error)
{
    reader->ended = true;
    if (reader->version > 1) {
        return !reader->test || fail_at(reader, DAMAGED, error);
    }
    version1_find_resumes(reader->run);
    return version1_adds_up(reader->header, trailer, reader->run, reader->records) ||
           fail_at(reader, "the baseline is damaged: its records do not add up to its totals",
                   error);
}

/* Decoding JSON is most of the cost, and a history of statuses needs few of the lines. */
static bool skip_detail(struct baseline_reader *reader, struct span text)
{
    if (reader->request->depth != BASELINE_STATUSES || !reader->test || !span_ends(text, "}")) {
        return false;
    }
    bool is_mismatch = span_starts(text, MISMATCH_START);
    reader->test->omitted_mismatches += is_mismatch;
    return is_mismatch || span_starts(text, "{\"case\"");
}

static bool read_line(struct baseline_reader *reader, struct span text, GError **error)
{
    if (span_starts(text, "<<<<<<<") || span_starts(text, "=======") ||
        span_starts(text, "|||||||") || span_starts(text, ">>>>>>>")) {
        return fail_at(
            reader, "the baseline holds a merge conflict; keep one side or save it again", error);
    }
    if (reader->ended) {
        return fail_at(reader, "the baseline is damaged: text follows its last line", error);
    }
    if (!reader->header) {
        return read_header(reader, text, error);
    }
    if (span_is(text, BASELINE_TEST_END)) { /* one too many shows that a test's line was lost */
        return g_steal_pointer(&reader->test) || fail_at(reader, DAMAGED, error);
    }
    if (skip_detail(reader, text)) {
        reader->records++;
        return true;
    }
    g_autoptr(json_t) record =
        span_starts(text, MISMATCH_START) ? NULL : json_loadb(text.data, text.length, 0, NULL);
    if (json_object_get(record, "end")) {
        return read_trailer(reader, record, error);
    }
    if (++reader->records > reader->request->limits->records + reader->run->executions.count + 1) {
        return fail_records_limit(error, reader->request->name, reader->request->limits);
    }
    if (!read_record(reader, text, record)) {
        return fail_at(reader, DAMAGED, error);
    }
    return !reader->repeats_a_test ||
           fail_at(reader, "the baseline holds this test twice, as after a merge; delete one",
                   error);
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

static bool read_lines(struct baseline_reader *reader, FILE *file, GError **error)
{
    const struct baseline_request *request = reader->request;
    g_autoptr(GString) line = g_string_new(NULL);
    while (next_line(file, request->limits->line, line)) {
        reader->line++;
        if (line->len > request->limits->line) {
            return fail_line_limit(error, request->name, request->limits);
        }
        reader->bytes += line->len;
        if (reader->bytes > request->limits->bytes) {
            return fail_bytes_limit(error, request->name, request->limits);
        }
        struct span text = span_of_string(line);
        (void)span_strip_prefix(&text, "\xEF\xBB\xBF");
        (void)span_strip_suffix(&text, "\n");
        (void)span_strip_suffix(&text, "\r");
        text = span_trim(text);
        if (text.length == 0) {
            continue;
        }
        if (!read_line(reader, text, error)) {
            return false;
        }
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
    struct baseline_reader reader = {.request = request,
                                     .run = run_new(),
                                     .masked = atom_table_new(),
                                     .names = atom_table_new()};
    bool whole = read_lines(&reader, file, error);
    json_decref(reader.header);
    g_hash_table_unref(reader.masked);
    g_hash_table_unref(reader.names);
    if (!whole) {
        run_free(reader.run);
        return NULL;
    }
    if (request->version) {
        *request->version = reader.version;
    }
    return reader.run;
}

struct run *baseline_load(const struct baseline_request *request, GError **error)
{
    FILE *file = fopen(request->name, "re");
    if (!file) {
        error_set(error, errno == ENOENT ? ERROR_MISSING : ERROR_SYSTEM, "%s: %s", request->name,
                  g_strerror(errno));
        return NULL;
    }
    struct stat status;
    struct run *run = NULL;
    if (request->depth != BASELINE_HEADER && fstat(fileno(file), &status) == 0 &&
        (uint64_t)status.st_size > request->limits->bytes) {
        (void)fail_bytes_limit(error, request->name, request->limits);
    } else {
        run = baseline_read(file, request, error);
    }
    (void)fclose(file); /* it was only read */
    return run;
}

bool baseline_is_at(const char *path)
{
    enum {
        HEAD_BYTES = 128 /* leaves room for a conflict marker above the header */
    };
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file) {
        return false;
    }
    char head[HEAD_BYTES];
    struct span start = {head, fread(head, 1, sizeof head, file)};
    (void)fclose(file); /* it was only read */
    return span_contains(start, "{\"format\": \"" BASELINE_FORMAT "\"");
}
