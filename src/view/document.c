#include "view/document.h"

#include "diff/ulp.h"
#include "model/encode.h"
#include "view/matrix.h"
#include "view/notes.h"
#include "view/tables/tables.h"

#include <math.h>

enum {
    DOCUMENT_VERSION = 1
};

/* Adds to a row's object what no cell can hold, such as what a run needs to be read back. */
typedef void member_adder(struct json_writer *json, const struct view *view, const struct row *row);

struct document {
    const struct view *view;
    struct output *output;
    struct json_writer json;
    const struct table *table; /* the one being written */
    member_adder *add_members; /* for its rows; may be NULL */
};

static struct json_writer *new_line(struct document *document, const char *indent)
{
    GString *out = document->output->text;
    output_spill(document->output);
    span_append(out, span_of(document->json.needs_comma ? ",\n" : "\n"));
    g_string_append(out, indent);
    document->json.needs_comma = false;
    return &document->json;
}

static struct json_writer *next_member(struct document *document)
{
    return new_line(document, " ");
}

static struct json_writer *next_item(struct document *document)
{
    return new_line(document, "  ");
}

static void close_list(struct document *document)
{
    g_string_append(document->output->text, document->json.needs_comma ? "\n " : "");
    jsonw_close(&document->json, ']');
}

static void write_cell(struct json_writer *json, const char *key, const struct cell *cell)
{
    if (cell->atom) {
        jsonw_atom(json, key, cell->atom);
    } else if (cell->type == CELL_NULL) {
        jsonw_text(json, key, NULL);
    } else if (cell->type == CELL_COUNT || cell->type == CELL_LINE) {
        jsonw_integer(json, key, span_to_integer(cell->text));
    } else if (cell->type == CELL_NUMBER || cell->type == CELL_SHARE) {
        jsonw_real(json, key, cell_number(cell));
    } else if (cell->type == CELL_FLAG) {
        jsonw_bool(json, key, span_is(cell->text, "true"));
    } else if (cell->type == CELL_LIST) {
        jsonw_open(json, key, '[');
        for (const char *item = cell->text.data; item < span_end(cell->text);
             item += strlen(item) + 1) {
            jsonw_text(json, NULL, item);
        }
        jsonw_close(json, ']');
    } else {
        jsonw_span(json, key, cell->text);
    }
}

static void write_row(void *state, const struct row *row)
{
    struct document *document = state;
    struct json_writer *json = next_item(document);
    jsonw_open(json, NULL, '{');
    for (size_t index = 0; index < row->count; index++) {
        write_cell(json, document->table->columns->pdata[index], &row->cells[index]);
    }
    if (document->add_members) {
        document->add_members(json, document->view, row);
    }
    jsonw_close(json, '}');
}

static void write_table(struct document *document, const char *key, const struct table_plan *plan,
                        member_adder *add_members)
{
    g_auto(owned_table) table = table_of_plan(document->view, plan, FOR_JSON);
    document->table = &table;
    document->add_members = add_members;
    jsonw_open(next_member(document), key, '[');
    table_walk(&table, write_row, document);
    close_list(document);
    document->table = NULL;
}

static void write_texts(struct document *document, const char *key, const char **texts,
                        size_t count)
{
    jsonw_open(next_member(document), key, '[');
    for (size_t index = 0; index < count; index++) {
        jsonw_text(next_item(document), NULL, texts[index]);
    }
    close_list(document);
}

static void write_run(struct json_writer *json, const char *key, const struct run *run)
{
    jsonw_open(json, key, '{');
    encode_run(json, run);
    jsonw_atom(json, "source", run->name);
    if (run->unfinished->length > 0) {
        jsonw_atom(json, "unfinished", run->unfinished);
    }
    if (run->missing_shards->length > 0) {
        jsonw_atom(json, "missing_shards", run->missing_shards);
    }
    if (run->mixed_builds->length > 0) {
        jsonw_atom(json, "mixed_builds", run->mixed_builds);
    }
    jsonw_close(json, '}');
}

static void write_filter(struct document *document)
{
    const char *scope = document->view->scope;
    jsonw_text(next_member(document), "filter", *scope ? scope : NULL);
}

static void write_triage(struct document *document)
{
    write_filter(document);
    write_table(document, "causes", &plan_causes, NULL);
    jsonw_open(next_member(document), "untriaged", '[');
    ARRAY_EACH(const struct entry, entry, document->view->entries) {
        if (entry_is_untriaged(entry)) {
            jsonw_text(next_item(document), NULL, entry_plain_name(document->view, entry));
        }
    }
    close_list(document);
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

static void write_variants(struct document *document)
{
    jsonw_open(next_member(document), "suites", '[');
    ARRAY_EACH(const struct entry, entry, document->view->entries) {
        if (entry == document->view->entries.items || entry->variant != entry[-1].variant) {
            struct json_writer *json = next_item(document);
            jsonw_open(json, NULL, '{');
            encode_execution(json, entry->test->execution, entry->test->origin);
            jsonw_atom(json, "args", entry->test->execution->label);
            jsonw_close(json, '}');
        }
    }
    close_list(document);
}

static void add_test(struct json_writer *json, const struct view *view, const struct row *row)
{
    const struct test *test = row->entry->now;
    encode_test(json, test, view_run(view)->rules, ENCODE_REPORT);
    jsonw_integer(json, "variant", (int64_t)row->entry->variant);
    jsonw_open(json, "cases", '[');
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        write_case(json, NULL, test, test_case);
    }
    jsonw_close(json, ']');
}

static void add_mismatch(struct json_writer *json, const struct view *view, const struct row *row)
{
    encode_mismatch(json, row->mismatch, ENCODE_REPORT);
    if (view->subject == SUBJECT_RUN) {
        jsonw_integer(json, "variant", (int64_t)row->entry->variant);
    }
}

static void write_run_members(struct document *document)
{
    write_run(next_member(document), "run", document->view->report.run);
    write_triage(document);
    write_variants(document);
    write_table(document, "tests", &plan_run_tests, add_test);
    write_table(document, "mismatches", &plan_run_mismatches, add_mismatch);
    write_table(document, "patterns", &plan_run_patterns, NULL);
}

static void write_summary(struct json_writer *json, const struct view *view)
{
    const struct diff *diff = view->report.diff;
    jsonw_open(json, "summary", '{');
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        jsonw_integer(json, change_name(change), (int64_t)diff->counts[change]);
    }
    jsonw_integer(json, "gating", (int64_t)diff->gating);
    jsonw_integer(json, "excused", (int64_t)diff->excused);
    jsonw_integer(json, "allowed_flakes", (int64_t)diff->allowed_flakes);
    jsonw_integer(json, "persisting_crashes", (int64_t)diff->persisting_crashes);
    jsonw_integer(json, "stale_known_issues", (int64_t)diff->triage->stale_rows);
    jsonw_open(json, "let_through", '{');
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        jsonw_integer(json, exception_name(exception), (int64_t)diff->let_through[exception]);
    }
    jsonw_close(json, '}');
    jsonw_open(json, "mismatches", '{');
    for (enum record_change change = RECORD_NEW; change <= RECORD_CHANGED; change++) {
        jsonw_integer(json, record_change_name(change), (int64_t)diff->mismatch_counts[change]);
    }
    size_t fresh = diff->mismatch_counts[RECORD_NEW] + diff->mismatch_counts[RECORD_CHANGED];
    size_t all = 0;
    ARRAY_EACH(const struct entry, entry, view->entries) {
        all += entry->now ? entry->now->mismatches.count : 0;
    }
    jsonw_integer(json, "unchanged", (int64_t)(all - fresh));
    jsonw_close(json, '}');
    jsonw_close(json, '}');
}

static void add_change(struct json_writer *json, const struct view *view, const struct row *row)
{
    (void)view;
    const struct comparison *comparison = row->entry->comparison;
    jsonw_open(json, "broken_rules", '[');
    if (comparison->breaches & BREACHES_OF_RULE_1) {
        jsonw_integer(json, NULL, 1);
    }
    if (comparison->breaches & BREACHES_OF_RULE_2) {
        jsonw_integer(json, NULL, 2);
    }
    jsonw_close(json, ']');
    jsonw_open(json, "cases", '[');
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        jsonw_open(json, NULL, '{');
        write_case(json, "old", comparison->old_test, change->old_case);
        write_case(json, "new", comparison->new_test, change->new_case);
        jsonw_close(json, '}');
    }
    jsonw_close(json, ']');
}

static void write_diff_members(struct document *document)
{
    static const char *const verdicts[] = {
        [VERDICT_PASS] = "pass", [VERDICT_FAIL] = "fail", [VERDICT_UNJUDGED] = "unjudged"};
    const struct view *view = document->view;
    const struct diff *diff = view->report.diff;
    write_run(next_member(document), "old", diff->old_run);
    write_run(next_member(document), "new", diff->new_run);
    jsonw_bool(next_member(document), "regressed", diff_verdict(diff) == VERDICT_FAIL);
    jsonw_text(next_member(document), "verdict", verdicts[diff_verdict(diff)]);
    jsonw_text(next_member(document), "doubt", diff->doubt);
    jsonw_text(next_member(document), "accept_command", view->report.accept_command);
    write_summary(next_member(document), view);
    write_texts(document, "notices", view->notices.items, view->notices.count);
    write_triage(document);
    write_table(document, "changes", &plan_changes, add_change);
    write_table(document, "mismatches", &plan_diff_mismatches, add_mismatch);
    write_table(document, "patterns", &plan_diff_patterns, NULL);
    write_table(document, "slower", &plan_slower, NULL);
}

static void add_stretches(struct json_writer *json, const struct view *view, const struct row *row)
{
    const struct history *history = view->report.history;
    const struct timeline *timeline = row->entry->timeline;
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
    jsonw_open(json, "causes", '[');
    ARRAY_EACH(const struct symptom, symptom, cell->failure->symptoms) {
        jsonw_text(json, NULL, symptom->cause->id);
    }
    jsonw_close(json, ']');
    jsonw_integer(json, "mismatches", (int64_t)cell->test->mismatches.count);
    if (example) {
        encode_mismatch(json, example, ENCODE_REPORT);
        jsonw_atom(json, "file", example->file);
        jsonw_integer(json, "line", (int64_t)example->line);
    }
    jsonw_close(json, '}');
}

static void add_cells(struct json_writer *json, const struct view *view, const struct row *row)
{
    const struct matrix_cell *cells = row->entry->row->cells;
    jsonw_open(json, "statuses", '[');
    for (size_t column = 0; column < view->sides.count; column++) {
        jsonw_text(json, NULL, cells[column].status);
    }
    jsonw_close(json, ']');
    jsonw_open(json, "failures", '[');
    for (size_t column = 0; column < view->sides.count; column++) {
        write_failure(json, &cells[column]);
    }
    jsonw_close(json, ']');
}

void document_write(const struct view *view, struct output *output)
{
    static const char *const formats[SUBJECT_COUNT] = {[SUBJECT_RUN] = "ctsdiff-run",
                                                       [SUBJECT_DIFF] = "ctsdiff-diff",
                                                       [SUBJECT_HISTORY] = "ctsdiff-history",
                                                       [SUBJECT_MATRIX] = "ctsdiff-matrix"};
    const struct report *report = &view->report;
    struct document document = {.view = view, .output = output, .json = jsonw_make(output->text)};
    jsonw_open(&document.json, NULL, '{');
    jsonw_text(&document.json, "format",
               report->listing ? report->listing->format : formats[view->subject]);
    jsonw_integer(&document.json, "version", DOCUMENT_VERSION);
    if (report->run) {
        write_run_members(&document);
    } else if (report->diff) {
        write_diff_members(&document);
    } else if (report->history) {
        jsonw_atom(next_member(&document), "driver", report->history->driver);
        jsonw_integer(next_member(&document), "steady", (int64_t)report->history->steady);
        write_table(&document, "revisions", &plan_revisions, NULL);
        write_table(&document, "tests", &plan_history, add_stretches);
    } else if (report->listing) {
        jsonw_bool(next_member(&document), "passed", report->listing->passed);
        jsonw_text(next_member(&document), "verdict", view->verdict);
        write_table(&document, "rows", &plan_listing, NULL);
    } else {
        write_filter(&document);
        write_table(&document, "columns", &plan_matrix_columns, NULL);
        write_table(&document, "tests", &plan_matrix, add_cells);
    }
    write_texts(&document, "warnings", view->warnings.items, view->warnings.count);
    g_string_append(output->text, "}\n");
    jsonw_release(&document.json);
}
