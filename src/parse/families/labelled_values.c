/*
 * Values on lines of their own, under a heading. Images, fp16 math and shuffles print these:
 *
 *     ERROR: Sample 0 did not validate!          Sample 12: coord {0.5} did not validate!
 *         Expected: inf -inf 0x0p+0 0x0p+0       <TAB>Expected (0.5,0.25,0,1),
 *         Actual:   nan -inf 0x0p+0 0x0p+0       <TAB>got      (0.5,0.75,0,1),
 */
#include "base/literal.h"
#include "parse/families/families.h"

enum step {
    AWAITING_EXPECTED,
    AWAITING_ACTUAL,
    FENCED_EXPECTED, /* spirv_new's printf test puts each text between "---" lines */
    FENCED_ACTUAL,
    COMPLETE,
};

enum {
    MOST_LINES = 6, /* from the heading to the last value */
    COMMA_LISTS_SINCE = 2,
};

/* "1,2,3", as against "1, 2, 3" in a sentence. */
static bool is_comma_list(struct span value)
{
    return span_contains(value, ",") && !span_contains(value, " ");
}

/* A tuple, or a row of numbers up to whatever comments on it. */
static struct span value_at(struct span text)
{
    size_t length = literal_value(text);
    if (length > 0 && (literal_number(text) == 0 || is_comma_list(span_take(text, length)))) {
        return span_take(text, length);
    }
    struct span rest = text;
    struct span token;
    const char *end = text.data;
    while (span_next_token(&rest, &token)) {
        (void)span_strip_suffix(&token, ",");
        bool is_bytes =
            (token.length == 2 || token.length == 4) && literal_hex_word(token) == token.length;
        if (!is_bytes && (token.length == 0 || literal_number(token) != token.length)) {
            break;
        }
        end = span_end(token);
    }
    return span_between(text.data, end);
}

static struct span after(const struct hit *hit)
{
    return span_trim_start(hit->match.rest);
}

static bool read_fenced(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    GString *value = draft->step == FENCED_EXPECTED ? draft->expected : draft->actual;
    if (span_is(message->text, "Got:")) {
        draft->step = FENCED_ACTUAL;
        return true;
    }
    /* The closing dashes are glued to a text that has no final line break. */
    struct span text = message->text;
    bool fence = span_strip_suffix(&text, "---");
    if ((!fence || text.length > 0) && value->len < LONGEST_TEXT) {
        g_string_append(value, value->len ? "\n" : "");
        span_append(value, text);
    }
    if (fence && value == draft->actual && value->len > 0) {
        messages_end_long(messages);
    }
    return true;
}

static void complete(struct messages *messages, const struct message *message, struct span rest)
{
    struct hit hit;
    if (messages_match(messages, GROUP_ROW_DETAIL, rest, &hit)) {
        messages_note_details(messages, &hit);
    }
    messages->draft.step = COMPLETE;
    messages->test.last_pair_line = message->line->number;
    messages_end_long(messages);
}

static bool read_actual(struct messages *messages, const struct message *message, struct span text)
{
    struct span value = value_at(text);
    if (value.length == 0) {
        return false;
    }
    if (is_comma_list(value) && literal_number(value) > 0) {
        messages_note_rule(messages, COMMA_LISTS_SINCE);
    }
    string_set(messages->draft.actual, value);
    complete(messages, message, text);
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
    struct hit hit;
    if (value.length > 0 &&
        messages_match(messages, GROUP_ACTUAL_BESIDE, span_drop(text, value.length), &hit)) {
        (void)read_actual(messages, message, after(&hit));
    }
    return value.length > 0;
}

static bool read_values(struct messages *messages, const struct message *message)
{
    struct draft *draft = &messages->draft;
    struct hit hit;
    if (draft->step == FENCED_EXPECTED || draft->step == FENCED_ACTUAL) {
        return read_fenced(messages, message);
    }
    if ((messages_match(messages, GROUP_EXPECTED_ROW, message->text, &hit) ||
         messages_match(messages, GROUP_INPUT_ROW, message->text, &hit)) &&
        read_expected(messages, message, after(&hit))) {
        return true;
    }
    if (draft->step == AWAITING_ACTUAL &&
        messages_match(messages, GROUP_ACTUAL_ROW, message->text, &hit) &&
        read_actual(messages, message, after(&hit))) {
        return true;
    }
    if (draft->step == AWAITING_EXPECTED &&
        messages_match(messages, GROUP_WRAPPED_VALUES, message->text, &hit)) {
        string_set(draft->expected, hit_capture(&hit, "expected"));
        string_set(draft->actual, hit_capture(&hit, "actual"));
        complete(messages, message, hit.match.rest);
        return true;
    }
    if (draft->step == AWAITING_ACTUAL &&
        messages_match(messages, GROUP_REPEATED_ROW, message->text, NULL)) {
        return true;
    }
    if (message->text.length == 0 &&
        recorder_is_near(&messages->recorder, draft->line, message->line->number, MOST_LINES)) {
        return true;
    }
    messages_end_long(messages);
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

static const struct long_message values_message = {.read = read_values, .end = end_values};

void labelled_values_await(struct messages *messages, const struct message *message)
{
    messages_begin_long(messages, &values_message, message);
}

/* The `error` record just before `message` is the heading of its rows. */
static void await_rows(struct messages *messages, const struct message *message)
{
    labelled_values_await(messages, message);
    const struct mismatch *heading = recorder_retract(&messages->recorder, message->line->number);
    if (!heading) {
        return;
    }
    messages_note_rule(messages, heading->rule);
    g_string_assign(messages->draft.field, heading->field->text);
    g_string_assign(messages->draft.wording, heading->wording ? heading->wording->text : "");
    g_string_assign(messages->draft.text, heading->text->text);
    messages->draft.line = heading->line;
    ARRAY_EACH(struct rule *, rule, messages->rules->groups[GROUP_HEADING_DETAIL]->rules) {
        struct hit hit;
        if (rule_match(*rule, atom_span(heading->text), &hit)) {
            messages_note_details(messages, &hit);
        }
    }
}

bool labelled_values_read_announcement(struct messages *messages, const struct message *message,
                                       const struct hit *hit G_GNUC_UNUSED)
{
    await_rows(messages, message);
    return true;
}

/* Whether only values follow the label, as against a sentence that starts with "Expected". */
static bool is_labelled_row(struct messages *messages, const struct message *message,
                            struct span values)
{
    if (span_contains(values, "--")) {
        return false;
    }
    struct span rest = span_trim(span_drop(values, value_at(values).length));
    if (rest.length == 0 || messages_match(messages, GROUP_EXPECTED_ROW_END, rest, NULL)) {
        return true;
    }
    return rest.length < values.length &&
           recorder_has_heading(&messages->recorder, message->line->number) &&
           messages_match(messages, GROUP_HEADED_ROW_END, rest, NULL);
}

bool labelled_values_read(struct messages *messages, const struct message *message,
                          const struct hit *hit)
{
    if (!is_labelled_row(messages, message, after(hit))) {
        return false;
    }
    uint64_t last_pair = messages->test.last_pair_line;
    bool repeats_pair =
        last_pair > 0 &&
        recorder_is_near(&messages->recorder, last_pair, message->line->number, MOST_LINES) &&
        !recorder_has_heading(&messages->recorder, message->line->number);
    if (!repeats_pair) {
        await_rows(messages, message);
        (void)read_values(messages, message);
    }
    return true;
}
