/*
 * get_kernel_arg_info. Since 2021 a wrong argument is its wrong fields, then its declaration:
 *
 *     Arg Type: Expected: uint<TAB> Actual: int
 *     Argument in Kernel Source Reported as:
 *     private  const  uint  argument17
 *
 * Before that it was one line per field:
 *
 *     ERROR: Bad type qualifier, kernel: "const_int_p", argument number: 2, expected "0x1", got
 * "0x0"
 */
#include "parse/messages/families.h"

#define TEST_NAME "get_kernel_arg_info"

enum {
    MOST_STRAY_LINES = 2 /* from stderr, inside a block; more means that the rest was left out */
};

static size_t label_length(struct span text)
{
    static const char *const labels[] = {"Arg Type", "Type Qualifier", "Address Qualifier",
                                         "Access Qualifier", "Arg Name"};
    TABLE_EACH(const char *const, label, labels) {
        if (span_at(text, 0) == **label && span_starts(text, *label)) {
            return strlen(*label);
        }
    }
    return 0;
}

/* The record gets its subject when the declaration comes; `step` counts those that wait. */
static bool read_field(struct messages *messages, const struct message *message)
{
    struct finding finding = {.kind = MISMATCH_VALUE,
                              .field = span_take(message->text, label_length(message->text)),
                              .text = message->text,
                              .line = message->line->number,
                              .survives_pass = true};
    struct span values = span_drop(message->text, finding.field.length);
    if (finding.field.length == 0 || !span_strip_prefix(&values, ": Expected:") ||
        !span_split(values, "Actual:", &finding.expected, &finding.actual)) {
        return false;
    }
    finding.expected = span_trim(finding.expected);
    finding.actual = span_trim(finding.actual);
    recorder_add(&messages->recorder, &finding);
    messages->draft.step++;
    messages->draft.line = finding.line;
    return true;
}

static bool read_declaration(struct messages *messages, const struct message *message)
{
    if (message->text.length == 0) {
        return true;
    }
    /* The name's number depends on the device, so the rest is the subject. */
    struct span declaration = message->text;
    while (is_digit(span_last(declaration))) {
        declaration.length--;
    }
    bool named = span_strip_suffix(&declaration, "argument");
    if (named) {
        span_append_squeezed(string_clear(messages->scratch), declaration);
        recorder_name_last(&messages->recorder, messages->draft.step,
                           span_of_string(messages->scratch));
    }
    if (named || message->line->number > messages->draft.line + MOST_STRAY_LINES) {
        messages_end_block(messages);
    }
    return named;
}

static const struct block declaration_block = {read_declaration, NULL, false};

static bool read_fields(struct messages *messages, const struct message *message)
{
    if (span_starts(message->text, "Argument in Kernel Source Reported as")) {
        messages->block = &declaration_block;
        messages->draft.line = message->line->number;
        return true;
    }
    if (message->text.length == 0 || read_field(messages, message)) {
        return true;
    }
    if (message->line->number > messages->draft.line + MOST_STRAY_LINES) {
        messages_end_block(messages);
    }
    return false;
}

static const struct block fields_block = {read_fields, NULL, false};

static bool read_old_form(struct messages *messages, const struct message *message)
{
    struct match match;
    if (!template_match(message->text,
                        "ERROR: Bad %s, kernel: \"%s\", argument number: %d, expected \"%s\", "
                        "got \"%s\"%$",
                        &match)) {
        return false;
    }
    messages->imply_test(messages->owner, span_of(TEST_NAME));
    g_string_printf(messages->scratch, "%.*s, argument %.*s", SPAN_ARGS(match.captures[1]),
                    SPAN_ARGS(match.captures[2]));
    struct finding finding =
        wrong_value(message, match.captures[0], match.captures[3], match.captures[4]);
    finding.subject = span_of_string(messages->scratch);
    recorder_add(&messages->recorder, &finding);
    return true;
}

bool arg_info_read(struct messages *messages, const struct message *message)
{
    size_t label = label_length(message->text);
    if (label == 0 || !span_starts(span_drop(message->text, label), ": Expected:")) {
        return read_old_form(messages, message);
    }
    messages->imply_test(messages->owner, span_of(TEST_NAME));
    messages->block = &fields_block;
    messages->draft.step = 0;
    return read_field(messages, message);
}
