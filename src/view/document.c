#include "view/document.h"

#include "diff/ulp.h"
#include "model/encode.h"
#include "view/matrix.h"
#include "view/tables/tables.h"

#include <math.h>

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
    jsonw_close(json, '}');
}

static void write_old_run(struct json_writer *json, const char *key, const struct view *view)
{
    write_run(json, key, view->report.diff->old_run);
}

static void write_present_run(struct json_writer *json, const char *key, const struct view *view)
{
    write_run(json, key, view_run(view));
}

static void write_filter(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_text(json, key, *view->scope ? view->scope : NULL);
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

static void add_execution(struct json_writer *json, const struct view *view,
                          const struct topic *topic)
{
    (void)view;
    const struct test *test = topic->entry->test;
    encode_execution(json, test->execution, test->origin);
    jsonw_atom(json, "args", test->execution->label);
}

static void walk_variants(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        if (entry == row->view->entries.items || entry->variant != entry[-1].variant) {
            row_emit(row, (struct topic){.entry = entry});
        }
    }
}
static const struct table_plan plan_variants = {"Suites", walk_variants, {NULL}};

static void add_test(struct json_writer *json, const struct view *view, const struct topic *topic)
{
    const struct test *test = topic->entry->now;
    encode_test(json, test, view_run(view)->rules, ENCODE_REPORT);
    jsonw_integer(json, "variant", (int64_t)topic->entry->variant);
    jsonw_open(json, "cases", '[');
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        write_case(json, NULL, test, test_case);
    }
    jsonw_close(json, ']');
}

static void add_mismatch(struct json_writer *json, const struct view *view,
                         const struct topic *topic)
{
    encode_mismatch(json, topic->record.mismatch, ENCODE_REPORT);
    if (view->subject == SUBJECT_RUN) {
        jsonw_integer(json, "variant", (int64_t)topic->entry->variant);
    }
}

static const struct document_member members_of_run[] = {
    {.key = "run", .write = write_present_run},
    {.key = "filter", .write = write_filter},
    {.key = "causes", .plan = &plan_causes},
    {.key = "untriaged", .plan = &plan_untriaged, .bare_values = true},
    {.key = "suites", .plan = &plan_variants, .add_members = add_execution},
    {.key = "tests",
     .plan = &plan_run_tests,
     .add_members = add_test,
     .replaced = "test attempts flaky"},
    {.key = "mismatches", .plan = &plan_run_mismatches, .add_members = add_mismatch},
    {.key = "patterns", .plan = &plan_run_patterns},
    {.key = "warnings", .plan = &plan_warnings, .bare_values = true},
    {0},
};

static void write_regressed(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_bool(json, key, diff_verdict(view->report.diff) == VERDICT_FAIL);
}

static void write_diff_verdict(struct json_writer *json, const char *key, const struct view *view)
{
    static const char *const words[] = {
        [VERDICT_PASS] = "pass", [VERDICT_FAIL] = "fail", [VERDICT_UNJUDGED] = "unjudged"};
    jsonw_text(json, key, words[diff_verdict(view->report.diff)]);
}

static void write_doubt(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_text(json, key, view->report.diff->doubt);
}

static void write_accept_command(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_text(json, key, view->report.accept_command);
}

static void write_summary(struct json_writer *json, const char *key, const struct view *view)
{
    const struct diff *diff = view->report.diff;
    jsonw_open(json, key, '{');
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

static void add_change(struct json_writer *json, const struct view *view, const struct topic *topic)
{
    (void)view;
    const struct comparison *comparison = topic->entry->comparison;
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

static const struct document_member members_of_diff[] = {
    {.key = "old", .write = write_old_run},
    {.key = "new", .write = write_present_run},
    {.key = "regressed", .write = write_regressed},
    {.key = "verdict", .write = write_diff_verdict},
    {.key = "doubt", .write = write_doubt},
    {.key = "accept_command", .write = write_accept_command},
    {.key = "summary", .write = write_summary},
    {.key = "notices", .plan = &plan_notices, .bare_values = true},
    {.key = "filter", .write = write_filter},
    {.key = "causes", .plan = &plan_causes},
    {.key = "untriaged", .plan = &plan_untriaged, .bare_values = true},
    {.key = "changes", .plan = &plan_changes, .add_members = add_change},
    {.key = "mismatches", .plan = &plan_diff_mismatches, .add_members = add_mismatch},
    {.key = "patterns", .plan = &plan_diff_patterns},
    {.key = "slower", .plan = &plan_slower},
    {.key = "warnings", .plan = &plan_warnings, .bare_values = true},
    {0},
};

static void write_driver(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_atom(json, key, view->report.history->driver);
}

static void write_steady(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_integer(json, key, (int64_t)view->report.history->steady);
}

static void add_stretches(struct json_writer *json, const struct view *view,
                          const struct topic *topic)
{
    const struct history *history = view->report.history;
    const struct timeline *timeline = topic->entry->timeline;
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

static const struct document_member members_of_history[] = {
    {.key = "driver", .write = write_driver},
    {.key = "steady", .write = write_steady},
    {.key = "revisions", .plan = &plan_revisions},
    {.key = "tests", .plan = &plan_history, .add_members = add_stretches},
    {.key = "warnings", .plan = &plan_warnings, .bare_values = true},
    {0},
};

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

static void add_cells(struct json_writer *json, const struct view *view, const struct topic *topic)
{
    const struct matrix_cell *cells = topic->entry->row->cells;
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

static const struct document_member members_of_matrix[] = {
    {.key = "filter", .write = write_filter},
    {.key = "columns", .plan = &plan_matrix_columns},
    {.key = "tests", .plan = &plan_matrix, .add_members = add_cells},
    {.key = "warnings", .plan = &plan_warnings, .bare_values = true},
    {0},
};

static void write_passed(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_bool(json, key, view->report.listing->passed);
}

static void write_verdict(struct json_writer *json, const char *key, const struct view *view)
{
    jsonw_text(json, key, view->verdict);
}

static const struct document_member members_of_listing[] = {
    {.key = "passed", .write = write_passed},
    {.key = "verdict", .write = write_verdict},
    {.key = "rows", .plan = &plan_listing},
    {.key = "warnings", .plan = &plan_warnings, .bare_values = true},
    {0},
};

struct document document_of(const struct view *view)
{
    static const struct document documents[SUBJECT_COUNT] = {
        [SUBJECT_RUN] = {"ctsdiff-run", members_of_run},
        [SUBJECT_DIFF] = {"ctsdiff-diff", members_of_diff},
        [SUBJECT_HISTORY] = {"ctsdiff-history", members_of_history},
        [SUBJECT_MATRIX] = {"ctsdiff-matrix", members_of_matrix},
    };
    const struct listing *listing = view->report.listing;
    return listing ? (struct document){listing->format, members_of_listing}
                   : documents[view->subject];
}
