#include "parse/skim.h"

#include "parse/verdict.h"

static inline bool concerns_harness(struct span text, const struct prefix_filter *prefixes,
                                    struct span test)
{
    return prefix_filter_match(prefixes, text) != 0 || verdict_may_concern(text, test);
}

static void skim_for_statuses(struct log_reader *reader, const struct prefix_filter *prefixes,
                              struct span test)
{
    struct span raw;
    while (log_reader_peek_plain(reader, &raw) &&
           !concerns_harness(span_trim(raw), prefixes, test)) {
        lines_advance(&reader->lines, raw);
    }
}

static void skim_for_records(struct log_reader *reader, const struct prefix_filter *prefixes,
                             struct messages *messages)
{
    struct line last_lines[TAIL_LINES];
    size_t count = 0;
    struct span raw;
    while (log_reader_peek_plain(reader, &raw)) {
        struct span text = span_trim(raw);
        if (concerns_harness(text, prefixes, messages->test_name) ||
            messages_by_prefix(messages, text) != 0 || messages_cues(messages, text) != 0) {
            break;
        }
        lines_advance(&reader->lines, raw);
        if (text.length > 0) {
            last_lines[count++ % TAIL_LINES] = (struct line){raw, text, reader->lines.number};
        }
    }
    for (size_t index = count - MIN(count, TAIL_LINES); index < count; index++) {
        recorder_note_line(&messages->recorder, &last_lines[index % TAIL_LINES]);
    }
}

void skim(struct log_reader *reader, const struct prefix_filter *prefixes,
          struct messages *messages)
{
    if (messages->depth == READ_STATUS_ONLY) {
        skim_for_statuses(reader, prefixes, messages->test_name);
    } else {
        skim_for_records(reader, prefixes, messages);
    }
}
