#include "parse/wrappers/ctest.h"

#define SUITE_CTEST "ctest"

enum {
    LONGEST_NAME = 256
};

void ctest_init(struct ctest *ctest, struct channels *channels)
{
    *ctest = (struct ctest){.channels = channels,
                            .rows = context_new_execution(channels->context),
                            .row = g_string_new(NULL)};
}

void ctest_release(struct ctest *ctest)
{
    execution_release(&ctest->rows);
    g_string_free(ctest->row, TRUE);
}

struct ctest_row {
    struct span name;
    enum status status;
    struct process_end end;
};

/*
 * "name ...   Passed", "name ...***Failed", "name ...***Exception: SegFault". A signal that ctest
 * has no word of its own for stands before the stars: "name ...Subprocess aborted***Exception:".
 */
static struct ctest_row read_row(struct span text)
{
    struct span name;
    struct span word;
    struct span signal = span_of("");
    bool has_word = span_split(text, "***", &name, &word);
    if (!span_split(name, " ...", &name, &signal)) { /* a narrow ctest cuts the name short */
        (void)span_strip_suffix(&name, "Passed");
    }
    while (span_last(name) == '.' || is_blank(span_last(name))) {
        name.length--;
    }
    while (span_starts(signal, ".")) {
        signal = span_drop(signal, 1);
    }
    (void)span_strip_prefix(&word, "Exception:");
    word = span_trim(span_trim(word).length > 0 ? word : signal);
    if (!has_word) {
        return (struct ctest_row){name, STATUS_PASS, {PROCESS_EXITED, 0, span_of("")}};
    }
    if (span_starts(word, "Skipped") || span_contains(word, "(Disabled)")) {
        return (struct ctest_row){name, STATUS_SKIP, {PROCESS_EXITED, 0, word}};
    }
    if (span_starts(word, "Not Run")) {
        return (struct ctest_row){
            name, STATUS_FAIL, {PROCESS_NOT_STARTED, 0, span_of("ctest did not run it")}};
    }
    if (span_starts(word, "Failed")) {
        /* A failure with a reason came from ctest's own pattern, not from the exit status. */
        return (struct ctest_row){
            name, STATUS_FAIL, {PROCESS_EXITED, span_is(word, "Failed"), word}};
    }
    return (struct ctest_row){name, STATUS_CRASH, {PROCESS_KILLED, 0, word}};
}

static bool names_cts(const struct parse_context *context, struct span name)
{
    g_autofree char *lower = g_ascii_strdown(name.data, (gssize)name.length);
    g_strdelimit(lower, "-./: ", '_');
    g_autofree char *words = g_strconcat("_", lower, "_", NULL);
    return strstr(words, "conformance") || strstr(words, "_cts_") ||
           catalogue_suite_within(context->catalogue, name);
}

void ctest_settle_row(struct ctest *ctest)
{
    if (ctest->row->len == 0) {
        return;
    }
    struct parse_context *context = ctest->channels->context;
    struct ctest_row row = read_row(span_of_string(ctest->row));
    if (salvage_end(channels_get(ctest->channels, ctest->row_channel), &row.end)) {
        ctest->has_output = true;
    } else {
        struct span name = span_take(row.name, LONGEST_NAME);
        struct test *test =
            context_add_test(context, &ctest->rows, name, row.status, ctest->row_line);
        test->status_only = true;
        if (row.end.outcome != PROCESS_EXITED) {
            test->message = pool_intern(context->run->pool, row.end.cause);
        }
        ctest->has_cts_row = ctest->has_cts_row || names_cts(context, name);
    }
    string_clear(ctest->row);
}

static void take_row(struct ctest *ctest, const struct marker *marker, uint32_t channel)
{
    uint32_t own = (uint32_t)(marker_number(marker, PART_TEST, 0) & CHANNEL_MASK);
    if (marker_number(marker, PART_COUNT, 0) == marker_number(marker, PART_TOTAL, -1)) {
        ctest->is_unfinished = false;
    }
    if (own != channel && channels_has(ctest->channels, own)) {
        struct ctest_row row = read_row(marker->parts[PART_VALUE]);
        if (salvage_end(channels_get(ctest->channels, own), &row.end)) {
            ctest->has_output = true;
        }
        return;
    }
    (void)salvage_end(channels_get(ctest->channels, channel), NULL);
    string_set(ctest->row, marker->parts[PART_VALUE]);
    ctest->row_line = ctest->line;
    ctest->row_channel = channel;
}

/* If the log is cut, one crash stands for all the commands that it does not reach. */
static void note_cut(struct ctest *ctest)
{
    struct parse_context *context = ctest->channels->context;
    if (ctest->is_unfinished) {
        struct test *test =
            context_add_test(context, &ctest->rows, span_of(SUITE_TEST), STATUS_CRASH, ctest->line);
        test->message =
            pool_intern_text(context->run->pool, "ctest's log ends before its last test");
        test->ends_suite = true;
    }
    ctest->is_unfinished = false;
}

void ctest_read(struct ctest *ctest, const struct line *line, const struct marker *marker,
                uint32_t channel)
{
    struct salvage *reader = channels_get(ctest->channels, channel);
    bool is_message =
        (marker->kind == MARKER_CTEST_COMMAND && channel == 0) ||
        (marker->kind == MARKER_CTEST_START && !ctest->is_unfinished && ctest->row->len == 0);
    if (is_message) {
        salvage_read(reader, line, marker);
        return;
    }
    ctest_settle_row(ctest);
    if (marker->kind == MARKER_CTEST_PROJECT) {
        note_cut(ctest);
        ctest->is_unfinished = true;
    }
    ctest->line = line->number;
    if (marker->kind == MARKER_CTEST_COMMAND) {
        struct process_start start = {marker->parts[PART_VALUE], span_of(""), span_of(""), false};
        ctest->has_commands = true;
        salvage_start(reader, &start, line->number);
    } else if (marker->kind == MARKER_CTEST_ROW) {
        take_row(ctest, marker, channel);
    } else if (marker->kind == MARKER_CTEST_TOTALS || marker->kind == MARKER_CLOSING) {
        ctest->is_unfinished = ctest->is_unfinished && marker->kind == MARKER_CLOSING;
        salvage_close(reader);
    }
}

/* ctest runs other programs too. Beside real logs, only the rows that name the CTS count. */
static void keep_cts_rows(struct ctest *ctest)
{
    struct parse_context *context = ctest->channels->context;
    size_t kept = 0;
    ARRAY_EACH_POINTER(struct test, test, ctest->rows.tests) {
        if (test_is_suite(test) ? ctest->has_cts_row || ctest->has_output
                                : names_cts(context, atom_span(test->name))) {
            ctest->rows.tests.items[kept++] = test;
        }
    }
    ctest->rows.tests.count = kept;
}

void ctest_finish(struct ctest *ctest)
{
    struct parse_context *context = ctest->channels->context;
    bool has_rows = ctest->rows.tests.count > 0;
    bool has_logs = context->run->executions.count > 0;
    if (has_logs && ctest->has_commands) { /* it may be cut before its first row */
        ctest->has_output = true;
    }
    note_cut(ctest);
    if (has_logs || !has_rows || (context->in_collection && !ctest->has_cts_row)) {
        keep_cts_rows(ctest);
    }
    if (ctest->rows.tests.count > 0) {
        ctest->rows.suite = pool_intern_text(context->run->pool, SUITE_CTEST);
        run_add_execution(context->run, &ctest->rows);
        ctest->rows = context_new_execution(context);
    }
}
