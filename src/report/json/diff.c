#include "report/digest.h"
#include "report/json/document.h"

static json_t *summary_record(const struct diff *diff)
{
    json_t *record = json_object();
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        codec_put_count(record, change_name(change), diff->counts[change]);
    }
    codec_put_count(record, "gating", diff->gating);
    codec_put_count(record, "excused", diff->excused);
    codec_put_count(record, "persisting_crashes", diff->persisting_crashes);
    json_t *mismatches = json_object();
    for (enum record_change change = RECORD_NEW; change <= RECORD_CHANGED; change++) {
        codec_put_count(mismatches, record_change_name(change), diff->mismatch_counts[change]);
    }
    size_t fresh = diff->mismatch_counts[RECORD_NEW] + diff->mismatch_counts[RECORD_CHANGED];
    codec_put_count(mismatches, "unchanged", run_totals(diff->new_run).mismatches - fresh);
    codec_put(record, "mismatches", mismatches);
    return record;
}

static json_t *change_record(const struct comparison *comparison)
{
    json_t *record = json_object();
    doc_put_name(record, comparison_test(comparison));
    codec_put(record, "change", json_string(change_name(comparison->change)));
    codec_put(record, "old", doc_text_or_null(comparison->old_status));
    codec_put(record, "new", doc_text_or_null(comparison->new_status));
    codec_put(record, "gates", json_boolean(comparison->gates));
    g_autoptr(GString) note = g_string_new(NULL);
    digest_change(note, comparison);
    codec_put(record, "note", json_string(note->str));
    codec_put(record, "reason",
              doc_text_or_null(comparison->excuse ? comparison->excuse->reason : NULL));
    const struct test *placed = comparison->new_test ? comparison->new_test : comparison->old_test;
    doc_put_place(record, placed->file, placed->line);
    json_t *cases = json_array();
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        json_t *sides = json_object();
        codec_put(sides, "old", doc_case_record(change->old_case));
        codec_put(sides, "new", doc_case_record(change->new_case));
        codec_append(cases, sides);
    }
    codec_put(record, "cases", cases);
    return record;
}

static void write_diff_records(struct document *document, const struct diff *diff)
{
    doc_begin_array(document, "changes");
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->change != CHANGE_NONE) {
            doc_write_item(document, change_record(comparison));
        }
    }
    doc_end_array(document);
    doc_begin_array(document, "mismatches");
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
            json_t *record = json_object();
            codec_put(record, "change", json_string(record_change_name(change->change)));
            doc_put_mismatch(record, diff_run_of(diff, change), comparison_test(comparison),
                             change->mismatch);
            codec_put(record, "old_actual",
                      doc_text_or_null(change->old_actual ? change->old_actual->text : NULL));
            doc_write_item(document, record);
        }
    }
    doc_end_array(document);
}

bool doc_write_diff(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct diff *diff = report->diff;
    struct document document = doc_begin(output, "ctsdiff-diff");
    doc_write_member(&document, "old", doc_run_record(diff->old_run));
    doc_write_member(&document, "new", doc_run_record(diff->new_run));
    doc_write_member(&document, "regressed", json_boolean(diff->gating > 0));
    doc_write_member(&document, "summary", summary_record(diff));
    write_diff_records(&document, diff);
    doc_begin_array(&document, "patterns");
    ARRAY_EACH(const struct pattern_change, pattern, diff->patterns) {
        json_t *record = json_object();
        codec_put_text(record, "pattern", pattern->title, CODEC_FULL);
        codec_put_count(record, "old", pattern->old_count);
        codec_put_count(record, "new", pattern->new_count);
        doc_write_item(&document, record);
    }
    doc_end_array(&document);
    doc_begin_array(&document, "warnings");
    for (guint index = 0; index < diff->warnings->len; index++) {
        doc_write_item(&document, json_string(diff->warnings->pdata[index]));
    }
    doc_end_array(&document);
    return doc_end(&document);
}
