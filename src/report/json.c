/* One JSON document, written a record at a time and a record per line. */
#include "model/codec.h"
#include "report/digest.h"
#include "report/report.h"

enum {
    REPORT_VERSION = 1
};

struct writer {
    struct output *output;
    bool array_is_empty;
};

static struct writer begin_document(struct output *output, const char *format)
{
    g_string_append_printf(output->text, "{\"format\": \"%s\", \"version\": %d", format,
                           REPORT_VERSION);
    return (struct writer){output, true};
}

static void write_member(struct writer *writer, const char *key, json_t *value)
{
    g_string_append_printf(writer->output->text, ",\n \"%s\": ", key);
    codec_dump(writer->output->text, value);
}

static void begin_array(struct writer *writer, const char *key)
{
    g_string_append_printf(writer->output->text, ",\n \"%s\": [", key);
    writer->array_is_empty = true;
}

static void write_item(struct writer *writer, json_t *item)
{
    g_string_append(writer->output->text, writer->array_is_empty ? "\n  " : ",\n  ");
    writer->array_is_empty = false;
    codec_dump(writer->output->text, item);
    output_spill(writer->output);
}

static void end_array(struct writer *writer)
{
    g_string_append(writer->output->text, writer->array_is_empty ? "]" : "\n ]");
}

static bool end_document(struct writer *writer)
{
    g_string_append(writer->output->text, "}\n");
    return true;
}

static json_t *text_or_null(const char *text)
{
    return text ? json_string(text) : json_null();
}

static void put_suite(json_t *record, const struct execution *execution)
{
    codec_put_text(record, "suite", execution->suite, CODEC_FULL);
    codec_put_text(record, "args", execution->label, CODEC_FULL);
}

static void put_name(json_t *record, const struct test *test)
{
    put_suite(record, test->execution);
    codec_put_text(record, "test", test->name, CODEC_FULL);
}

static void put_place(json_t *record, const struct atom *file, uint64_t line)
{
    codec_put_text(record, "file", file, CODEC_FULL);
    codec_put(record, "line", line ? json_integer((json_int_t)line) : json_null());
}

static void put_mismatch(json_t *record, const struct run *run, const struct test *test,
                         const struct mismatch *mismatch)
{
    put_name(record, test);
    codec_put_mismatch(record, mismatch, CODEC_FULL);
    codec_put_text(record, "pattern", run_pattern(run, mismatch)->title, CODEC_FULL);
    put_place(record, mismatch->file, mismatch->line);
}

static json_t *run_record(const struct run *run)
{
    json_t *record = json_object();
    codec_put_run(record, run);
    codec_put_text(record, "source", run->name, CODEC_FULL);
    return record;
}

static json_t *case_record(const struct test_case *test_case)
{
    json_t *record = test_case ? json_object() : json_null();
    if (test_case) {
        codec_put_case(record, test_case, CODEC_FULL);
    }
    return record;
}

static json_t *test_record(const struct test *test)
{
    json_t *record = json_object();
    put_name(record, test);
    codec_put_test(record, test);
    codec_put_text(record, "message", test->message, CODEC_FULL);
    put_place(record, test->file, test->line);
    json_t *cases = json_array();
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        codec_append(cases, case_record(test_case));
    }
    codec_put(record, "cases", cases);
    return record;
}

static void write_run_records(struct writer *writer, const struct run *run)
{
    begin_array(writer, "suites");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        json_t *record = json_object();
        put_suite(record, execution);
        codec_put_execution(record, execution);
        write_item(writer, record);
    }
    end_array(writer);
    begin_array(writer, "tests");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            write_item(writer, test_record(test));
        }
    }
    end_array(writer);
    begin_array(writer, "mismatches");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
                json_t *record = json_object();
                put_mismatch(record, run, test, mismatch);
                write_item(writer, record);
            }
        }
    }
    end_array(writer);
}

static bool write_run(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct run *run = report->run;
    struct writer writer = begin_document(output, "ctsdiff-run");
    write_member(&writer, "run", run_record(run));
    write_run_records(&writer, run);
    begin_array(&writer, "patterns");
    ARRAY_EACH(const struct pattern, pattern, run->patterns) {
        json_t *record = json_object();
        codec_put_text(record, "pattern", pattern->title, CODEC_FULL);
        codec_put_count(record, "count", pattern->count);
        write_item(&writer, record);
    }
    end_array(&writer);
    begin_array(&writer, "warnings");
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        write_item(&writer, json_string((*warning)->text));
    }
    end_array(&writer);
    return end_document(&writer);
}

static json_t *summary_record(const struct diff *diff)
{
    json_t *record = json_object();
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        codec_put_count(record, change_name(change), diff->counts[change]);
    }
    codec_put_count(record, "gating", diff->gating);
    codec_put_count(record, "excused", diff->excused);
    codec_put_count(record, "persisting_crashes", diff->persisting_crashes);
    json_t *mismatches = json_object();
    for (enum record_change change = RECORD_NEW; change <= RECORD_CHANGED; change++) {
        codec_put_count(mismatches, record_change_name(change), diff->mismatch_counts[change]);
    }
    size_t fresh = diff->mismatch_counts[RECORD_NEW] + diff->mismatch_counts[RECORD_CHANGED];
    codec_put_count(mismatches, "unchanged", run_totals(diff->new_run).mismatches - fresh);
    codec_put(record, "mismatches", mismatches);
    return record;
}

static json_t *change_record(const struct comparison *comparison)
{
    json_t *record = json_object();
    put_name(record, comparison_test(comparison));
    codec_put(record, "change", json_string(change_name(comparison->change)));
    codec_put(record, "old", text_or_null(comparison->old_status));
    codec_put(record, "new", text_or_null(comparison->new_status));
    codec_put(record, "gates", json_boolean(comparison->gates));
    g_autoptr(GString) note = g_string_new(NULL);
    digest_change(note, comparison);
    codec_put(record, "note", json_string(note->str));
    codec_put(record, "reason",
              text_or_null(comparison->excuse ? comparison->excuse->reason : NULL));
    const struct test *placed = comparison->new_test ? comparison->new_test : comparison->old_test;
    put_place(record, placed->file, placed->line);
    json_t *cases = json_array();
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        json_t *sides = json_object();
        codec_put(sides, "old", case_record(change->old_case));
        codec_put(sides, "new", case_record(change->new_case));
        codec_append(cases, sides);
    }
    codec_put(record, "cases", cases);
    return record;
}

static void write_diff_records(struct writer *writer, const struct diff *diff)
{
    begin_array(writer, "changes");
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->change != CHANGE_NONE) {
            write_item(writer, change_record(comparison));
        }
    }
    end_array(writer);
    begin_array(writer, "mismatches");
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
            json_t *record = json_object();
            codec_put(record, "change", json_string(record_change_name(change->change)));
            put_mismatch(record, diff_run_of(diff, change), comparison_test(comparison),
                         change->mismatch);
            codec_put(record, "old_actual",
                      text_or_null(change->old_actual ? change->old_actual->text : NULL));
            write_item(writer, record);
        }
    }
    end_array(writer);
}

static bool write_diff(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct diff *diff = report->diff;
    struct writer writer = begin_document(output, "ctsdiff-diff");
    write_member(&writer, "old", run_record(diff->old_run));
    write_member(&writer, "new", run_record(diff->new_run));
    write_member(&writer, "regressed", json_boolean(diff->gating > 0));
    write_member(&writer, "summary", summary_record(diff));
    write_diff_records(&writer, diff);
    begin_array(&writer, "patterns");
    ARRAY_EACH(const struct pattern_change, pattern, diff->patterns) {
        json_t *record = json_object();
        codec_put_text(record, "pattern", pattern->title, CODEC_FULL);
        codec_put_count(record, "old", pattern->old_count);
        codec_put_count(record, "new", pattern->new_count);
        write_item(&writer, record);
    }
    end_array(&writer);
    begin_array(&writer, "warnings");
    for (guint index = 0; index < diff->warnings->len; index++) {
        write_item(&writer, json_string(diff->warnings->pdata[index]));
    }
    end_array(&writer);
    return end_document(&writer);
}

static json_t *revision_name(const struct history *history, size_t index)
{
    return text_or_null(index == NO_REVISION ? NULL : history->revisions.items[index].name->text);
}

static json_t *timeline_record(const struct history *history, const struct timeline *timeline)
{
    json_t *record = json_object();
    codec_put_text(record, "suite", timeline->suite, CODEC_FULL);
    codec_put_text(record, "args", timeline->args, CODEC_FULL);
    codec_put_text(record, "test", timeline->test, CODEC_FULL);
    codec_put(record, "failing", json_boolean(timeline->failing));
    codec_put(record, "last_good", revision_name(history, timeline->last_good));
    codec_put(record, "first_bad", revision_name(history, timeline->first_bad));
    codec_put(record, "flaky", json_boolean(timeline->flaky));
    codec_put_count(record, "flips", timeline->flips);
    json_t *stretches = json_array();
    ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
        json_t *item = json_object();
        codec_put(item, "revision", revision_name(history, stretch->first));
        codec_put(item, "through",
                  revision_name(history, stretch_last(history, timeline, stretch)));
        codec_put(item, "status", text_or_null(stretch->absent ? NULL : stretch_status(stretch)));
        codec_put_count(item, "mismatches", stretch->mismatches);
        codec_append(stretches, item);
    }
    codec_put(record, "timeline", stretches);
    return record;
}

static bool write_history(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct history *history = report->history;
    struct writer writer = begin_document(output, "ctsdiff-history");
    write_member(&writer, "driver", json_string(history->driver->text));
    write_member(&writer, "steady", json_integer((json_int_t)history->steady));
    begin_array(&writer, "revisions");
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        json_t *record = json_object();
        codec_put_text(record, "revision", revision->name, CODEC_FULL);
        codec_put_text(record, "date", revision->date, CODEC_FULL);
        codec_put_totals(record, &revision->totals);
        write_item(&writer, record);
    }
    end_array(&writer);
    begin_array(&writer, "tests");
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        write_item(&writer, timeline_record(history, timeline));
    }
    end_array(&writer);
    return end_document(&writer);
}

const struct format format_json = {"json", "json", {write_run, write_diff, write_history}, false};
