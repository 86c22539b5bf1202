/* The tables behind the plain list of failures, and behind the CTS's golden file. */
#include "model/args.h"
#include "rules/catalogue.h"
#include "view/notes.h"
#include "view/outcome.h"
#include "view/tables/tables.h"

static void make_failures(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        struct test_outcome result = entry_outcome(entry);
        if (result.outcome != CI_FAILURE && result.outcome != CI_ERROR) {
            continue;
        }
        row_put_text(row, "test", entry_name(row->view, entry));
        row_put_word(row, "type", result.type);
        if (entry->comparison) {
            row_put_word(row, "old", comparison_status(entry->comparison->old_status));
            row_put_word(row, "new", comparison_status(entry->comparison->new_status));
        }
        row_end(row);
    }
}

const struct table_plan plan_run_failures = {
    .title = "Failures", .make_rows = make_failures, .columns = "test type"};
const struct table_plan plan_diff_failures = {
    .title = "Failures", .make_rows = make_failures, .columns = "test type old new"};

static char *golden_key(const struct execution *execution)
{
    if (execution->has_variants && !atom_same(execution->label, execution->args)) {
        return g_strdup(execution->label->text);
    }
    struct suite_usage usage = catalogue_usage(atom_span(execution->suite));
    if (execution->args_known) {
        return args_as_cts_json(execution->given_args->text, usage.own_options, usage.own_numbers);
    }
    const char *shown = execution->revealed_args->text;
    bool adds_wimpy = execution->wimpy && !span_is_one_of(span_of("-w"), shown) &&
                      !span_is_one_of(span_of("--wimpy"), shown);
    g_autofree char *args = g_strconcat(shown, adds_wimpy ? " -w" : "", NULL);
    return args_as_cts_json(args, usage.own_options, usage.own_numbers);
}

/* A suite's own failure is there too, or the file would look as if nothing had broken. */
static void make_golden(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        const struct test *test = entry->now;
        if (!test || atom_is(test->execution->suite, SUITE_TOOLCHAIN) ||
            (test_is_suite(test) && !entry_fails(entry))) {
            continue;
        }
        g_autofree char *arguments = golden_key(test->execution);
        row_put_key(row, test);
        row_put_text(row, "arguments", arguments);
        /* The CTS knows pass, fail and skip only. */
        row_put_word(row, "status", status_name(MIN(test->status, STATUS_FAIL)));
        row_end(row);
    }
}

const struct table_plan plan_golden = {
    .title = "Results", .make_rows = make_golden, .columns = "suite arguments test status"};
