#include "parse/journal/journal.h"

#include "input/lines.h"

static const char *const end_names[] = {[END_UNRECORDED] = "",
                                        [END_EXITED] = "exit",
                                        [END_SIGNALLED] = "signal",
                                        [END_NOT_STARTED] = "not-started",
                                        [END_TIMED_OUT] = "timeout",
                                        [END_FLOODED] = "flood",
                                        [END_INTERRUPTED] = "interrupted",
                                        [END_INTERRUPTED_AGAIN] = "interrupted-again",
                                        [END_ABANDONED] = "abandoned",
                                        [END_STOPPED] = "stopped",
                                        [END_LINK_LOST] = "link-lost"};

const char *journal_end_name(enum journal_end end)
{
    return end_names[end];
}

void journal_free(struct journal *journal)
{
    if (!journal) {
        return;
    }
    ARRAY_EACH(struct journal_row, row, journal->rows) {
        ARRAY_EACH(struct journal_process, process, row->processes) {
            json_decref(process->seconds);
        }
        ARRAY_RELEASE(row->processes);
        ARRAY_RELEASE(row->ranges);
        json_decref(row->excluded);
        g_ptr_array_unref(row->listed);
        g_ptr_array_unref(row->tests);
    }
    ARRAY_RELEASE(journal->rows);
    json_decref(journal->libraries);
    json_decref(journal->records);
    g_free(journal);
}

char *journal_next_log(const struct journal *journal, size_t row)
{
    const struct journal_row *of = &journal->rows.items[row];
    g_autofree char *suite =
        g_strcanon(g_strdup(of->suite), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%03zu-%04zu-%s.log", row + 1, of->processes.count + 1, suite);
}

static bool strip_number(struct span *name, size_t least_digits)
{
    size_t digits = span_digits(*name).length;
    *name = span_drop(*name, digits);
    return digits >= least_digits && span_strip_prefix(name, "-");
}

bool journal_is_log_name(struct span name)
{
    return strip_number(&name, strlen("001")) && strip_number(&name, strlen("0001")) &&
           span_strip_suffix(&name, ".log") && span_is_word(name);
}

static bool read_names(const json_t *array, GPtrArray *names)
{
    for (size_t index = 0; index < json_array_size(array); index++) {
        const char *name = json_string_value(json_array_get(array, index));
        if (!name) {
            return false;
        }
        g_ptr_array_add(names, (gpointer)name);
    }
    return json_is_array(array);
}

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool read_range(json_t *pair, struct case_range *range)
{
    int first = 0;
    int count = 0;
    if (json_unpack(pair, "[ii]", &first, &count) != 0 || first < 0 || count < 0) {
        return false;
    }
    *range = (struct case_range){(unsigned)first, (unsigned)count};
    return true;
}

static bool add_row(struct journal *journal, json_t *object)
{
    struct journal_row blank = {
        .listed = g_ptr_array_new(), .tests = g_ptr_array_new(), .excluded = json_object()};
    struct journal_row *row = ARRAY_PUSH(journal->rows, blank);
    json_t *listed = NULL;
    json_t *tests = NULL;
    int whole = 0;
    if (json_unpack(object, "{s:s, s:s, s:s, s:s, s:s, s:o, s:o, s:b}", "title", &row->title,
                    "command", &row->command, "suite", &row->suite, "args", &row->args, "selection",
                    &row->selection, "listed", &listed, "tests", &tests, "whole", &whole) != 0) {
        return false;
    }
    row->whole = whole;
    const json_t *ranges = json_object_get(object, "ranges");
    for (size_t index = 0; index < json_array_size(ranges); index++) {
        struct case_range range;
        if (!read_range(json_array_get(ranges, index), &range)) {
            return false;
        }
        (void)ARRAY_PUSH(row->ranges, range);
    }
    return read_names(listed, row->listed) && read_names(tests, row->tests);
}

static bool apply_head(struct journal *journal, json_t *head)
{
    json_t *rows = NULL;
    if (json_unpack(head, "{s:i, s:s, s:s, s:i, s:i, s:o}", "version", &journal->version, "split",
                    &journal->split, "device_type", &journal->device_type, "shard", &journal->shard,
                    "shards", &journal->shards, "rows", &rows) != 0 ||
        journal->shard < 1 || journal->shard > journal->shards ||
        journal->shards > JOURNAL_MOST_SHARDS) {
        return false;
    }
    for (size_t index = 0; index < json_array_size(rows); index++) {
        if (!add_row(journal, json_array_get(rows, index))) {
            return false;
        }
    }
    journal->boot = text_in(head, "boot");
    journal->head = head;
    return journal->rows.count > 0;
}

static bool apply_start(struct journal_row *row, json_t *record)
{
    struct journal_process process = {
        .log = text_in(record, "log"),
        .cause = "",
        .retries = text_in(record, "retries"),
        .repeats = (size_t)json_integer_value(json_object_get(record, "repeats"))};
    if (!process.log || !journal_is_log_name(span_of(process.log)) ||
        process.repeats > row->processes.count ||
        (row->ranges.count > 0 && !read_range(json_object_get(record, "cases"), &process.cases))) {
        return false;
    }
    process.seconds = json_object();
    (void)ARRAY_PUSH(row->processes, process);
    return true;
}

static bool apply_exclude(struct journal_row *row, json_t *record)
{
    const char *test = NULL;
    const char *reason = NULL;
    if (json_unpack(record, "{s:s, s:s}", "test", &test, "reason", &reason) != 0) {
        return false;
    }
    codec_put(row->excluded, test, json_string(reason));
    return true;
}

static bool apply_test(struct journal_process *process, json_t *record)
{
    const char *test = NULL;
    double seconds = 0;
    if (json_unpack(record, "{s:s, s:F}", "test", &test, "seconds", &seconds) != 0) {
        return false;
    }
    codec_put(process->seconds, test, json_real(seconds));
    return true;
}

static bool apply_end(struct journal_process *process, json_t *record)
{
    const char *how = NULL;
    json_int_t bytes = 0;
    if (json_unpack(record, "{s:s, s?i, s?s, s?I}", "how", &how, "code", &process->code, "cause",
                    &process->cause, "bytes", &bytes) != 0) {
        return false;
    }
    process->bytes = (uint64_t)bytes;
    for (size_t end = 0; end < G_N_ELEMENTS(end_names); end++) {
        if (strcmp(how, end_names[end]) == 0) {
            process->end = (enum journal_end)end;
        }
    }
    return process->end != END_UNRECORDED;
}

static bool has_text(const json_t *record, const char *key, const char *text)
{
    return g_strcmp0(text_in(record, key), text) == 0;
}

static bool is_head(const json_t *record)
{
    return has_text(record, "format", JOURNAL_FORMAT);
}

bool journal_apply(struct journal *journal, json_t *record)
{
    /* Command lines are for people. Kept, they would make each fork() of a long run slower. */
    json_t *kept = journal->head ? json_copy(record) : json_incref(record);
    (void)json_object_del(kept, "command");
    codec_append(journal->records, kept);
    if (!journal->head) {
        return is_head(record) && apply_head(journal, record);
    }
    if (has_text(record, "event", "resume")) {
        journal->boot = text_in(record, "boot");
        return true;
    }
    if (has_text(record, "event", "libraries")) {
        return json_object_update(journal->libraries, json_object_get(record, "files")) == 0;
    }
    json_int_t number = json_integer_value(json_object_get(record, "row"));
    if (number < 1 || (size_t)number > journal->rows.count) {
        return false;
    }
    struct journal_row *row = &journal->rows.items[number - 1];
    if (has_text(record, "event", "exclude")) {
        return apply_exclude(row, record);
    }
    if (row->processes.count > 0 && ARRAY_LAST(row->processes)->end == END_UNRECORDED) {
        struct journal_process *running = ARRAY_LAST(row->processes);
        if (has_text(record, "event", "test")) {
            return apply_test(running, record);
        }
        return has_text(record, "event", "end") && apply_end(running, record);
    }
    if (has_text(record, "event", "done")) {
        row->done = true;
        row->left_out = text_in(record, "cause");
        return row->processes.count > 0 || json_object_size(row->excluded) > 0;
    }
    return has_text(record, "event", "start") && apply_start(row, record);
}

static bool fail_damaged(GError **error, const char *name, uint64_t line)
{
    return FAIL(error, ERROR_BAD_INPUT, "%s:%" PRIu64 ": the journal is damaged", name, line);
}

static bool read_records(struct journal *journal, struct lines *lines, GError **error)
{
    uint64_t cut_line = 0; /* only the start of another invocation may follow it */
    struct span line;
    while (lines_next(lines, &line, error)) {
        if (span_trim(line).length == 0) {
            continue;
        }
        g_autoptr(json_t) record = json_loadb(line.data, line.length, 0, NULL);
        if (!json_is_object(record)) {
            cut_line = cut_line ? cut_line : lines->number;
            continue;
        }
        if (is_head(record) &&
            json_integer_value(json_object_get(record, "version")) > JOURNAL_VERSION) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: a newer ctsdiff wrote this journal",
                        lines->name);
        }
        if (cut_line && !is_head(record) && !has_text(record, "event", "resume")) {
            return fail_damaged(error, lines->name, cut_line);
        }
        if (!journal_apply(journal, record)) {
            return fail_damaged(error, lines->name, lines->number);
        }
        cut_line = 0;
    }
    return *error == NULL;
}

struct journal *journal_read(const struct stream *stream, GError **error)
{
    /* The user's limits may be set low to stop floods, and the head's line names every test. */
    const struct limits limits = LIMITS_DEFAULT;
    struct journal *journal = g_new0(struct journal, 1);
    journal->records = json_array();
    journal->libraries = json_object();
    struct lines lines;
    lines_init(&lines, stream, &limits);
    if (!read_records(journal, &lines, error)) {
        g_clear_pointer(&journal, journal_free);
    }
    lines_release(&lines);
    return journal;
}

struct journal *journal_read_file(const char *path, GError **error)
{
    struct stream stream;
    if (!stream_open(&stream, path, error)) {
        return NULL;
    }
    struct journal *journal = journal_read(&stream, error);
    stream_close(&stream);
    return journal;
}
