#include "report/json/document.h"

enum {
    REPORT_VERSION = 1
};

struct document doc_begin(struct output *output, const char *format)
{
    g_string_append_printf(output->text, "{\"format\": \"%s\", \"version\": %d", format,
                           REPORT_VERSION);
    return (struct document){output, true};
}

void doc_write_member(struct document *document, const char *key, json_t *value)
{
    g_string_append_printf(document->output->text, ",\n \"%s\": ", key);
    codec_dump(document->output->text, value);
}

void doc_begin_array(struct document *document, const char *key)
{
    g_string_append_printf(document->output->text, ",\n \"%s\": [", key);
    document->array_is_empty = true;
}

void doc_write_item(struct document *document, json_t *item)
{
    g_string_append(document->output->text, document->array_is_empty ? "\n  " : ",\n  ");
    document->array_is_empty = false;
    codec_dump(document->output->text, item);
    output_spill(document->output);
}

void doc_end_array(struct document *document)
{
    g_string_append(document->output->text, document->array_is_empty ? "]" : "\n ]");
}

bool doc_end(struct document *document)
{
    g_string_append(document->output->text, "}\n");
    return true;
}

json_t *doc_text_or_null(const char *text)
{
    return text ? json_string(text) : json_null();
}

void doc_put_suite(json_t *record, const struct execution *execution)
{
    codec_put_text(record, "suite", execution->suite, CODEC_FULL);
    codec_put_text(record, "args", execution->label, CODEC_FULL);
}

void doc_put_name(json_t *record, const struct test *test)
{
    doc_put_suite(record, test->execution);
    codec_put_text(record, "test", test->name, CODEC_FULL);
}

void doc_put_place(json_t *record, const struct atom *file, uint64_t line)
{
    codec_put_text(record, "file", file, CODEC_FULL);
    codec_put(record, "line", line ? json_integer((json_int_t)line) : json_null());
}

void doc_put_mismatch(json_t *record, const struct run *run, const struct test *test,
                      const struct mismatch *mismatch)
{
    doc_put_name(record, test);
    codec_put_mismatch(record, mismatch, CODEC_FULL);
    codec_put_text(record, "pattern", run_pattern(run, mismatch)->title, CODEC_FULL);
    doc_put_place(record, mismatch->file, mismatch->line);
}

json_t *doc_run_record(const struct run *run)
{
    json_t *record = json_object();
    codec_put_run(record, run);
    codec_put_text(record, "source", run->name, CODEC_FULL);
    return record;
}

json_t *doc_case_record(const struct test_case *test_case)
{
    json_t *record = test_case ? json_object() : json_null();
    if (test_case) {
        codec_put_case(record, test_case, CODEC_FULL);
    }
    return record;
}

const struct format format_json = {
    "json", "json", {doc_write_run, doc_write_diff, doc_write_history}, false};
