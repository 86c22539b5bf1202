/* What a log is made of: lines, and what a runner says of the process that printed them. */
#ifndef CTSDIFF_INPUT_EVENT_H
#define CTSDIFF_INPUT_EVENT_H

#include "base/span.h"

struct line {
    struct span raw;  /* as the program printed it */
    struct span text; /* the same, trimmed */
    uint64_t number;  /* in the original file */
};

static inline struct line line_make(struct span raw, uint64_t number)
{
    return (struct line){raw, span_trim(raw), number};
}

/* A runner started a suite. Unknown parts are empty. */
struct process_start {
    struct span command;
    struct span title;
    struct span device_type;
    bool failures_only; /* the runner echoes only lines that look like failures, and summaries */
};

enum process_outcome {
    PROCESS_EXITED,      /* `code` is the exit status, 128 + n if a shell saw signal n */
    PROCESS_KILLED,      /* `code` is the signal or Windows exception, or `cause` names it */
    PROCESS_NOT_STARTED, /* `cause` says why */
};

struct process_end {
    enum process_outcome outcome;
    int64_t code;
    struct span cause;
};

/* Bounds the number of parsers that a log can ask for. */
enum {
    CHANNEL_MASK = 0xFFF
};

#endif
