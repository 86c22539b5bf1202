/*
 * One message that the CTS prints as several lines. They are joined and read as one line:
 *
 *     Failure for vector size 4 at position 12, element 3:
 *         max(0x1p+0, 0x1p+1) = *0x1p+1 vs 0x1p+0
 */
#include "parse/families/families.h"

/* The draft's step counts the lines that are still to come. */
static bool read_next(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    if (message->text.length > 0) {
        span_append(g_string_append_c(draft->field, ' '), message->text);
        draft->step--;
    }
    if (draft->step == 0) {
        messages_end_long(messages);
    }
    return true;
}

static void read_joined(struct messages *messages)
{
    struct draft *draft = &messages->draft;
    struct recorder *recorder = &messages->recorder;
    if (draft->field->len == 0) {
        recorder_add_error(recorder, span_of_string(draft->text), draft->line);
        return;
    }
    uint32_t rule = draft->rule;
    size_t first = recorder->pending.mismatches.count;
    g_autofree char *joined = g_strconcat(draft->text->str, draft->field->str, NULL);
    struct span text = span_take(span_of(joined), LONGEST_TEXT);
    struct line line = {text, text, draft->line};
    messages_read_rest(messages, &(struct message){&line, text}, text);
    messages_end_long(messages);
    for (size_t index = first; index < recorder->pending.mismatches.count; index++) {
        struct mismatch *mismatch = &recorder->pending.mismatches.items[index];
        mismatch->rule = MAX(mismatch->rule, rule);
    }
}

static const struct long_message continued_message = {.read = read_next, .end = read_joined};

bool continued_read(struct messages *messages, const struct message *message, const struct hit *hit)
{
    const char *lines = rule_setting(hit->rule, "lines");
    messages_begin_long(messages, &continued_message, message);
    messages->draft.step = lines ? (unsigned)span_to_integer(span_of(lines)) : 1;
    return true;
}
