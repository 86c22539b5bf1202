/*
 * get_kernel_arg_info. A wrong argument is its wrong fields, then its declaration:
 *
 *     Arg Type: Expected: uint<TAB> Actual: int
 *     Argument in Kernel Source Reported as:
 *     private  const  uint  argument17
 */
#include "parse/families/families.h"

/* A driver's stderr may put in a line or two. More means that the rest was left out. */
static bool is_too_late(const struct messages *messages, const struct message *message)
{
    const size_t most_stray_lines = 2;
    return !recorder_is_near(&messages->recorder, messages->draft.line, message->line->number,
                             most_stray_lines);
}

/* The record gets its subject when the declaration comes; `step` counts those that wait. */
static void read_field(struct messages *messages, const struct message *message,
                       const struct hit *hit)
{
    struct finding finding = wrong_value(message, hit_capture(hit, "field"), hit);
    recorder_add(&messages->recorder, &finding);
    messages->draft.step++;
    messages->draft.line = finding.line;
}

static bool read_next_argument(struct messages *messages, const struct message *message);

/* Wrong arguments come by the thousand, so the next line is tried as one first. */
static const struct long_message next_argument_message = {.read = read_next_argument};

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
        messages->long_message = &next_argument_message;
    } else if (is_too_late(messages, message)) {
        messages_end_long(messages);
    }
    return named;
}

static const struct long_message declaration_message = {.read = read_declaration};

static bool read_fields(struct messages *messages, const struct message *message)
{
    struct hit hit;
    if (message->text.length == 0) {
        return true;
    }
    if (messages_match(messages, GROUP_ARG_DECLARATION_FOLLOWS, message->text, NULL)) {
        messages->long_message = &declaration_message;
        messages->draft.line = message->line->number;
        return true;
    }
    if (messages_match(messages, GROUP_ARG_FIELD, message->text, &hit)) {
        read_field(messages, message, &hit);
        return true;
    }
    if (is_too_late(messages, message)) {
        messages_end_long(messages);
    }
    return false;
}

static const struct long_message fields_message = {.read = read_fields};

static bool read_next_argument(struct messages *messages, const struct message *message)
{
    struct hit hit;
    if (messages_match(messages, GROUP_ARG_FIELD, message->text, &hit)) {
        messages->long_message = &fields_message;
        messages->draft.step = 0;
        read_field(messages, message, &hit);
        return true;
    }
    if (message->text.length > 0) {
        messages_end_long(messages);
    }
    return message->text.length == 0;
}

bool arg_info_read(struct messages *messages, const struct message *message, const struct hit *hit)
{
    messages_note_origin(messages, hit);
    messages_begin_long(messages, &fields_message, message);
    read_field(messages, message, hit);
    return true;
}
