/* Reads the output of CTS processes, one after another, into executions. */
#ifndef CTSDIFF_PARSE_HARNESS_H
#define CTSDIFF_PARSE_HARNESS_H

#include "input/event.h"
#include "parse/context.h"

struct harness;

struct harness *harness_new(struct parse_context *context);
void harness_free(struct harness *harness);
void harness_read(struct harness *harness, const struct event *event);

/* The output has ended. */
void harness_finish(struct harness *harness);

#endif
