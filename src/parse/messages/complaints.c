/* Single lines that report a failure without a pair of values. */
#include "parse/messages/readers.h"

bool complaints_read(struct messages *messages, const struct message *message,
                     const struct hit *hit)
{
    struct span field = hit_value(hit, "field", messages->scratch);
    struct finding finding = {.kind = MISMATCH_ERROR,
                              .field = field.length ? field : message->text,
                              .mask_field = true,
                              .text = message->text,
                              .line = message->line->number};
    /* The code changes no identity, so its rule's revision does not count. */
    struct hit code;
    if (messages_line_has(messages, message, GROUP_ERROR_CODE, &code)) {
        finding.actual = hit_value(&code, "actual", messages->room.subject);
    }
    messages_note_details(messages, hit);
    subcases_record(messages, message, &finding);
    return true;
}
