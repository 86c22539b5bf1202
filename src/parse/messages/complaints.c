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
    /* The error code is only shown, so a newer rule for it does not make the record newly read. */
    struct hit code;
    if (messages_line_has(messages, message, GROUP_ERROR_CODE, &code)) {
        finding.actual = hit_value(&code, "actual", messages->room.subject);
    }
    g_autoptr(GString) reworded = NULL;
    if (span_contains(finding.field, MINUS_ONE_AS_CODE) &&
        is_own_minus_one(messages, span_of(MINUS_ONE_AS_CODE), message->text)) {
        reworded = g_string_new_len(finding.field.data, (gssize)finding.field.length);
        g_string_replace(reworded, MINUS_ONE_AS_CODE, "-1", 0);
        finding.field = span_of_string(reworded);
        finding.actual = span_of("-1");
    }
    messages_note_details(messages, hit);
    subcases_record(messages, message, &finding);
    return true;
}

bool complaints_read_mild(struct messages *messages, const struct message *message,
                          const struct hit *hit)
{
    return !messages_line_has(messages, message, GROUP_ASIDE, NULL) &&
           complaints_read(messages, message, hit);
}
