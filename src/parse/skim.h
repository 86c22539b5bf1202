/*
 * Most lines of a running test mean nothing to any reader. Passing each through the wrappers, the
 * harness and the message families costs several times as much as seeing that at a glance.
 */
#ifndef CTSDIFF_PARSE_SKIM_H
#define CTSDIFF_PARSE_SKIM_H

#include "input/log_reader.h"
#include "parse/messages/messages.h"

struct skimmer {
    struct prefix_filter prefixes; /* of the harness's own lines, and RUNNER_PREFIXES */
    uint64_t searched_to_line;
};

/*
 * Moves the reader past the lines that neither the harness nor any family would take, with the same
 * effect as reading them. Where only the running test's status is wanted, it goes to the verdict.
 */
void skim(struct skimmer *skimmer, struct log_reader *reader, struct messages *messages);

#endif
