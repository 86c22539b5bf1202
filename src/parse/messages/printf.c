/*
 * The printf suite. Each call is a case. Its values are raw text: empty, padded, or several lines.
 *
 *     2)testing printf("%5d",42)
 *     verifyOutputBuffer failed with kernel:
 *     <source>
 *      expected:    42
 *      got:      42
 */
#include "parse/messages/families.h"

enum step {
    IN_SOURCE,
    IN_EXPECTED,
    IN_ACTUAL,
};

static bool is_call(struct span text, struct span *call, bool *random)
{
    size_t digits = span_digits(text).length;
    *call = span_drop(text, digits);
    *random = span_strip_prefix(call, ") testing ");
    return digits > 0 && (*random || span_strip_prefix(call, ")testing "));
}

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
    struct span call;
    bool random = false;
    if (is_call(message->text, &call, &random) || span_starts(raw, "Skipping ") ||
        span_starts(raw, "verifyOutputBuffer failed")) {
        messages_end_block(messages);
        return false;
    }
    if (template_match(raw, "%*d warning<s|> generated.%$",
                       NULL)) { /* the next kernel's, on stderr */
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

static const struct block values_block = {read_values, end_values, true};

bool printf_read(struct messages *messages, const struct message *message)
{
    struct span call;
    bool random = false;
    if (!is_call(message->text, &call, &random)) {
        return false;
    }
    messages->likely_suite = "printf";
    recorder_open_case(&messages->recorder, random ? span_of("random format") : call,
                       random ? CASE_IF_FAILING : CASE_PASSES_QUIETLY);
    return true;
}

void printf_await_values(struct messages *messages, const struct message *message)
{
    messages_begin_block(messages, &values_block, message);
}
