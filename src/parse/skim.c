#include "parse/skim.h"

#include "parse/verdict.h"

/*
 * Where the line with the test's verdict starts, or NULL. If the process had died before it, the
 * name could come again only in another start line.
 */
static const char *find_verdict(struct span text, struct span test)
{
    for (struct span rest = text;;) {
        const char *name = memmem(rest.data, rest.length, test.data, test.length);
        if (!name) {
            return NULL;
        }
        rest = span_between(name + test.length, span_end(text));
        if (span_starts(rest, "...")) {
            return NULL;
        }
        if (span_starts(rest, " passed\n") || span_starts(rest, " FAILED\n") ||
            span_starts(rest, " test not supported\n") || span_starts(rest, " skipped (")) {
            const char *line_end = memrchr(text.data, '\n', (size_t)(name - text.data));
            return line_end ? line_end + 1 : text.data;
        }
    }
}

static bool jump_to_verdict(struct skimmer *skimmer, struct log_reader *reader, struct span test)
{
    struct span text = log_reader_plain_text(reader);
    if (text.length == 0 || reader->lines.number < skimmer->searched_to_line) {
        return false;
    }
    const char *verdict = find_verdict(text, test);
    if (verdict) {
        lines_skip(&reader->lines, (size_t)(verdict - text.data));
    } else { /* searching the same text again and again would not be linear */
        skimmer->searched_to_line = reader->lines.number + span_count(text, '\n');
    }
    return verdict != NULL;
}

void skim(struct skimmer *skimmer, struct log_reader *reader, struct messages *messages)
{
    if (messages->depth == READ_STATUS_ONLY &&
        jump_to_verdict(skimmer, reader, messages->test_name)) {
        return;
    }
    struct line last_lines[TAIL_LINES];
    size_t count = 0;
    struct span raw;
    while (log_reader_peek_plain(reader, &raw)) {
        struct span text = span_trim(raw);
        if (prefix_filter_match(&skimmer->prefixes, text) != 0 ||
            verdict_may_concern(text, messages->test_name) ||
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
