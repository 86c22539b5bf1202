/* One result of one test: its place in the log, its cases and its mismatches. */
#include "model/details.h"
#include "model/pattern.h"
#include "view/page/page.h"
#include "view/records.h"
#include "view/rerun.h"

#include <inttypes.h>

static void add_causes(struct page_result *result)
{
    ARRAY_EACH(const struct symptom, symptom, result->failure->symptoms) {
        if (symptom->cause->explained && (!symptom->known || result->failure->known)) {
            (void)ARRAY_PUSH(result->causes, symptom->cause->id);
        }
    }
}

/* A matrix has a run for each column, so its view cannot tell which one a mismatch is from. */
static struct record record_at(const struct view *view, const struct page_result *result,
                               size_t index)
{
    struct record record = entry_record(view, &result->entry, index);
    record.run = record.run ? record.run : result->run;
    return record;
}

/* A mask such as # is not shown, so the pattern's first mismatch speaks for the others. */
static void add_titles(struct page_result *result, const struct view *view)
{
    g_autoptr(GHashTable) firsts = atom_table_new();
    g_autoptr(GString) text = g_string_new(NULL);
    result->titles = atom_table_new();
    for (size_t index = 0; index < result->mismatches; index++) {
        struct record record = record_at(view, result, index);
        const struct atom *title = run_pattern(record.run, record.mismatch)->title;
        if (record.mismatch->kind == MISMATCH_VALUE || !mask_is_in(atom_span(title))) {
            continue;
        }
        size_t first = 0;
        if (!atom_table_get_index(firsts, title, &first)) {
            first = index;
            atom_table_set_index(firsts, title, first);
        }
        record_append_title(string_clear(text), record_at(view, result, first), index - first + 1);
        g_hash_table_insert(result->titles, (gpointer)title,
                            (gpointer)pool_intern(view->pool, span_of_string(text)));
    }
}

static const struct atom *shown_title(const struct page_result *result,
                                      const struct pattern *pattern)
{
    const struct atom *title = g_hash_table_lookup(result->titles, pattern->title);
    return title ? title : pattern->title;
}

static void add_mismatches(struct page_result *result, const struct view *view)
{
    const struct mismatch *example = result->failure ? result->failure->example : NULL;
    result->mismatches = entry_record_count(&result->entry);
    add_titles(result, view);
    if (view_run(view)) {
        struct pattern_counts counts = {0};
        pattern_counts_add(&counts, view, &result->entry);
        pattern_counts_rank(&counts);
        ARRAY_EACH(const struct pattern_count, counted, counts.list) {
            (void)ARRAY_PUSH(result->patterns, shown_title(result, counted->pattern));
            example = example ? example : counted->example.mismatch;
        }
        pattern_counts_clear(&counts);
    }
    for (size_t index = 0; index < result->mismatches; index++) {
        if (record_at(view, result, index).mismatch == example) {
            result->example = index;
        }
    }
}

struct page_result page_result_make(const struct view *view, const struct run *run,
                                    const struct entry *entry, const struct failure *failure)
{
    struct page_result result = {.entry = *entry, .run = run, .failure = failure};
    g_autoptr(GString) file = g_string_new(NULL);
    const struct test *test = entry->now;
    if (test) {
        view_append_place(file, view, run, test->file, 0);
        result.line = test->line;
        result.excerpt = test->excerpt->length > 0 ? test->excerpt : NULL;
        result.excerpt_line = test->excerpt_line;
    }
    result.file = view_take_text(view, file);
    g_autofree char *command = rerun_of_entry(entry);
    result.rerun = command ? pool_intern_text(view->pool, command)->text : "";
    page_result_add_cases(&result, view);
    add_mismatches(&result, view);
    if (failure) {
        add_causes(&result);
    }
    return result;
}

void page_result_release(struct page_result *result)
{
    ARRAY_EACH(struct page_case_list, list, result->case_lists) {
        ARRAY_RELEASE(list->cases);
    }
    ARRAY_RELEASE(result->case_lists);
    ARRAY_RELEASE(result->causes);
    g_clear_pointer(&result->titles, g_hash_table_unref);
    ARRAY_RELEASE(result->patterns);
}

const char *mismatch_column_name(enum mismatch_column column)
{
    static const char *const names[MISMATCH_COLUMN_COUNT] = {
        [COLUMN_CHANGE] = "change",
        [COLUMN_PATTERN] = "pattern",
        [COLUMN_KIND] = "kind",
        [COLUMN_CASE] = "case",
        [COLUMN_SUBJECT] = "subject",
        [COLUMN_FIELD] = "field",
        [COLUMN_INPUT] = "input",
        [COLUMN_INDEX] = "index",
        [COLUMN_EXPECTED] = "expected",
        [COLUMN_ACTUAL] = "actual",
        [COLUMN_OLD_INPUT] = "old_input",
        [COLUMN_OLD_EXPECTED] = "old_expected",
        [COLUMN_OLD_ACTUAL] = "old_actual",
        [COLUMN_DETAILS] = "details",
        [COLUMN_MESSAGE] = "message",
        [COLUMN_TEXT] = "text",
        [COLUMN_CAUSE] = "cause",
        [COLUMN_FILE] = "file",
        [COLUMN_LINE] = "line",
    };
    return names[column];
}

static const struct atom *detail_of(const struct view *view, const struct mismatch *mismatch,
                                    const char *key)
{
    struct span value = details_find(mismatch->details, key);
    return value.length > 0 ? pool_intern(view->pool, value) : NULL;
}

static void add_change(struct page_mismatch *row, const struct view *view,
                       const struct mismatch_change *change)
{
    row->cells[COLUMN_CHANGE] = pool_intern_text(view->pool, record_change_name(change->change));
    if (change->before) {
        row->cells[COLUMN_OLD_INPUT] = detail_of(view, change->before, "input");
        row->cells[COLUMN_OLD_EXPECTED] = change->before->expected;
        row->cells[COLUMN_OLD_ACTUAL] = change->before->actual;
    }
}

struct page_mismatch page_result_mismatch(const struct view *view, const struct page_result *result,
                                          size_t index)
{
    struct record record = record_at(view, result, index);
    const struct mismatch *mismatch = record.mismatch;
    struct page_mismatch row = {{
        [COLUMN_PATTERN] = shown_title(result, run_pattern(record.run, mismatch)),
        [COLUMN_KIND] = pool_intern_text(view->pool, mismatch_kind_name(mismatch->kind)),
        [COLUMN_CASE] = mismatch->case_name,
        [COLUMN_SUBJECT] = mismatch->subject,
        [COLUMN_FIELD] = mismatch->field,
        [COLUMN_INPUT] = detail_of(view, mismatch, "input"),
        [COLUMN_INDEX] = detail_of(view, mismatch, "index"),
        [COLUMN_EXPECTED] = mismatch->expected,
        [COLUMN_ACTUAL] = mismatch->actual,
        [COLUMN_DETAILS] = mismatch->details,
        [COLUMN_TEXT] = mismatch->text,
    }};
    g_autoptr(GString) text = g_string_new(NULL);
    view_append_place(text, view, record.run, mismatch->file, 0);
    row.cells[COLUMN_FILE] = pool_intern(view->pool, span_of_string(text));
    if (mismatch->kind != MISMATCH_VALUE) {
        mismatch_append_evidence(string_clear(text), mismatch, true);
        row.cells[COLUMN_MESSAGE] = pool_intern(view->pool, span_of_string(text));
    }
    if (mismatch->line > 0) {
        g_string_printf(text, "%" PRIu64, mismatch->line);
        row.cells[COLUMN_LINE] = pool_intern(view->pool, span_of_string(text));
    }
    const struct cause *cause = result->failure && record.run == result->run
                                    ? failure_cause_of(result->failure, mismatch)
                                    : NULL;
    if (cause && cause->explained) {
        row.cells[COLUMN_CAUSE] = pool_intern_text(view->pool, cause->id);
    }
    if (record.change) {
        add_change(&row, view, record.change);
    }
    return row;
}
