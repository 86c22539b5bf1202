#include "report/json/document.h"

static json_t *test_record(const struct test *test)
{
    json_t *record = json_object();
    doc_put_name(record, test);
    codec_put_test(record, test);
    codec_put_text(record, "message", test->message, CODEC_FULL);
    doc_put_place(record, test->file, test->line);
    json_t *cases = json_array();
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        codec_append(cases, doc_case_record(test_case));
    }
    codec_put(record, "cases", cases);
    return record;
}

static void write_run_records(struct document *document, const struct run *run)
{
    doc_begin_array(document, "suites");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        json_t *record = json_object();
        doc_put_suite(record, execution);
        codec_put_execution(record, execution);
        doc_write_item(document, record);
    }
    doc_end_array(document);
    doc_begin_array(document, "tests");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            doc_write_item(document, test_record(test));
        }
    }
    doc_end_array(document);
    doc_begin_array(document, "mismatches");
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
                json_t *record = json_object();
                doc_put_mismatch(record, run, test, mismatch);
                doc_write_item(document, record);
            }
        }
    }
    doc_end_array(document);
}

bool doc_write_run(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct run *run = report->run;
    struct document document = doc_begin(output, "ctsdiff-run");
    doc_write_member(&document, "run", doc_run_record(run));
    write_run_records(&document, run);
    doc_begin_array(&document, "patterns");
    ARRAY_EACH(const struct pattern, pattern, run->patterns) {
        json_t *record = json_object();
        codec_put_text(record, "pattern", pattern->title, CODEC_FULL);
        codec_put_count(record, "count", pattern->count);
        doc_write_item(&document, record);
    }
    doc_end_array(&document);
    doc_begin_array(&document, "warnings");
    ARRAY_EACH(const struct atom *const, warning, run->warnings) {
        doc_write_item(&document, json_string((*warning)->text));
    }
    doc_end_array(&document);
    return doc_end(&document);
}
