/* What the readers of one-line messages share with the families. groups.h declares the readers. */
#ifndef CTSDIFF_PARSE_MESSAGES_READERS_H
#define CTSDIFF_PARSE_MESSAGES_READERS_H

#include "parse/messages/messages.h"

group_reader one_liners_read_user_rule;

/* `text` holds the match. Its values and details change from run to run, so each becomes a 0. */
struct span one_liners_identity(GString *out, struct span text, const struct hit *hit);

/* The CTS prints its own functions' -1 as the OpenCL error of that number. */
#define MINUS_ONE_AS_CODE "CL_DEVICE_NOT_FOUND"

/* Whether `code` is such a -1. Only a search for devices can truly end in that error. */
static inline bool is_own_minus_one(const struct messages *messages, struct span code,
                                    struct span words)
{
    struct hit hit;
    return span_is(code, MINUS_ONE_AS_CODE) &&
           !rule_group_match(messages->rules->groups[GROUP_DEVICE_SEARCH], words, &hit);
}

/* The rule's two values, in a form that the CTS prints only when they are wrong. */
static inline struct finding wrong_value(const struct message *message, struct span field,
                                         const struct hit *hit)
{
    return (struct finding){.kind = MISMATCH_VALUE,
                            .field = field,
                            .expected = hit_capture(hit, "expected"),
                            .actual = hit_capture(hit, "actual"),
                            .text = message->text,
                            .line = message->line->number,
                            .survives_pass = true};
}

/* Adds a finding. If no case is open, it goes into the one that the scanned line mentions. */
void subcases_record(struct messages *messages, const struct message *message,
                     const struct finding *finding);

#endif
