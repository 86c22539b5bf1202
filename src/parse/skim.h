/*
 * Most lines of a running test mean nothing to any reader. Passing each through the wrappers, the
 * harness and the message families costs several times as much as seeing that at a glance.
 */
#ifndef CTSDIFF_PARSE_SKIM_H
#define CTSDIFF_PARSE_SKIM_H

#include "input/log_reader.h"
#include "parse/messages/messages.h"

/*
 * Moves the reader past the lines that neither `prefixes` nor any family would take, and that
 * cannot be a start line or the running test's verdict. It has the same effect as reading them.
 * `prefixes` must cover the harness's lines, RUNNER_PREFIXES and DUMP_PREFIXES.
 */
void skim(struct log_reader *reader, const struct prefix_filter *prefixes,
          struct messages *messages);

#endif
