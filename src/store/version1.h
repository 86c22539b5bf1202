/* What a baseline of format version 1, or a test carried over from one, needs beyond version 2. */
#ifndef CTSDIFF_STORE_VERSION1_H
#define CTSDIFF_STORE_VERSION1_H

#include "model/codec.h"

/* Whether the totals in its header and trailer are those of the `records` lines that were read. */
bool version1_adds_up(const json_t *header, const json_t *trailer, const struct run *run,
                      uint64_t records);

/* 1.0 said that a crash ended its suite even where a later log went on with it. */
void version1_find_resumes(struct run *run);

/* 1.0 stored a field only as it masked it. Masking that again brings it up to date. */
void version1_mask_again(struct mismatch *mismatch, struct pool *pool, GHashTable *masked);

#endif
