/* The tables with a row for each test. */
#include "diff/label.h"
#include "view/cases.h"
#include "view/gate.h"
#include "view/notes.h"
#include "view/tables/tables.h"

#include <math.h>

static void fill_key(struct row_maker *row)
{
    const struct test *test = row->topic.entry->test;
    row_add_atom(row, test->execution->suite);
    row_add_atom(row, test->execution->label);
    row_add_atom(row, test->name);
}
const struct column_group columns_key = {"suite args test", FOR_ALL, fill_key, NULL};

static void fill_device(struct row_maker *row)
{
    row_add_atom(row, row->topic.entry->test->origin->device);
}
const struct column_group columns_device = {"device", FOR_ALL, fill_device, NULL};

static void fill_cause(struct row_maker *row)
{
    row_add_atom(row, row->topic.entry->failure
                          ? pool_intern_text(row->view->pool, row->topic.entry->failure->cause->id)
                          : NULL);
}
static const struct column_group cause = {"cause", FOR_ALL, fill_cause, NULL};

static void fill_cause_title(struct row_maker *row)
{
    row_add_atom(row,
                 row->topic.entry->failure
                     ? pool_intern_text(row->view->pool, row->topic.entry->failure->cause->title)
                     : NULL);
}
static const struct column_group cause_title = {"cause_title", FOR_CSV_AND_SHEET, fill_cause_title,
                                                NULL};

static void fill_causes(struct row_maker *row)
{
    const struct failure *failure = triage_failure(row->view->report.triage, row->topic.entry->now);
    GString *list = row_scratch(row);
    for (size_t index = 0; failure && index < failure->symptoms.count; index++) {
        row_end_list_item(row, g_string_append(list, failure->symptoms.items[index].cause->id));
    }
    row_add_list(row);
}
static const struct column_group causes = {"causes", FOR_ALL, fill_causes, NULL};

static void fill_reason(struct row_maker *row)
{
    const struct expectation *issue = row->topic.entry->issue;
    row_add_text(row, CELL_TEXT, issue ? issue->reason : NULL);
}
static const struct column_group reason = {"reason", FOR_ALL, fill_reason, NULL};

static void fill_link(struct row_maker *row)
{
    const struct entry *entry = row->topic.entry;
    row_add_link(row, entry->issue);
    row_add_flag(row, entry_is_untriaged(entry));
}
static const struct column_group web_link = {"link untriaged", FOR_ALL, fill_link, NULL};

static void fill_place(struct row_maker *row)
{
    const struct entry *entry = row->topic.entry;
    const struct test *placed = entry->now ? entry->now : entry->test;
    row_add_place(row, placed->file, placed->line);
}
static const struct column_group place = {"file line", FOR_ALL, fill_place, NULL};

static void fill_attempts(struct row_maker *row)
{
    const struct test *test = row->topic.entry->now;
    GString *list = row_scratch(row);
    for (size_t index = 0; test && index < test_attempt_count(test); index++) {
        row_end_list_item(row, g_string_append(list, status_name(test_attempt(test, index))));
    }
    row_add_list(row);
    row_add_flag(row, test && test_is_flaky(test));
    row_add_real(row, test && test->seconds >= 0 ? test->seconds : (double)NAN);
}
static const struct column_group attempts = {"attempts flaky seconds", FOR_ALL, fill_attempts,
                                             NULL};

static void fill_errors(struct row_maker *row)
{
    const struct test *test = row->topic.entry->now;
    row_add_text(row, CELL_TEXT, test ? cases_errors(row->view, test) : "");
    double share = test ? cases_largest_share(test) : -1;
    row_add_share(row, share >= 0 ? share : (double)NAN);
}
static const struct column_group errors = {"max_ulp ulp_share", FOR_CSV_AND_SHEET, fill_errors,
                                           NULL};

static void fill_result(struct row_maker *row)
{
    const struct test *test = row->topic.entry->now;
    row_add_text(row, CELL_WORD, status_name(test->status));
    row_add_count(row, test->cases.count);
    row_add_text(row, CELL_TEXT, cases_failing(row->view, test));
    row_add_count(row, test->mismatches.count);
    row_add_atom(row, test->message);
}
static const struct column_group result = {"status cases failing_cases mismatches message",
                                           FOR_CSV_AND_SHEET, fill_result, NULL};

static void fill_change(struct row_maker *row)
{
    row_add_text(row, CELL_WORD, change_name(row->topic.entry->comparison->change));
}
static const struct column_group change = {"change", FOR_ALL, fill_change, NULL};

static void fill_sides(struct row_maker *row)
{
    row_add_text(row, CELL_WORD, row->topic.entry->comparison->old_status);
    row_add_text(row, CELL_WORD, row->topic.entry->comparison->new_status);
}
static const struct column_group sides = {"old new", FOR_ALL, fill_sides, NULL};

static void fill_gates(struct row_maker *row)
{
    row_add_flag(row, row->topic.entry->comparison->gates);
}
static const struct column_group gates = {"gates", FOR_ALL, fill_gates, NULL};

static void fill_broken_rules(struct row_maker *row)
{
    row_add_text(row, CELL_TEXT, gate_broken_rules(row->topic.entry->comparison));
}
static const struct column_group broken_rules = {"broken_rules", FOR_CSV_AND_SHEET,
                                                 fill_broken_rules, NULL};

static void fill_gate_details(struct row_maker *row)
{
    const struct comparison *comparison = row->topic.entry->comparison;
    GString *list = row_scratch(row);
    ARRAY_EACH(const struct case_change, each, comparison->cases) {
        if (label_case(comparison, each) == CASE_LOST) {
            row_end_list_item(row, g_string_append(list, each->old_case->name->text));
        }
    }
    row_add_list(row);
    list = row_scratch(row);
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        if (comparison->exceptions & EXCEPTION_BIT(exception)) {
            row_end_list_item(row, g_string_append(list, exception_name(exception)));
        }
    }
    row_add_list(row);
}
static const struct column_group gate_details = {"lost_cases let_through", FOR_ALL,
                                                 fill_gate_details, NULL};

static void fill_allowed(struct row_maker *row)
{
    row_add_flag(row, row->topic.entry->comparison->allowed_flake);
}
static const struct column_group allowed = {"allowed_flake", FOR_ALL, fill_allowed, NULL};

static void fill_note(struct row_maker *row)
{
    row_add_text(row, CELL_TEXT, entry_note(row->view, row->topic.entry));
}
static const struct column_group note = {"note", FOR_ALL, fill_note, NULL};

static void fill_count(struct row_maker *row)
{
    const struct test *test = row->topic.entry->now;
    row_add_count(row, test ? test->mismatches.count : 0);
}
static const struct column_group count = {"mismatches", FOR_ALL, fill_count, NULL};

void walk_entries(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        row_emit(row, (struct topic){.entry = entry});
    }
}

/* JSON has the changes in the order of the suites. Other tables sort them by kind, and add the
 * crashes that persist. */
static void walk_changes(struct row_maker *row)
{
    bool flat = row->table->use != FOR_JSON;
    for (enum change kind = flat ? CHANGE_REGRESSED : CHANGE_NONE; kind <= CHANGE_NONE; kind++) {
        ARRAY_EACH(const struct entry, entry, row->view->entries) {
            const struct comparison *comparison = entry->comparison;
            bool listed = comparison->change != CHANGE_NONE ||
                          (flat && comparison_is_persisting_crash(comparison));
            if (listed && (!flat || comparison->change == kind)) {
                row_emit(row, (struct topic){.entry = entry});
            }
        }
    }
}

const struct table_plan plan_run_tests = {"Tests",
                                          walk_entries,
                                          {&columns_key, &result, &place, &columns_device, &cause,
                                           &cause_title, &reason, &web_link, &attempts, &errors,
                                           &causes}};

const struct table_plan plan_changes = {
    "Changes",
    walk_changes,
    {&change, &columns_key, &sides, &gates, &note, &reason, &place, &columns_device, &cause,
     &cause_title, &web_link, &attempts, &allowed, &errors, &causes, &broken_rules, &gate_details}};

const struct table_plan plan_comparisons = {
    "Tests",
    walk_entries,
    {&columns_key, &sides, &change, &count, &note, &place, &columns_device, &cause, &cause_title,
     &reason, &web_link, &attempts, &errors, &causes, &broken_rules, &gate_details}};

static void fill_slower(struct row_maker *row)
{
    const struct slower_test *slower = row->topic.other;
    row_add_atom(row, slower->test->execution->suite);
    row_add_atom(row, slower->test->execution->label);
    row_add_atom(row, slower->test->name);
    row_add_real(row, slower->old_seconds);
    row_add_real(row, slower->new_seconds);
    row_add_atom(row, slower->test->origin->device);
}
static const struct column_group times = {"suite args test old_seconds new_seconds device", FOR_ALL,
                                          fill_slower, NULL};

static void walk_slower(struct row_maker *row)
{
    ARRAY_EACH(const struct slower_test, slower, row->view->slower) {
        row_emit(row, (struct topic){.other = slower});
    }
}

const struct table_plan plan_slower = {"Slower", walk_slower, {&times}};
