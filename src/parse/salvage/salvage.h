/*
 * Stands in front of parse/harness, and repairs what pastes, terminals and drivers do to a log: a
 * start line or a verdict that is cut or missing, or another program's line that looks like one.
 * The lines of a whole log pass through as they are.
 */
#ifndef CTSDIFF_PARSE_SALVAGE_SALVAGE_H
#define CTSDIFF_PARSE_SALVAGE_SALVAGE_H

#include "input/event.h"
#include "parse/context.h"
#include "parse/harness/marker.h"

struct salvage;

struct salvage *salvage_new(struct parse_context *context);
void salvage_free(struct salvage *salvage);

/* These four do what those of parse/harness/process.h do. */
void salvage_start(struct salvage *salvage, const struct process_start *start, uint64_t line);
void salvage_read(struct salvage *salvage, const struct line *line, const struct marker *marker);
bool salvage_end(struct salvage *salvage, const struct process_end *end);
void salvage_close(struct salvage *salvage);

/* The file has ended. */
void salvage_finish(struct salvage *salvage);

#endif
