/* The tables with a row for each test. */
#include "diff/label.h"
#include "view/cases.h"
#include "view/gate.h"
#include "view/notes.h"
#include "view/tables/tables.h"

#include <math.h>

static void put_causes(struct row_maker *row, const struct failure *failure)
{
    struct pool *pool = row->view->pool;
    row_put_atom(row, "cause", failure ? pool_intern_text(pool, failure->cause->id) : NULL);
    row_put_atom(row, "cause_title",
                 failure ? pool_intern_text(pool, failure->cause->title) : NULL);
    GString *list = row_scratch(row);
    for (size_t index = 0; failure && index < failure->symptoms.count; index++) {
        row_add_to_list(row, list, failure->symptoms.items[index].cause->id);
    }
    row_put_list(row, "causes", list);
}

/* What the tables of a run and of a diff share. */
static void put_test(struct row_maker *row, const struct entry *entry)
{
    const struct test *now = entry->now;
    const struct test *placed = now ? now : entry->test;
    row_put_key(row, entry->test);
    row_put_place(row, placed->file, placed->line);
    row_put_count(row, "mismatches", now ? now->mismatches.count : 0);
    put_causes(row, entry->failure);
    row_put_issue(row, entry->issue);
    row_put_flag(row, "untriaged", entry_is_untriaged(entry));
    GString *attempts = row_scratch(row);
    for (size_t index = 0; now && index < test_attempt_count(now); index++) {
        row_add_to_list(row, attempts, status_name(test_attempt(now, index)));
    }
    row_put_list(row, "attempts", attempts);
    row_put_flag(row, "flaky", now && test_is_flaky(now));
    row_put_real(row, "seconds", CELL_NUMBER,
                 now && now->seconds >= 0 ? now->seconds : (double)NAN);
    if (row->table->use != FOR_JSON) { /* which has the cases themselves */
        double share = now ? cases_largest_share(now) : -1;
        row_put_text(row, "failing_cases", now ? cases_failing(row->view, now) : "");
        row_put_text(row, "max_ulp", now ? cases_errors(row->view, now) : "");
        row_put_real(row, "ulp_share", CELL_SHARE, share >= 0 ? share : (double)NAN);
    }
}

static void make_run_tests(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        put_test(row, entry);
        row_put_word(row, "status", status_name(entry->now->status));
        row_put_count(row, "cases", entry->now->cases.count);
        row_put_atom(row, "message", entry->now->message);
        row_end_about(row, entry, NULL);
    }
}

const struct table_plan plan_run_tests = {
    .title = "Tests",
    .make_rows = make_run_tests,
    .columns =
        "suite args test status cases failing_cases mismatches message file line device cause "
        "cause_title reason link untriaged attempts flaky seconds max_ulp ulp_share causes",
    .json_columns = "suite args file line device cause reason link untriaged seconds causes",
};

static void make_comparison(struct row_maker *row, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    put_test(row, entry);
    row_put_word(row, "change", change_name(comparison->change));
    row_put_word(row, "old", comparison->old_status);
    row_put_word(row, "new", comparison->new_status);
    row_put_flag(row, "gates", comparison->gates);
    row_put_text(row, "note", entry_note(row->view, entry));
    row_put_flag(row, "allowed_flake", comparison->allowed_flake);
    row_put_text(row, "broken_rules", gate_broken_rules(comparison));
    GString *lost = row_scratch(row);
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (label_case(comparison, change) == CASE_LOST) {
            row_add_to_list(row, lost, change->old_case->name->text);
        }
    }
    row_put_list(row, "lost_cases", lost);
    GString *exceptions = row_scratch(row);
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        if (comparison->exceptions & EXCEPTION_BIT(exception)) {
            row_add_to_list(row, exceptions, exception_name(exception));
        }
    }
    row_put_list(row, "let_through", exceptions);
    row_end_about(row, entry, NULL);
}

/* JSON has the changes in the order of the suites. Other tables sort them by kind, and add the
 * crashes that persist. */
static void make_changes(struct row_maker *row)
{
    if (row->table->use == FOR_JSON) {
        ARRAY_EACH(const struct entry, entry, row->view->entries) {
            if (entry->comparison->change != CHANGE_NONE) {
                make_comparison(row, entry);
            }
        }
        return;
    }
    for (enum change kind = CHANGE_REGRESSED; kind <= CHANGE_NONE; kind++) {
        ARRAY_EACH(const struct entry, entry, row->view->entries) {
            if (entry->comparison->change == kind &&
                (kind != CHANGE_NONE || comparison_is_persisting_crash(entry->comparison))) {
                make_comparison(row, entry);
            }
        }
    }
}

const struct table_plan plan_changes = {
    .title = "Changes",
    .make_rows = make_changes,
    .columns = "change suite args test old new gates note reason file line device cause "
               "cause_title link untriaged attempts flaky seconds allowed_flake max_ulp ulp_share "
               "causes broken_rules lost_cases let_through",
    .json_columns = "change suite args test old new gates note reason file line device cause link "
                    "untriaged attempts flaky seconds allowed_flake causes lost_cases let_through",
};

static void make_comparisons(struct row_maker *row)
{
    ARRAY_EACH(const struct entry, entry, row->view->entries) {
        make_comparison(row, entry);
    }
}

const struct table_plan plan_comparisons = {
    .title = "Tests",
    .make_rows = make_comparisons,
    .columns = "suite args test old new change mismatches note file line device cause cause_title "
               "reason link untriaged attempts flaky seconds max_ulp ulp_share causes broken_rules "
               "lost_cases let_through",
};

static void make_slower(struct row_maker *row)
{
    ARRAY_EACH(const struct slower_test, slower, row->view->slower) {
        row_put_key(row, slower->test);
        row_put_real(row, "old_seconds", CELL_NUMBER, slower->old_seconds);
        row_put_real(row, "new_seconds", CELL_NUMBER, slower->new_seconds);
        row_end(row);
    }
}

const struct table_plan plan_slower = {.title = "Slower",
                                       .make_rows = make_slower,
                                       .columns = "suite args test old_seconds new_seconds device",
                                       .optional = true};
