/*
 * Reads the output of CTS processes, one after another, into executions. It follows what the
 * harness prints and nothing else: a header, a start line and a verdict for each test, a summary.
 * Lines that were damaged or left out are for parse/salvage, which stands in front of it.
 */
#ifndef CTSDIFF_PARSE_HARNESS_PROCESS_H
#define CTSDIFF_PARSE_HARNESS_PROCESS_H

#include "parse/harness/facts.h"
#include "parse/harness/outcome.h"

/* It points into itself, so it must not be moved. */
struct process {
    struct parse_context *context;
    size_t number; /* it changes whenever a process ends */
    struct execution execution;
    struct open_tests tests;
    struct outcome outcome;
    struct facts facts;
    enum marker_kind last_header;  /* MARKER_NONE until a header line is seen */
    struct test_counts last_round; /* what the latest summary said, until a new process begins */
    bool has_runner;
    bool warned_of_console;
    struct span glued; /* the rest of the last line, which is a line of its own */
};

void process_init(struct process *process, struct parse_context *context);
void process_release(struct process *process);

/* Whether a line that is no marker has no effect but to go to the held lines. */
static inline bool process_is_past_header(const struct process *process)
{
    return process->tests.in_process && process->last_header != MARKER_NONE;
}

/* A runner starts a suite. That ends the process before it. */
void process_start(struct process *process, const struct process_start *start, uint64_t line);

/* Takes a line of the suite's. A runner's marker is read as a message. */
void process_read(struct process *process, const struct line *line, const struct marker *marker);

/* `end` is what a runner says of it, or NULL. Returns whether the process gave any result. */
bool process_end(struct process *process, const struct process_end *end);

/* A runner's closing lines follow, which are no messages of its last test. */
void process_close(struct process *process);

#endif
