#include "report/json/document.h"

static json_t *revision_name(const struct history *history, size_t index)
{
    return doc_text_or_null(index == NO_REVISION ? NULL
                                                 : history->revisions.items[index].name->text);
}

static json_t *timeline_record(const struct history *history, const struct timeline *timeline)
{
    json_t *record = json_object();
    codec_put_text(record, "suite", timeline->suite, CODEC_FULL);
    codec_put_text(record, "args", timeline->args, CODEC_FULL);
    codec_put_text(record, "test", timeline->test, CODEC_FULL);
    codec_put(record, "failing", json_boolean(timeline->failing));
    codec_put(record, "last_good", revision_name(history, timeline->last_good));
    codec_put(record, "first_bad", revision_name(history, timeline->first_bad));
    codec_put(record, "flaky", json_boolean(timeline->flaky));
    codec_put_count(record, "flips", timeline->flips);
    json_t *stretches = json_array();
    ARRAY_EACH(const struct stretch, stretch, timeline->stretches) {
        json_t *item = json_object();
        codec_put(item, "revision", revision_name(history, stretch->first));
        codec_put(item, "through",
                  revision_name(history, stretch_last(history, timeline, stretch)));
        codec_put(item, "status",
                  doc_text_or_null(stretch->absent ? NULL : stretch_status(stretch)));
        codec_put_count(item, "mismatches", stretch->mismatches);
        codec_append(stretches, item);
    }
    codec_put(record, "timeline", stretches);
    return record;
}

bool doc_write_history(const struct report *report, struct output *output, GError **error)
{
    (void)error;
    const struct history *history = report->history;
    struct document document = doc_begin(output, "ctsdiff-history");
    doc_write_member(&document, "driver", json_string(history->driver->text));
    doc_write_member(&document, "steady", json_integer((json_int_t)history->steady));
    doc_begin_array(&document, "revisions");
    ARRAY_EACH(const struct revision, revision, history->revisions) {
        json_t *record = json_object();
        codec_put_text(record, "revision", revision->name, CODEC_FULL);
        codec_put_text(record, "date", revision->date, CODEC_FULL);
        codec_put_totals(record, &revision->totals);
        doc_write_item(&document, record);
    }
    doc_end_array(&document);
    doc_begin_array(&document, "tests");
    ARRAY_EACH(const struct timeline, timeline, history->timelines) {
        doc_write_item(&document, timeline_record(history, timeline));
    }
    doc_end_array(&document);
    return doc_end(&document);
}
