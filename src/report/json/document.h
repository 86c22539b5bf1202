/* A JSON document, written a record per line, and the records that several documents share. */
#ifndef CTSDIFF_REPORT_JSON_DOCUMENT_H
#define CTSDIFF_REPORT_JSON_DOCUMENT_H

#include "model/codec.h"
#include "report/report.h"

struct document {
    struct output *output;
    bool array_is_empty;
};

struct document doc_begin(struct output *output, const char *format);
void doc_write_member(struct document *document, const char *key, json_t *value);
void doc_begin_array(struct document *document, const char *key);
void doc_write_item(struct document *document, json_t *item);
void doc_end_array(struct document *document);
bool doc_end(struct document *document);
json_t *doc_text_or_null(const char *text);
void doc_put_suite(json_t *record, const struct execution *execution);
void doc_put_name(json_t *record, const struct test *test);
void doc_put_place(json_t *record, const struct atom *file, uint64_t line);
void doc_put_mismatch(json_t *record, const struct run *run, const struct test *test,
                      const struct mismatch *mismatch);
json_t *doc_run_record(const struct run *run);
json_t *doc_case_record(const struct test_case *test_case);

report_writer doc_write_run;
report_writer doc_write_diff;
report_writer doc_write_history;

#endif
