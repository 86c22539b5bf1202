/* Reads the output of CTS processes, one after another, into executions. */
#ifndef CTSDIFF_PARSE_PROCESS_H
#define CTSDIFF_PARSE_PROCESS_H

#include "input/event.h"
#include "parse/context.h"
#include "parse/shapes.h"

struct process;

struct process *process_new(struct parse_context *context);
void process_free(struct process *process);

/* A runner starts a suite. That ends the process before it. */
void process_start(struct process *process, const struct process_start *start, uint64_t line);

/* Takes a line of the suite's. One that has a runner's shape is read as a message. */
void process_read(struct process *process, const struct line *line, const struct shape *shape);

/*
 * Whether process_read() would only hold a line with no shape, or a verdict that does not end in
 * `*test`. Then process_hold_lines() may take any number of them, without the last line break.
 */
bool process_holds_lines(const struct process *process, struct span *test);
void process_hold_lines(struct process *process, struct span lines, uint64_t number);

/* `end` is what a runner says of it, or NULL. Returns whether the process gave any result. */
bool process_end(struct process *process, const struct process_end *end);

/* A runner's closing lines follow, which are no messages of its last test. */
void process_close(struct process *process);

/* The file has ended. */
void process_finish(struct process *process);

#endif
