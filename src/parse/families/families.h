/* The messages that span lines. Each family is one file, and parse/messages/groups.h lists them. */
#ifndef CTSDIFF_PARSE_FAMILIES_FAMILIES_H
#define CTSDIFF_PARSE_FAMILIES_FAMILIES_H

#include "parse/messages/readers.h"

/* Opens a long message that awaits "Expected:" and "Actual:" lines for `message`. */
void labelled_values_await(struct messages *messages, const struct message *message);

#endif
