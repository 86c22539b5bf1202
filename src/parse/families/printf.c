/*
 * The printf suite. Each call is a case. Its values are raw text: empty, padded, or several lines.
 *
 *     2)testing printf("%5d",42)
 *     verifyOutputBuffer failed with kernel:
 *     <source>
 *      expected:    42
 *      got:      42
 */
#include "parse/families/families.h"

enum step {
    IN_SOURCE,
    IN_EXPECTED,
    IN_ACTUAL,
};

/* The label is padded so that both values start in one column; blanks past it are the value's. */
static bool strip_label(struct span *raw, const char *label)
{
    struct span text = span_trim_start(*raw);
    if (!span_strip_prefix(&text, label)) {
        return false;
    }
    for (size_t width = strlen(label); width < strlen("expected: ") && span_starts(text, " ");
         width++) {
        text = span_drop(text, 1);
    }
    *raw = text;
    return true;
}

static void append_line(GString *value, struct span raw)
{
    if (value->len < LONGEST_TEXT) {
        g_string_append_c(value, '\n');
        span_append(value, span_take(raw, LONGEST_TEXT));
    }
}

static bool read_values(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    struct span raw = span_take(message->line->raw, LONGEST_TEXT);
    if (messages_match(messages, GROUP_PRINTF_CALL, message->text, NULL) ||
        messages_match(messages, GROUP_PRINTF_RANDOM_CALL, message->text, NULL) ||
        messages_match(messages, GROUP_PRINTF_VALUES_END, raw, NULL)) {
        messages_end_long(messages);
        return false;
    }
    if (messages_match(messages, GROUP_PRINTF_STRAY, raw, NULL)) {
        return true;
    }
    if (draft->step == IN_SOURCE && strip_label(&raw, "expected:")) {
        string_set(draft->expected, raw);
        draft->step = IN_EXPECTED;
    } else if (draft->step == IN_EXPECTED && strip_label(&raw, "got:")) {
        string_set(draft->actual, raw);
        draft->step = IN_ACTUAL;
    } else if (draft->step != IN_SOURCE) {
        append_line(draft->step == IN_EXPECTED ? draft->expected : draft->actual, raw);
    }
    return true;
}

static void end_values(struct messages *messages)
{
    bool whole = messages->draft.step == IN_ACTUAL;
    g_string_assign(messages->draft.field, "output");
    if (!whole) {
        string_clear(messages->draft.expected);
    }
    messages_record_draft(messages, whole ? MISMATCH_VALUE : MISMATCH_ERROR, whole);
}

static const struct long_message values_message = {
    .read = read_values, .end = end_values, .quotes = true};

static bool open_call(struct messages *messages, const struct hit *hit, enum case_kind kind)
{
    messages_note_origin(messages, hit);
    recorder_open_case(&messages->recorder, hit_value(hit, "case", messages->scratch), kind);
    return true;
}

bool printf_read_call(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                      const struct hit *hit)
{
    return open_call(messages, hit, CASE_PASSES_QUIETLY);
}

bool printf_read_random_call(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                             const struct hit *hit)
{
    return open_call(messages, hit, CASE_IF_FAILING);
}

bool printf_read_failure(struct messages *messages, const struct message *message,
                         const struct hit *hit G_GNUC_UNUSED)
{
    messages_begin_long(messages, &values_message, message);
    return true;
}
