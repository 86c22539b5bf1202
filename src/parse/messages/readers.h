/* The readers of messages that are one line, and what they offer to the families. */
#ifndef CTSDIFF_PARSE_MESSAGES_READERS_H
#define CTSDIFF_PARSE_MESSAGES_READERS_H

#include "parse/messages/messages.h"

group_reader complaints_read;
group_reader error_macros_read;
group_reader one_liners_read;
group_reader one_liners_read_by_words;
group_reader one_liners_read_user_rule;
group_reader one_liners_read_wrong_value;
group_reader subcases_read_heading;
group_reader subcases_read_section;
group_reader subcases_read_trailer;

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
