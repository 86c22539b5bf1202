/*
 * Values on lines of their own, under a heading. Images, fp16 math and shuffles print these:
 *
 *     ERROR: Sample 0 did not validate!          Sample 12: coord {0.5} did not validate!
 *         Expected: inf -inf 0x0p+0 0x0p+0       <TAB>Expected (0.5,0.25,0,1),
 *         Actual:   nan -inf 0x0p+0 0x0p+0       <TAB>got      (0.5,0.75,0,1),
 */
#include "base/literal.h"
#include "parse/messages/families.h"

#define EXPECTED "Expected <:|> "
#define ACTUAL "<Actual|Obtained|Got|Result|Output> <:|> "

enum step {
    AWAITING_EXPECTED,
    AWAITING_ACTUAL,
    FENCED_EXPECTED, /* spirv_new's printf test puts each text between "---" lines */
    FENCED_ACTUAL,
    COMPLETE,
};

enum {
    MOST_LINES = 6, /* from the heading to the last value */
};

/* A tuple, or a row of numbers up to whatever comments on it. */
static struct span value_at(struct span text)
{
    size_t length = literal_value(text);
    if (length > 0 && literal_number(text) == 0) {
        return span_take(text, length);
    }
    struct span rest = text;
    struct span token;
    const char *end = text.data;
    while (span_next_token(&rest, &token)) {
        (void)span_strip_suffix(&token, ",");
        bool byte =
            token.length == 2 && g_ascii_isxdigit(token.data[0]) && g_ascii_isxdigit(token.data[1]);
        if (!byte && (token.length == 0 || literal_number(token) != token.length)) {
            break;
        }
        end = span_end(token);
    }
    return span_between(text.data, end);
}

static bool read_fenced(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    GString *value = draft->step == FENCED_EXPECTED ? draft->expected : draft->actual;
    if (span_is(message->text, "Got:")) {
        draft->step = FENCED_ACTUAL;
    } else if (!span_is(message->text, "---") && value->len < LONGEST_TEXT) {
        g_string_append(value, value->len ? "\n" : "");
        span_append(value, message->text);
    } else if (value == draft->actual && value->len > 0) {
        messages_end_block(messages);
    }
    return true;
}

static bool read_actual(struct messages *messages, const struct message *message, struct span text)
{
    struct match match;
    struct span value = value_at(text);
    if (value.length == 0) {
        return false;
    }
    string_set(messages->draft.actual, value);
    if (template_search(text, "index: %d", &match)) {
        recorder_detail(&messages->recorder, "index", match.captures[0]);
    }
    messages->draft.step = COMPLETE;
    messages->test.last_pair_line = message->line->number;
    messages_end_block(messages);
    return true;
}

static bool read_expected(struct messages *messages, const struct message *message,
                          struct span text)
{
    struct draft *draft = &messages->draft;
    struct span value = value_at(text);
    if (text.length == 0) {
        draft->step = FENCED_EXPECTED;
        return true;
    }
    /* Floats are printed twice, the second time as bits. */
    if (draft->step == AWAITING_EXPECTED && value.length > 0) {
        string_set(draft->expected, value);
        draft->step = AWAITING_ACTUAL;
    }
    struct match match;
    if (value.length > 0 &&
        template_search(span_drop(text, value.length), "<Actual:|got|vs.|vs> ", &match)) {
        (void)read_actual(messages, message, match.rest);
    }
    return value.length > 0;
}

static bool read_values(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    struct match match;
    if (draft->step == FENCED_EXPECTED || draft->step == FENCED_ACTUAL) {
        return read_fenced(messages, message);
    }
    if ((template_match(message->text, EXPECTED, &match) ||
         template_match(message->text, "Input: ", &match)) &&
        read_expected(messages, message, match.rest)) {
        return true;
    }
    if (draft->step == AWAITING_ACTUAL && template_match(message->text, ACTUAL, &match) &&
        read_actual(messages, message, match.rest)) {
        return true;
    }
    if (message->text.length == 0 && message->line->number <= draft->line + MOST_LINES) {
        return true;
    }
    messages_end_block(messages);
    return false;
}

static void end_values(struct messages *messages)
{
    struct draft *draft = &messages->draft;
    if (draft->step == COMPLETE || draft->step == FENCED_ACTUAL) {
        g_string_append(draft->field, draft->field->len ? "" : "result");
        messages_record_draft(messages, MISMATCH_VALUE, true);
    } else if (draft->field->len > 0) { /* half a pair; the heading still says that it failed */
        string_clear(draft->expected);
        messages_record_draft(messages, MISMATCH_ERROR, false);
    }
}

static const struct block values_block = {read_values, end_values, false};

void labelled_values_await(struct messages *messages, const struct message *message)
{
    messages_begin_block(messages, &values_block, message);
}

void labelled_values_await_rows(struct messages *messages, const struct message *message)
{
    labelled_values_await(messages, message);
    const struct mismatch *heading = recorder_retract(&messages->recorder, message->line->number);
    if (!heading) {
        return;
    }
    struct match match;
    g_string_assign(messages->draft.field, heading->field->text);
    g_string_assign(messages->draft.text, heading->text->text);
    messages->draft.line = heading->line;
    if (template_search(atom_span(heading->text), "Sample %d", &match)) {
        recorder_detail(&messages->recorder, "index", match.captures[0]);
    }
    if (template_search(atom_span(heading->text), "coord %v", &match)) {
        recorder_detail(&messages->recorder, "input", match.captures[0]);
    }
}

/* Whether the line is only a label and values, as against a sentence that starts with "Expected".
 */
static bool is_labelled_row(const struct messages *messages, const struct message *message)
{
    struct match match;
    if (!template_match(message->text, EXPECTED, &match) || span_contains(match.rest, "--")) {
        return false;
    }
    struct span rest = span_trim(span_drop(match.rest, value_at(match.rest).length));
    if (rest.length == 0 || span_is(rest, ",") || span_starts(rest, "(half ")) {
        return true;
    }
    return rest.length < match.rest.length &&
           recorder_has_heading(&messages->recorder, message->line->number) &&
           template_match(rest, "<,|> <Actual:|got> %*v", NULL);
}

bool labelled_values_read(struct messages *messages, const struct message *message)
{
    if (!is_labelled_row(messages, message)) {
        return false;
    }
    uint64_t last_pair = messages->test.last_pair_line;
    bool repeats_pair = last_pair > 0 && message->line->number <= last_pair + MOST_LINES &&
                        !recorder_has_heading(&messages->recorder, message->line->number);
    if (!repeats_pair) {
        labelled_values_await_rows(messages, message);
        (void)read_values(messages, message);
    }
    return true;
}
