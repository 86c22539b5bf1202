/* The view's tables, with the model's own members where a report must be read back as a run. */
#include "diff/ulp.h"
#include "report/json/document.h"
#include "report/writeup.h"
#include "view/matrix.h"

#include <math.h>

enum {
    REPORT_VERSION = 1
};

static void write_side(struct document *document, const char *key, const struct run *run)
{
    jsonw_open(doc_member(document), key, '{');
    encode_run(&document->json, run);
    jsonw_atom(&document->json, "source", run->name);
    if (run->unfinished->length > 0) {
        jsonw_atom(&document->json, "unfinished", run->unfinished);
    }
    if (run->missing_shards->length > 0) {
        jsonw_atom(&document->json, "missing_shards", run->missing_shards);
    }
    jsonw_close(&document->json, '}');
}

static void write_case(struct json_writer *json, const char *key, const struct test *test,
                       const struct test_case *test_case)
{
    if (!test_case) {
        jsonw_text(json, key, NULL);
        return;
    }
    double limit = 0;
    jsonw_open(json, key, '{');
    encode_case(json, test_case, ENCODE_REPORT);
    jsonw_real(json, "ulp_limit", ulp_limit(test, test_case, &limit) ? limit : (double)NAN);
    jsonw_close(json, '}');
}

static void write_variant(struct document *document, const struct entry *entry)
{
    if (document->variants) {
        size_t variant = document->variants[entry - document->view->entries.items];
        jsonw_integer(&document->json, "variant", (int64_t)variant);
    }
}

static void extend_test(struct document *document, const struct topic *topic)
{
    const struct test *test = topic->entry->now;
    encode_test(&document->json, test, view_run(document->view)->rules, ENCODE_REPORT);
    write_variant(document, topic->entry);
    jsonw_open(&document->json, "cases", '[');
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        write_case(&document->json, NULL, test, test_case);
    }
    jsonw_close(&document->json, ']');
}

static void extend_change(struct document *document, const struct topic *topic)
{
    const struct comparison *comparison = topic->entry->comparison;
    jsonw_open(&document->json, "cases", '[');
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        jsonw_open(&document->json, NULL, '{');
        write_case(&document->json, "old", comparison->old_test, change->old_case);
        write_case(&document->json, "new", comparison->new_test, change->new_case);
        jsonw_close(&document->json, '}');
    }
    jsonw_close(&document->json, ']');
}

static void extend_mismatch(struct document *document, const struct topic *topic)
{
    encode_mismatch(&document->json, topic->record.mismatch, ENCODE_REPORT);
    write_variant(document, topic->entry);
}

static void write_triage(struct document *document)
{
    const struct view *view = document->view;
    jsonw_text(doc_member(document), "filter", *view->scope ? view->scope : NULL);
    doc_table(document, "causes", TABLE_CAUSES, NULL, "");
    doc_begin_list(document, "untriaged");
    ARRAY_EACH(const struct entry, entry, view->entries) {
        if (entry->untriaged) {
            g_autofree char *name = entry_plain_name(entry);
            jsonw_text(doc_item(document), NULL, name);
        }
    }
    doc_end_list(document);
}

/* An item for each stretch of tests that have one origin. */
static void write_suites(struct document *document)
{
    const struct view *view = document->view;
    const struct test *previous = NULL;
    size_t count = 0;
    doc_begin_list(document, "suites");
    for (size_t index = 0; index < view->entries.count; index++) {
        const struct test *test = view->entries.items[index].test;
        if (!previous || previous->execution != test->execution ||
            previous->origin != test->origin) {
            jsonw_open(doc_item(document), NULL, '{');
            encode_execution(&document->json, test->execution, test->origin);
            jsonw_atom(&document->json, "args", test->execution->label);
            jsonw_close(&document->json, '}');
            count++;
        }
        document->variants[index] = count - 1;
        previous = test;
    }
    doc_end_list(document);
}

static void write_run(struct document *document)
{
    g_autofree size_t *variants = g_new(size_t, document->view->entries.count);
    document->variants = variants;
    write_side(document, "run", view_run(document->view));
    write_triage(document);
    write_suites(document);
    doc_table(document, "tests", TABLE_TESTS, extend_test, "test attempts flaky");
    doc_table(document, "mismatches", TABLE_MISMATCHES, extend_mismatch, "");
    doc_table(document, "patterns", TABLE_PATTERNS, NULL, "");
    document->variants = NULL;
}

static void write_summary(struct json_writer *json, const struct diff *diff)
{
    jsonw_open(json, "summary", '{');
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        jsonw_integer(json, change_name(change), (int64_t)diff->counts[change]);
    }
    jsonw_integer(json, "gating", (int64_t)diff->gating);
    jsonw_integer(json, "excused", (int64_t)diff->excused);
    jsonw_integer(json, "allowed_flakes", (int64_t)diff->allowed_flakes);
    jsonw_integer(json, "persisting_crashes", (int64_t)diff->persisting_crashes);
    jsonw_open(json, "mismatches", '{');
    for (enum record_change change = RECORD_NEW; change <= RECORD_CHANGED; change++) {
        jsonw_integer(json, record_change_name(change), (int64_t)diff->mismatch_counts[change]);
    }
    size_t fresh = diff->mismatch_counts[RECORD_NEW] + diff->mismatch_counts[RECORD_CHANGED];
    size_t all = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        all += comparison->new_test ? comparison->new_test->mismatches.count : 0;
    }
    jsonw_integer(json, "unchanged", (int64_t)(all - fresh));
    jsonw_close(json, '}');
    jsonw_close(json, '}');
}

static void write_slower(struct document *document)
{
    struct json_writer *json = &document->json;
    doc_begin_list(document, "slower");
    ARRAY_EACH(const struct slower_test, slower, document->view->slower) {
        jsonw_open(doc_item(document), NULL, '{');
        jsonw_atom(json, "suite", slower->test->execution->suite);
        jsonw_atom(json, "args", slower->test->execution->label);
        jsonw_atom(json, "test", slower->test->name);
        jsonw_real(json, "old_seconds", slower->old_seconds);
        jsonw_real(json, "new_seconds", slower->new_seconds);
        jsonw_close(json, '}');
    }
    doc_end_list(document);
}

static void write_diff(struct document *document)
{
    const struct view *view = document->view;
    const struct diff *diff = view->report.diff;
    write_side(document, "old", diff->old_run);
    write_side(document, "new", diff->new_run);
    jsonw_bool(doc_member(document), "regressed", diff->gating > 0);
    write_summary(doc_member(document), diff);
    doc_texts(document, "notices", view->notices.items, view->notices.count);
    write_triage(document);
    doc_table(document, "changes", TABLE_TESTS, extend_change, "");
    write_slower(document);
    doc_table(document, "mismatches", TABLE_MISMATCHES, extend_mismatch, "");
    doc_table(document, "patterns", TABLE_PATTERNS, NULL, "");
}

static void extend_timeline(struct document *document, const struct topic *topic)
{
    const struct history *history = document->view->report.history;
    const struct timeline *timeline = topic->entry->timeline;
    struct json_writer *json = &document->json;
    jsonw_open(json, "timeline", '[');
    ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
        jsonw_open(json, NULL, '{');
        jsonw_atom(json, "revision", history->revisions.items[stretch->first].name);
        jsonw_atom(json, "through",
                   history->revisions.items[stretch_last(history, timeline, stretch)].name);
        jsonw_text(json, "status", stretch->absent ? NULL : stretch_status(stretch));
        jsonw_integer(json, "mismatches", (int64_t)stretch->mismatches);
        jsonw_close(json, '}');
    }
    jsonw_close(json, ']');
}

static void write_history(struct document *document)
{
    const struct history *history = document->view->report.history;
    jsonw_atom(doc_member(document), "driver", history->driver);
    jsonw_integer(doc_member(document), "steady", (int64_t)history->steady);
    doc_begin_list(document, "revisions");
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        jsonw_open(doc_item(document), NULL, '{');
        jsonw_atom(&document->json, "revision", revision->name);
        jsonw_atom(&document->json, "date", revision->date);
        encode_totals(&document->json, &revision->totals);
        jsonw_close(&document->json, '}');
    }
    doc_end_list(document);
    doc_table(document, "tests", TABLE_TESTS, extend_timeline, "");
}

static void write_failure(struct json_writer *json, const struct matrix_cell *cell)
{
    if (!cell->failure) {
        jsonw_text(json, NULL, NULL);
        return;
    }
    const struct mismatch *example = matrix_cell_example(cell);
    jsonw_open(json, NULL, '{');
    jsonw_text(json, "cause", cell->failure->cause->id);
    jsonw_text(json, "cause_title", cell->failure->cause->title);
    jsonw_integer(json, "mismatches", (int64_t)cell->test->mismatches.count);
    if (example) {
        encode_mismatch(json, example, ENCODE_REPORT);
        jsonw_atom(json, "file", example->file);
        jsonw_integer(json, "line", (int64_t)example->line);
    }
    jsonw_close(json, '}');
}

static void extend_matrix_row(struct document *document, const struct topic *topic)
{
    const struct matrix_cell *cells = topic->entry->row->cells;
    jsonw_open(&document->json, "statuses", '[');
    for (size_t column = 0; column < document->view->sides.count; column++) {
        jsonw_text(&document->json, NULL, cells[column].status);
    }
    jsonw_close(&document->json, ']');
    jsonw_open(&document->json, "failures", '[');
    for (size_t column = 0; column < document->view->sides.count; column++) {
        write_failure(&document->json, &cells[column]);
    }
    jsonw_close(&document->json, ']');
}

static void write_matrix(struct document *document)
{
    const struct matrix *matrix = document->view->report.matrix;
    jsonw_text(doc_member(document), "filter", matrix->filter);
    doc_begin_list(document, "columns");
    ARRAY_EACH(const struct matrix_column, column, matrix->columns) {
        jsonw_open(doc_item(document), NULL, '{');
        jsonw_text(&document->json, "name", column->name);
        jsonw_atom(&document->json, "source", column->run->name);
        encode_optional(&document->json, "device", column->device);
        encode_totals(&document->json, &column->totals);
        jsonw_close(&document->json, '}');
    }
    doc_end_list(document);
    doc_table(document, "tests", TABLE_TESTS, extend_matrix_row, "");
}

static void write_listing(struct document *document)
{
    jsonw_bool(doc_member(document), "passed", document->view->report.listing->passed);
    jsonw_text(doc_member(document), "verdict", document->view->verdict);
    doc_table(document, "rows", TABLE_TESTS, NULL, "");
}

static bool write_json(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    static const struct kind {
        const char *format;
        void (*write)(struct document *document);
    } kinds[SUBJECT_COUNT] = {
        [SUBJECT_RUN] = {"ctsdiff-run", write_run},
        [SUBJECT_DIFF] = {"ctsdiff-diff", write_diff},
        [SUBJECT_HISTORY] = {"ctsdiff-history", write_history},
        [SUBJECT_LISTING] = {NULL, write_listing},
        [SUBJECT_MATRIX] = {"ctsdiff-matrix", write_matrix},
    };
    const struct kind *kind = &kinds[view->subject];
    struct document document = {view, output, jsonw_make(output->text), NULL};
    jsonw_open(&document.json, NULL, '{');
    jsonw_text(&document.json, "format",
               kind->format ? kind->format : view->report.listing->format);
    jsonw_integer(&document.json, "version", REPORT_VERSION);
    kind->write(&document);
    doc_texts(&document, "warnings", view->warnings.items, view->warnings.count);
    g_string_append(output->text, "}\n");
    jsonw_release(&document.json);
    return true;
}

const struct format format_json = {
    "json",
    "json",
    {write_json, write_json, write_json, write_json, write_json, writeup_as_json},
    false};
