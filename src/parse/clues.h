/* What a process's lines give away about how it was run: its arguments, device and CTS version. */
#ifndef CTSDIFF_PARSE_CLUES_H
#define CTSDIFF_PARSE_CLUES_H

#include "input/event.h"
#include "parse/context.h"
#include "parse/shapes.h"

/* Many clues come before the header of their process, so they wait here until it is known. */
struct clues {
    GString *arguments;
    GString *echo; /* what may be the arguments as a suite repeats them */
    uint64_t echo_line;
    bool wimpy;
};

void clues_init(struct clues *clues);
void clues_release(struct clues *clues);

/* Takes any line with a shape. */
void clues_read(struct clues *clues, struct parse_context *context, const struct line *line,
                const struct shape *shape);

/* Takes a line with no shape that stands before a header. */
void clues_read_echo(struct clues *clues, const struct line *line);

/* Gives what has waited to the execution. */
void clues_hand_over(struct clues *clues, struct parse_context *context,
                     struct execution *execution);

/* Takes the header's lines that ask for a device and that describe it. */
void clues_read_request(struct parse_context *context, struct execution *execution,
                        const struct shape *request);
void clues_read_device(struct parse_context *context, struct execution *execution,
                       const struct shape *device);

#endif
