/* The records that the pages of a run and of a diff share. */
#include "report/html/page.h"

/* A mismatch that is listed without being compared; it follows enum record_change. */
enum {
    RECORD_AS_IS = RECORD_CHANGED + 1
};

void html_add(struct html_page *page, const char *list, json_t *item)
{
    codec_append(json_object_get(page->report, list), item);
}

void html_add_run(struct html_page *page, const struct run *run)
{
    json_t *record = json_object();
    codec_put_run(record, run);
    html_add(page, "runs", record);
}

json_t *html_add_section(struct html_page *page, const char *title, const char *tone, bool open)
{
    json_t *section = json_object();
    json_t *entries = json_array();
    codec_put(section, "title", html_text(title));
    codec_put(section, "tone", html_text(tone));
    codec_put(section, "open", json_boolean(open));
    codec_put(section, "entries", entries);
    html_add(page, "sections", section);
    return entries;
}

json_t *html_add_test(struct html_page *page, json_t *entries, const struct test *test)
{
    json_t *entry = json_object();
    g_autoptr(GString) text = g_string_new(NULL);
    execution_append_name(text, test->execution);
    codec_put(entry, "suite", html_text(text->str));
    codec_put_text(entry, "test", test->name, CODEC_FULL);
    digest_place(g_string_truncate(text, 0), test->file, test->line);
    codec_put(entry, "place", html_text(text->str));
    codec_put_count(entry, "first", page->mismatches);
    codec_append(entries, entry);
    return entry;
}

static json_t *string_position(struct html_page *page, const struct atom *string)
{
    size_t position = 0;
    if (!atom_table_get_index(page->positions, string, &position)) {
        position = page->strings.count;
        atom_table_set_index(page->positions, string, position);
        (void)ARRAY_PUSH(page->strings, string);
    }
    return json_integer((json_int_t)position);
}

void html_add_mismatch(struct html_page *page, const struct run *run,
                       const struct mismatch *mismatch, const struct mismatch_change *change)
{
    /* In the order of Row in types.js. */
    const struct atom *const strings[] = {
        run_pattern(run, mismatch)->title,
        mismatch->case_name,
        mismatch->subject,
        mismatch->field,
        mismatch->expected,
        mismatch->actual,
        change && change->old_actual ? change->old_actual : mismatch->actual,
        mismatch->details,
        mismatch->text,
        mismatch->file,
    };
    json_t *row = json_array();
    codec_append(row, json_integer(change ? (json_int_t)change->change : RECORD_AS_IS));
    codec_append(row, json_integer(mismatch->kind == MISMATCH_VALUE));
    codec_append(row, json_integer((json_int_t)mismatch->line));
    TABLE_EACH(const struct atom *const, string, strings) {
        codec_append(row, string_position(page, *string));
    }
    g_string_append(page->output->text, page->mismatches++ ? "," : "");
    html_write_json(page->output, row);
}

void html_end_test(struct html_page *page, json_t *entry, struct tallies *tallies, GString *note)
{
    json_t *patterns = json_array();
    tallies_sort(tallies);
    ARRAY_EACH(const struct tally, tally, tallies->list) {
        codec_append(patterns, string_position(page, tally->pattern->title));
    }
    if (note->len == 0 && tallies->total > 0) {
        digest_count(note, tallies->total, "mismatch", "mismatches");
    }
    codec_put(entry, "note", html_text(note->str));
    codec_put(entry, "patterns", patterns);
    codec_put_count(entry, "end", page->mismatches);
    tallies_release(tallies);
}

json_t *html_case_state(const struct test_case *test_case)
{
    if (!test_case) {
        return html_text(comparison_status(NULL));
    }
    const char *status = status_name(test_case->status);
    return test_case->max_ulp->length ? json_sprintf("%s, %s ulp", status, test_case->max_ulp->text)
                                      : html_text(status);
}
