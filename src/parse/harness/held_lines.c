#include "parse/harness/held_lines.h"

enum {
    VERDICT_MARK = 0, /* as a line number; real lines count from 1 */
};

void held_lines_init(struct held_lines *held, struct parse_context *context)
{
    *held = (struct held_lines){0};
    messages_init(&held->messages, context);
    transcript_init(&held->copies);
}

void held_lines_release(struct held_lines *held)
{
    messages_release(&held->messages);
    transcript_release(&held->copies);
}

void held_lines_read(struct held_lines *held)
{
    size_t count = held->copies.lines.count;
    if (count == 0) {
        return;
    }
    /* A message may open a test, which comes back here and must find nothing left to read. */
    held->copies.lines.count = 0;
    for (size_t index = 0; index < count; index++) {
        struct line line = transcript_line(&held->copies, index);
        if (line.number == VERDICT_MARK) {
            messages_end_long(&held->messages);
        } else {
            held->line = line.number;
            messages_read(&held->messages, &line);
        }
    }
    transcript_clear(&held->copies);
    held->has_read = true;
}

void held_lines_skip(struct held_lines *held)
{
    if (held->copies.lines.count == 0) {
        return;
    }
    if (held->has_read ||
        messages_concern_pass(&held->messages, span_of_string(held->copies.text))) {
        bool had_passed = held->messages.passed;
        held->messages.passed = true;
        held_lines_read(held);
        held->messages.passed = had_passed;
    } else {
        transcript_clear(&held->copies);
    }
}

void held_lines_quote(struct held_lines *held, const struct line *line)
{
    held_lines_read(held);
    excerpt_note_line(&held->messages.recorder.excerpt, line);
    held->has_read = true;
}

void held_lines_mark_verdict(struct held_lines *held)
{
    if (held->copies.lines.count > 0) {
        transcript_add(&held->copies, span_of(""), VERDICT_MARK, 0);
    } else {
        messages_end_long(&held->messages);
    }
}

void held_lines_end_test(struct held_lines *held)
{
    held_lines_read(held);
    messages_end_test(&held->messages);
    held->has_read = false;
}
