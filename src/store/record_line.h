/*
 * Cuts a baseline's line into its members. Decoding half a million whole lines, with an object for
 * each, was nearly all the time of a load. Here jansson gets only the values that need decoding.
 */
#ifndef CTSDIFF_STORE_RECORD_LINE_H
#define CTSDIFF_STORE_RECORD_LINE_H

#include "model/codec.h"

/* What is passed to it is valid during the call. */
typedef bool member_taker(void *state, const struct member *member);

/* False if the line is not one JSON object, or `take` refused a member. */
bool record_line_walk(struct span line, member_taker *take, void *state);

#endif
