/* Turns the lines that run_conformance.py and ctest print around a suite into process events. */
#ifndef CTSDIFF_INPUT_RUNNER_H
#define CTSDIFF_INPUT_RUNNER_H

#include "input/event.h"

struct conformance_script {
    bool active; /* one of its lines was seen */
    bool running;
    bool exited_cleanly; /* it fails a suite that returned 0 if any line holds "FAILED" */
    GString *command;
    GString *device_type;
    GString *launch_error;
    struct span glued; /* the rest of the last line, which is a line of its own */
};

void conformance_script_init(struct conformance_script *script);
void conformance_script_release(struct conformance_script *script);

static inline bool conformance_script_may_own(struct span text)
{
    char first = span_at(text, 0);
    return first == '(' || first == '*' || first == '=' || first == '-' ||
           span_starts(text, "Setting ");
}

/* Both take a line event, and rewrite it if the line is the runner's. */
void conformance_script_read(struct conformance_script *script, struct event *event);
void ctest_read(struct event *event);

#endif
