/* What a process's lines give away about how it was run: its arguments, device and CTS version. */
#ifndef CTSDIFF_PARSE_HARNESS_FACTS_H
#define CTSDIFF_PARSE_HARNESS_FACTS_H

#include "input/event.h"
#include "parse/context.h"
#include "parse/harness/marker.h"

/* Many facts come before the header of their process, so they wait here until it is known. */
struct facts {
    GString *arguments;
    GString *echo; /* what may be the arguments as a suite repeats them */
    uint64_t echo_line;
    bool wimpy;
};

void facts_init(struct facts *facts);
void facts_release(struct facts *facts);

/* Takes any marker about the process. */
void facts_read(struct facts *facts, struct parse_context *context, const struct line *line,
                const struct marker *marker);

/* Takes any other line that stands before a header. */
void facts_read_echo(struct facts *facts, const struct line *line);

/* Gives what has waited to the execution. */
void facts_hand_over(struct facts *facts, struct parse_context *context,
                     struct execution *execution);

/* Takes the header's lines that ask for a device and that describe it. */
void facts_read_request(struct parse_context *context, struct execution *execution,
                        const struct marker *request);
void facts_read_device(struct parse_context *context, struct execution *execution,
                       const struct marker *device);

#endif
