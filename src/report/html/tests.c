/* The entries and causes of a run or a diff. */
#include "report/html/page.h"
#include "view/cases.h"
#include "view/item.h"
#include "view/notes.h"
#include "view/rerun.h"
#include "view/words.h"

/* The columns of a test that the page says in its own way. It lists any other as it is. */
#define WORDED_COLUMNS                                                                             \
    "suite args test device status old new change note message cases failing_cases max_ulp "       \
    "ulp_share mismatches file line cause cause_title reason link untriaged flaky"

struct walk {
    struct page_data *data;
    struct table tests;
};

static void put_facts(struct walk *walk, const struct row *row)
{
    struct json_writer *json = &walk->data->json;
    const struct test *test = row->topic.entry->now;
    jsonw_open(json, "facts", '{');
    for (size_t column = 0; test && column < row->count; column++) {
        struct span name = span_of(walk->tests.columns->pdata[column]);
        bool is_trivial = span_is(name, "attempts") && test_attempt_count(test) == 1;
        if (row->cells[column].text.length > 0 && !is_trivial &&
            !span_is_one_of(name, WORDED_COLUMNS)) {
            jsonw_key(json, name);
            jsonw_span(json, NULL, row->cells[column].text);
        }
    }
    jsonw_close(json, '}');
}

static void put_case_state(struct page_data *data, const struct test *test,
                           const struct test_case *test_case)
{
    case_append_state(data->scratch, test, test_case);
    page_put_scratch(data, NULL);
}

/* Those that changed or, if none did, those that fail or have an error. */
static void put_cases(struct page_data *data, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    jsonw_open(&data->json, "cases", '[');
    if (comparison && comparison->cases.count > 0) {
        ARRAY_EACH(const struct case_change, change, comparison->cases) {
            const struct test_case *named = change->new_case ? change->new_case : change->old_case;
            jsonw_open(&data->json, NULL, '[');
            jsonw_atom(&data->json, NULL, named->name);
            put_case_state(data, comparison->old_test, change->old_case);
            put_case_state(data, comparison->new_test, change->new_case);
            jsonw_close(&data->json, ']');
        }
    } else if (entry->now) {
        ARRAY_EACH(const struct test_case, test_case, entry->now->cases) {
            if (status_is_failing(test_case->status) || test_case->max_ulp->length > 0) {
                jsonw_open(&data->json, NULL, '[');
                jsonw_atom(&data->json, NULL, test_case->name);
                put_case_state(data, entry->now, test_case);
                jsonw_close(&data->json, ']');
            }
        }
    }
    jsonw_close(&data->json, ']');
}

static bool put_example(struct page_data *data, const struct entry *entry,
                        const struct mismatch *example)
{
    for (size_t index = 0; example && index < entry_record_count(entry); index++) {
        if (entry_record(data->view, entry, index).mismatch == example) {
            jsonw_integer(&data->json, "example", (int64_t)index);
            return true;
        }
    }
    return false;
}

static void put_records(struct page_data *data, const struct entry *entry,
                        const struct failure *failure)
{
    struct tallies tallies = {0};
    tallies_add(&tallies, data->view, entry);
    tallies_rank(&tallies);
    if (!put_example(data, entry, failure ? failure->example : NULL) && tallies.total > 0) {
        (void)put_example(data, entry, tallies.list.items[0].example.mismatch);
    }
    jsonw_open(&data->json, "patterns", '[');
    ARRAY_EACH(const struct tally, tally, tallies.list) {
        size_t position = page_string_position(data, tally->pattern->title);
        jsonw_integer(&data->json, NULL, (int64_t)position);
    }
    jsonw_close(&data->json, ']');
    tallies_clear(&tallies);
    jsonw_open(&data->json, "rows", '[');
    table_walk_entry(&data->records, entry, page_take_record, data);
    jsonw_close(&data->json, ']');
}

static void put_triage(struct page_data *data, const struct entry *entry,
                       const struct failure *failure)
{
    if (failure) {
        jsonw_text(&data->json, "cause", failure->cause->id);
        jsonw_bool(&data->json, "listed", failure->listed);
        jsonw_bool(&data->json, "untriaged", entry->untriaged);
    }
    if (entry->issue) {
        words_issue(data->scratch, entry->issue);
        page_put_scratch(data, "known");
        jsonw_text(&data->json, "link", entry->issue->link);
    }
}

static void take_test(void *state, const struct row *row)
{
    struct walk *walk = state;
    struct page_data *data = walk->data;
    const struct view *view = data->view;
    const struct entry *entry = row->topic.entry;
    const struct failure *failure =
        entry->cause ? triage_failure(view->report.triage, entry->now) : NULL;
    page_open_entry(data, entry);
    entry_append_state(data->scratch, entry);
    page_put_scratch(data, "state");
    entry_append_unrun(data->scratch, view, entry, SIZE_MAX);
    page_put_scratch(data, "unrun");
    if (view->sides.items[0].several_devices || ARRAY_LAST(view->sides)->several_devices) {
        jsonw_atom(&data->json, "device", entry->test->origin->device);
    }
    put_facts(walk, row);
    put_triage(data, entry, failure);
    page_put_source(data, view_run(view), entry);
    put_cases(data, entry);
    put_records(data, entry, failure);
    jsonw_close(&data->json, '}');
}

static void put_cause(struct page_data *data, const struct shown_cause *cause)
{
    jsonw_open(&data->json, NULL, '{');
    jsonw_text(&data->json, "id", cause->id->text);
    jsonw_text(&data->json, "title", cause->title->text);
    jsonw_bool(&data->json, "hasEvidence", cause->cause->explained);
    if (cause->entries.count > 0) {
        entry_append_name(data->scratch, cause->entries.items[0]);
        page_put_scratch(data, "example");
    }
    g_autofree char *rows = cause_rows_to_paste(data->view, cause);
    jsonw_text(&data->json, "rows", rows);
    jsonw_close(&data->json, '}');
    page_flush(data);
}

void page_put_tests(struct page_data *data)
{
    const struct view *view = data->view;
    enum report_table every_test = view->report.diff ? TABLE_COMPARISONS : TABLE_TESTS;
    struct walk walk = {data, table_make(view, every_test, SHAPE_FLAT)};
    jsonw_open(&data->json, "entries", '[');
    table_walk(&walk.tests, take_test, &walk);
    jsonw_close(&data->json, ']');
    table_release(&walk.tests);

    jsonw_open(&data->json, "causes", '[');
    ARRAY_EACH(const struct shown_cause, cause, view->causes) {
        put_cause(data, cause);
    }
    ARRAY_EACH(const struct shown_cause, cause, view->standing_causes) {
        put_cause(data, cause);
    }
    jsonw_close(&data->json, ']');

    if (triage_append_header(data->scratch, view->report.triage)) {
        page_put_scratch(data, "expectationsHeader");
    }

    g_autoptr(GPtrArray) commands = rerun_of_view(view, RERUN_LONGEST, true);
    page_put_texts(data, "rerun", (const char *const *)commands->pdata, commands->len);
}
