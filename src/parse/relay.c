#include "parse/relay.h"

/* Stands in the transcript for a verdict; real lines count from 1. */
static const struct line VERDICT_MARK = {{"", 0}, {"", 0}, 0};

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

void relay_catch_up(struct relay *relay)
{
    size_t count = relay->held.lines.count;
    if (count == 0) {
        return;
    }
    /* A message may imply a test, and opening that comes back here. */
    relay->held.lines.count = 0;
    for (size_t index = 0; index < count; index++) {
        struct line line = transcript_line(&relay->held, index);
        if (line.number == VERDICT_MARK.number) {
            messages_end_block(&relay->messages);
        } else {
            relay->line = line.number;
            messages_read(&relay->messages, &line);
        }
    }
    transcript_clear(&relay->held);
    relay->has_read = true;
}

void relay_pass_over(struct relay *relay)
{
    if (relay->held.lines.count == 0) {
        return;
    }
    if (relay->has_read ||
        messages_concern_pass(&relay->messages, span_of_string(relay->held.text))) {
        relay_catch_up(relay);
    } else {
        transcript_clear(&relay->held);
    }
}

void relay_mark_verdict(struct relay *relay)
{
    if (relay->held.lines.count > 0) {
        transcript_add(&relay->held, &VERDICT_MARK, 0);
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
