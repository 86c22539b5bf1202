/* The tables behind the plain list of failures, and behind the CTS's golden file. */
#include "model/args.h"
#include "rules/catalogue.h"
#include "view/outcome.h"
#include "view/tables/tables.h"

static void walk_failures(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        enum outcome outcome = entry_outcome(entry).outcome;
        if (outcome == OUTCOME_FAILURE || outcome == OUTCOME_ERROR) {
            row_emit(row, (struct topic){.entry = entry});
        }
    }
}

static void fill_failure(struct row_maker *row)
{
    test_append_name(row_scratch(row), row->topic.entry->test);
    row_add_scratch(row, CELL_TEXT);
    row_add_text(row, CELL_WORD, entry_outcome(row->topic.entry).type);
}
static const struct column_group failure = {"test type", FOR_ALL, fill_failure, NULL};

static void fill_statuses(struct row_maker *row)
{
    row_add_text(row, CELL_WORD, comparison_status(row->topic.entry->comparison->old_status));
    row_add_text(row, CELL_WORD, comparison_status(row->topic.entry->comparison->new_status));
}
static const struct column_group statuses = {"old new", FOR_ALL, fill_statuses, NULL};

const struct table_plan plan_run_failures = {"Failures", walk_failures, {&failure}};
const struct table_plan plan_diff_failures = {"Failures", walk_failures, {&failure, &statuses}};

/* A suite's own failure is there too, or the file would look as if nothing had broken. */
static void walk_golden(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        const struct test *test = entry->now;
        if (test && !atom_is(test->execution->suite, SUITE_TOOLCHAIN) &&
            (!test_is_suite(test) || entry_fails(entry))) {
            row_emit(row, (struct topic){.entry = entry});
        }
    }
}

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

/* The CTS knows pass, fail and skip only. */
static void fill_golden(struct row_maker *row)
{
    const struct test *test = row->topic.entry->now;
    const struct execution *execution = test->execution;
    g_autofree char *args = golden_key(execution);
    row_add_atom(row, execution->suite);
    g_string_append(row_scratch(row), args);
    row_add_scratch(row, CELL_TEXT);
    row_add_atom(row, test->name);
    row_add_text(row, CELL_WORD, status_name(MIN(test->status, STATUS_FAIL)));
}
static const struct column_group golden = {"suite arguments test status", FOR_ALL, fill_golden,
                                           NULL};

const struct table_plan plan_golden = {"Results", walk_golden, {&golden}};
