/* ctest -V. Its "N: " prefixes are gone by now and have become the event's channel. */
#include "base/template.h"
#include "input/runner.h"

/* "***Failed    0.39 sec", "***Exception: SegFault  0.10 sec", "   Passed    0.47 sec" */
static struct process_end read_outcome(struct span text)
{
    struct match match;
    if (template_search(text, "***<Exception:|> %s %*n sec%$", &match)) {
        struct span word = match.captures[0];
        if (span_starts(word, "Not Run")) {
            return (struct process_end){PROCESS_NOT_STARTED, 0, span_of("ctest did not run it")};
        }
        if (span_starts(word, "Failed") || span_starts(word, "Skipped")) {
            /* A failure with a reason came from ctest's own pattern, not from the exit status. */
            return (struct process_end){PROCESS_EXITED, span_is(word, "Failed"), word};
        }
        return (struct process_end){PROCESS_KILLED, 0, word};
    }
    return (struct process_end){PROCESS_EXITED, 0, span_of("")};
}

void ctest_read(struct event *event)
{
    struct span text = event->line.text;
    struct match match;
    if (event->channel != 0 && span_strip_prefix(&text, "Test command: ")) {
        event->kind = EVENT_PROCESS_START;
        event->start = (struct process_start){text, span_of(""), span_of(""), false};
    } else if (span_ends(text, " sec") && template_match(text, "%*d/%*d Test #%d:", &match)) {
        event->kind = EVENT_PROCESS_END;
        event->channel = (uint32_t)(span_to_integer(match.captures[0]) & CHANNEL_MASK);
        event->end = read_outcome(match.rest);
    }
}
