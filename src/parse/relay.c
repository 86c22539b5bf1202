#include "parse/relay.h"

enum {
    VERDICT_MARK = 0 /* as a line number; real lines count from 1 */
};

void relay_init(struct relay *relay, struct parse_context *context)
{
    *relay = (struct relay){0};
    messages_init(&relay->messages, context);
    transcript_init(&relay->held);
}

void relay_release(struct relay *relay)
{
    messages_release(&relay->messages);
    transcript_release(&relay->held);
}

static void read_passage(struct relay *relay, struct span rest, uint64_t number)
{
    for (bool more = true; more; number++) {
        const char *end = memchr(rest.data, '\n', rest.length);
        struct line line = line_make(end ? span_between(rest.data, end) : rest, number);
        more = end != NULL;
        rest = span_drop(rest, line.raw.length + 1);
        relay->line = number;
        messages_read(&relay->messages, &line);
    }
}

void relay_catch_up(struct relay *relay)
{
    size_t count = relay->held.passages.count;
    if (count == 0) {
        return;
    }
    /* A message may imply a test, and opening that comes back here. */
    relay->held.passages.count = 0;
    for (size_t index = 0; index < count; index++) {
        uint64_t number = relay->held.passages.items[index].number;
        if (number == VERDICT_MARK) {
            messages_end_block(&relay->messages);
        } else {
            read_passage(relay, transcript_passage(&relay->held, index), number);
        }
    }
    transcript_clear(&relay->held);
    relay->has_read = true;
}

void relay_pass_over(struct relay *relay)
{
    if (relay->held.passages.count == 0) {
        return;
    }
    if (relay->has_read ||
        messages_concern_pass(&relay->messages, span_of_string(relay->held.text))) {
        bool had_passed = relay->messages.passed;
        relay->messages.passed = true;
        relay_catch_up(relay);
        relay->messages.passed = had_passed;
    } else {
        transcript_clear(&relay->held);
    }
}

void relay_mark_verdict(struct relay *relay)
{
    if (relay->held.passages.count > 0) {
        transcript_add(&relay->held, span_of(""), VERDICT_MARK, 0);
    } else {
        messages_end_block(&relay->messages);
    }
}

void relay_end_test(struct relay *relay)
{
    relay_catch_up(relay);
    messages_end_test(&relay->messages);
    relay->has_read = false;
}
