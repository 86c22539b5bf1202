/* The tables of causes and of patterns. */
#include "view/item.h"
#include "view/notes.h"
#include "view/tables/tables.h"

static void add_tests(struct row_maker *row, const struct entry_list *entries)
{
    GString *list = row_scratch(row);
    ARRAY_EACH(const struct entry *const, entry, *entries) {
        if (row->table->use != FOR_JSON) {
            test_append_name(list, (*entry)->test);
        } else {
            g_string_append(list, entry_plain_name(row->view, *entry));
        }
        row_end_list_item(row, list);
    }
    row_add_list(row);
}

static void fill_cause(struct row_maker *row)
{
    const struct shown_cause *shown = row->topic.cause;
    row_add_atom(row, pool_intern_text(row->view->pool, shown->cause->id));
    row_add_atom(row, pool_intern_text(row->view->pool, shown->cause->title));
    row_add_count(row, shown->entries.count);
    row_add_count(row, shown->cause->suites);
    row_add_count(row, shown->cause->mismatches);
    row_add_count(row, shown->cause->untriaged);
    struct item item = item_of_cause(row->view, shown, (struct brevity){SIZE_MAX, SIZE_MAX});
    const struct detail *detail = item.details.items;
    g_string_printf(row_scratch(row), "%s%s%s", detail->title, *detail->example ? ": " : "",
                    detail->example);
    row_add_scratch(row, CELL_TEXT);
    item_release(&item);
    const struct failure *example = shown->cause->example;
    if (shown->cause->example_record) {
        row_add_place(row, shown->cause->example_record->file, shown->cause->example_record->line);
    } else {
        row_add_place(row, example->test->file, example->test->line);
    }
    add_tests(row, &shown->entries);
}
static const struct column_group cause = {
    "id cause test_count suite_count mismatches untriaged example file line tests", FOR_ALL,
    fill_cause, NULL};

/* A workbook has these lines on a sheet of their own, since a cell of several would paste in
 * quotes. */
static void fill_expectation(struct row_maker *row)
{
    const struct shown_cause *shown = row->topic.cause;
    const char *rows = cause_rows_to_paste(row->view, shown);
    g_string_append(row_scratch(row), rows);
    row_add_scratch(row, *rows ? CELL_TEXT : CELL_NULL);
}
static const struct column_group expectation = {"expectation", FOR_CSV | FOR_JSON, fill_expectation,
                                                NULL};

static void fill_issue(struct row_maker *row)
{
    const struct expectation *known = cause_known_issue(row->topic.cause);
    row_add_text(row, CELL_TEXT, known ? known->reason : NULL);
    row_add_link(row, known);
    row_add_flag(row, row->topic.cause->cause->explained);
}
static const struct column_group issue = {"reason link explained", FOR_ALL, fill_issue, NULL};

static void walk_causes(struct row_maker *row)
{
    ARRAY_EACH(const struct shown_cause, shown, row->view->causes) {
        row_emit(row, (struct topic){.cause = shown});
    }
}

const struct table_plan plan_causes = {"Causes", walk_causes, {&cause, &expectation, &issue}};

/* The tests that have a pattern, and its first mismatch. */
struct holders {
    struct entry_list entries;
    const struct mismatch *example;
};

static void free_holders(gpointer holders)
{
    ARRAY_RELEASE(((struct holders *)holders)->entries);
    g_free(holders);
}

static void note_holder(GHashTable *table, const struct entry *entry, const struct run *run,
                        const struct test *test)
{
    const struct mismatch *previous = NULL;
    for (size_t index = 0; test && index < test->mismatches.count; index++) {
        const struct mismatch *mismatch = &test->mismatches.items[index];
        if (previous && previous->pattern == mismatch->pattern) {
            continue;
        }
        previous = mismatch;
        gpointer title = (gpointer)run_pattern(run, mismatch)->title;
        struct holders *holders = g_hash_table_lookup(table, title);
        if (!holders) {
            holders = g_new0(struct holders, 1);
            holders->example = mismatch;
            g_hash_table_insert(table, title, holders);
        }
        if (holders->entries.count == 0 || *ARRAY_LAST(holders->entries) != entry) {
            (void)ARRAY_PUSH(holders->entries, entry);
        }
    }
}

struct pattern_row {
    struct pattern_change counts; /* a run has only the new one */
    const struct holders *holders;
};

static void emit_pattern(struct row_maker *row, GHashTable *table, struct pattern_change counts)
{
    const struct holders *holders = g_hash_table_lookup(table, counts.title);
    static const struct holders none = {0};
    struct pattern_row pattern = {counts, holders ? holders : &none};
    struct topic topic = {.other = &pattern};
    if (holders) {
        topic.entry = holders->entries.items[0];
        topic.record.mismatch = holders->example;
    }
    if (holders || row->view->report.diff) {
        row_emit(row, topic);
    }
}

static void walk_patterns(struct row_maker *row)
{
    const struct view *view = row->view;
    const struct diff *diff = view->report.diff;
    GHashTable *table = atom_table_new();
    ARRAY_EACH(const struct entry, entry, view->entries) {
        note_holder(table, entry, view_run(view), entry->now);
        if (diff) {
            note_holder(table, entry, diff->old_run, entry->comparison->old_test);
        }
    }
    if (diff) {
        ARRAY_EACH(const struct pattern_change, counts, diff->patterns) {
            emit_pattern(row, table, *counts);
        }
    } else {
        ARRAY_EACH(const struct pattern, pattern, view->report.run->patterns) {
            emit_pattern(row, table, (struct pattern_change){pattern->title, 0, pattern->count});
        }
    }
    g_list_free_full(g_hash_table_get_values(table), free_holders);
    g_hash_table_unref(table);
}

static void fill_count(struct row_maker *row)
{
    const struct pattern_row *pattern = row->topic.other;
    row_add_atom(row, pattern->counts.title);
    if (row->view->report.diff) {
        row_add_count(row, pattern->counts.old_count);
    }
    row_add_count(row, pattern->counts.new_count);
}
static const struct column_group count = {"pattern count", FOR_ALL, fill_count, NULL};
static const struct column_group counts = {"pattern old new", FOR_ALL, fill_count, NULL};

static void fill_example(struct row_maker *row)
{
    const struct mismatch *example = row->topic.record.mismatch;
    columns_key.fill(row);
    row_add_atom(row, example->case_name);
    row_add_atom(row, example->subject);
    row_add_atom(row, example->expected);
    row_add_atom(row, example->actual);
    columns_record_place.fill(row);
}
static const struct column_group example = {
    "suite args test case subject expected actual file line", FOR_CSV_AND_SHEET, fill_example,
    NULL};

static void fill_holders(struct row_maker *row)
{
    const struct pattern_row *pattern = row->topic.other;
    row_add_count(row, pattern->holders->entries.count);
    add_tests(row, &pattern->holders->entries);
}
static const struct column_group tests = {"test_count tests", FOR_ALL, fill_holders, NULL};

const struct table_plan plan_run_patterns = {"Patterns", walk_patterns, {&count, &example, &tests}};
const struct table_plan plan_diff_patterns = {"Patterns", walk_patterns, {&counts, &tests}};
