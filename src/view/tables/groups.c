/* The tables of causes and of patterns. */
#include "view/item.h"
#include "view/notes.h"
#include "view/tables/tables.h"

static void put_tests(struct row_maker *row, struct entry_list entries)
{
    GString *list = row_scratch(row);
    ARRAY_EACH(const struct entry *const, entry, entries) {
        row_add_to_list(row, list,
                        row->table->use == FOR_JSON ? entry_plain_name(row->view, *entry)
                                                    : entry_name(row->view, *entry));
    }
    row_put_list(row, "tests", list);
    row_put_count(row, "test_count", entries.count);
}

static void make_causes(struct row_maker *row)
{
    const struct view *view = row->view;
    ARRAY_EACH(const struct shown_cause, shown, view->causes) {
        const struct cause *cause = shown->cause;
        const struct test *test = cause->example->test;
        const struct mismatch *record = cause->example_record;
        const char *rows = cause_rows_to_paste(view, shown);
        row_put_atom(row, "id", pool_intern_text(view->pool, cause->id));
        row_put_atom(row, "cause", pool_intern_text(view->pool, cause->title));
        row_put_count(row, "suite_count", cause->suites);
        row_put_count(row, "mismatches", cause->mismatches);
        row_put_count(row, "untriaged", cause->untriaged);
        row_put_text(row, "example",
                     view_join(view, entry_name(view, shown->entries.items[0]), ": ",
                               cause_evidence(view, shown, true)));
        row_put_place(row, record ? record->file : test->file, record ? record->line : test->line);
        put_tests(row, shown->entries);
        row_put_text(row, "expectation", *rows ? rows : NULL);
        row_put_issue(row, cause_known_issue(shown));
        row_put_flag(row, "explained", cause->explained);
        row_end(row);
    }
}

/* A workbook has the expectations on a sheet of their own, as a cell of lines pastes in quotes. */
const struct table_plan plan_causes = {
    .title = "Causes",
    .make_rows = make_causes,
    .columns = "id cause test_count suite_count mismatches untriaged example file line tests "
               "expectation reason link explained",
    .sheet_columns = "id cause test_count suite_count mismatches untriaged example file line tests "
                     "reason link explained",
};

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
    for (size_t index = 0; test && index < test->mismatches.count; index++) {
        const struct mismatch *mismatch = &test->mismatches.items[index];
        if (index > 0 && mismatch[-1].pattern == mismatch->pattern) {
            continue;
        }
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

/* A new table from each pattern's title to its holders. */
static GHashTable *find_holders(const struct view *view)
{
    GHashTable *table = atom_table_new();
    ARRAY_EACH(const struct entry, entry, view->entries) {
        note_holder(table, entry, entry->run, entry->now);
        if (entry->comparison) {
            note_holder(table, entry, view->report.diff->old_run, entry->comparison->old_test);
        }
    }
    return table;
}

static void make_run_patterns(struct row_maker *row)
{
    g_autoptr(GHashTable) table = find_holders(row->view);
    ARRAY_EACH(const struct pattern, pattern, row->view->report.run->patterns) {
        const struct holders *holders = g_hash_table_lookup(table, pattern->title);
        if (!holders) { /* a filter has left out its tests */
            continue;
        }
        const struct mismatch *example = holders->example;
        row_put_atom(row, "pattern", pattern->title);
        row_put_count(row, "count", pattern->count);
        row_put_key(row, holders->entries.items[0]->test);
        row_put_atom(row, "case", example->case_name);
        row_put_atom(row, "subject", example->subject);
        row_put_atom(row, "expected", example->expected);
        row_put_atom(row, "actual", example->actual);
        row_put_place(row, example->file, example->line);
        put_tests(row, holders->entries);
        row_end(row);
    }
    g_list_free_full(g_hash_table_get_values(table), free_holders);
}

const struct table_plan plan_run_patterns = {
    .title = "Patterns",
    .make_rows = make_run_patterns,
    .columns =
        "pattern count suite args test case subject expected actual file line test_count tests",
    .json_columns = "pattern count test_count tests",
};

static void make_diff_patterns(struct row_maker *row)
{
    g_autoptr(GHashTable) table = find_holders(row->view);
    ARRAY_EACH(const struct pattern_change, pattern, row->view->report.diff->patterns) {
        const struct holders *holders = g_hash_table_lookup(table, pattern->title);
        row_put_atom(row, "pattern", pattern->title);
        row_put_count(row, "old", pattern->old_count);
        row_put_count(row, "new", pattern->new_count);
        put_tests(row, holders ? holders->entries : (struct entry_list){0});
        row_end(row);
    }
    g_list_free_full(g_hash_table_get_values(table), free_holders);
}

const struct table_plan plan_diff_patterns = {.title = "Patterns",
                                              .make_rows = make_diff_patterns,
                                              .columns = "pattern old new test_count tests"};
