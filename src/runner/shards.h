/*
 * Deals a plan's work out to the shards, the longest piece first and each to the shard that has
 * least. Every shard works this out for itself, so it depends on the plan and the timings alone.
 */
#ifndef CTSDIFF_RUNNER_SHARDS_H
#define CTSDIFF_RUNNER_SHARDS_H

#include "parse/journal/journal.h"

struct session;

/* Leaves in each row of the session's plan the tests or ranges that are this shard's. */
void shards_keep_ours(struct session *session);

/* How long this run's part of the row will take. With no timings, a test counts as a second. */
double shards_row_seconds(const struct session *session, const struct journal_row *row);

#endif
