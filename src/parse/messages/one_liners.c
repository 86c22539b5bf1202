/* Messages of one line that give two values, and the lines that a user's rule reads. */
#include "base/literal.h"
#include "parse/messages/phrasing.h"
#include "parse/messages/readers.h"

/* The line with 0 for each of `parts`, which are in order and need not be numbers. */
static struct span without(GString *out, struct span text, const struct span *parts, size_t count)
{
    string_clear(out);
    const char *from = text.data;
    for (size_t index = 0; index < count; index++) {
        span_append(out, span_between(from, parts[index].data));
        span_append(out, span_of("0"));
        from = span_end(parts[index]);
    }
    span_append(out, span_between(from, span_end(text)));
    return span_of_string(out);
}

/* Passing tests also print pairs to inform: a limit and its minimum, or two equal values. */
static bool is_wrong_in_any_test(struct messages *messages, const struct message *message,
                                 const struct finding *finding)
{
    return !span_same(finding->expected, finding->actual) &&
           (messages_line_has(messages, message, GROUP_COMPLAINT, NULL) ||
            messages_line_has(messages, message, GROUP_CONTRAST, NULL)) &&
           !messages_line_has(messages, message, GROUP_REMARK, NULL);
}

/* A limit is not the value that was expected, so it keeps its words: "at least 64". */
static void note_bound(struct messages *messages, const struct message *message,
                       struct span expected, struct finding *finding)
{
    struct hit hit;
    if (messages_line_has(messages, message, GROUP_BOUND, &hit) &&
        expected.data >= hit.match.whole.data && expected.data < span_end(hit.match.whole)) {
        finding->expected = hit_value(&hit, "bound", messages->room.subject);
    }
}

static void record_pair(struct messages *messages, const struct message *message,
                        struct span expected, struct span actual)
{
    bool expected_first = expected.data < actual.data;
    const struct span values[] = {expected_first ? expected : actual,
                                  expected_first ? actual : expected};
    struct finding finding = {.kind = MISMATCH_VALUE,
                              .field = without(messages->scratch, message->text, values, 2),
                              .mask_field = true,
                              .one_off = true,
                              .expected = literal_unwrap(expected),
                              .actual = literal_unwrap(actual),
                              .text = message->text,
                              .line = message->line->number};
    finding.survives_pass = is_wrong_in_any_test(messages, message, &finding);
    note_bound(messages, message, expected, &finding);
    if (is_own_minus_one(messages, finding.actual, message->text)) {
        finding.actual = span_of("-1");
    }
    messages_note_line_details(messages, GROUP_DETAIL);
    subcases_record(messages, message, &finding);
    messages->test.last_pair_line = finding.line;
}

bool one_liners_read(struct messages *messages, const struct message *message,
                     const struct hit *hit)
{
    messages_note_details(messages, hit);
    record_pair(messages, message, hit_capture(hit, "expected"), hit_capture(hit, "actual"));
    return true;
}

bool one_liners_read_by_words(struct messages *messages, const struct message *message,
                              const struct hit *hit)
{
    struct value_pair pair;
    size_t label_offset = (size_t)(hit->match.whole.data - message->text.data);
    if (!phrasing_find(messages->rules, message->text, label_offset, &pair)) {
        return false;
    }
    messages->recorder.rule = pair.rule;
    record_pair(messages, message, pair.expected, pair.actual);
    return true;
}

struct span one_liners_identity(GString *out, struct span text, const struct hit *hit)
{
    struct span varying[TEMPLATE_MAX_CAPTURES];
    size_t count = 0;
    for (size_t index = 0; index < hit->rule->capture_count; index++) {
        if (hit->rule->roles[index] != CAPTURE_IDENTITY) {
            varying[count++] = span_trim(hit->match.captures[index]);
        }
    }
    return without(out, text, varying, count);
}

/* For a rule that gives the whole record. */
static void record_hit(struct messages *messages, const struct message *message,
                       const struct hit *hit, bool survives_pass)
{
    g_autoptr(GString) expected = g_string_new(NULL);
    g_autoptr(GString) actual = g_string_new(NULL);
    bool has_value = rule_gives(hit->rule, "expected") || rule_gives(hit->rule, "actual");
    struct finding finding = {.kind = has_value ? MISMATCH_VALUE : MISMATCH_ERROR,
                              .subject = hit_value(hit, "subject", messages->room.subject),
                              .field = hit_value(hit, "field", messages->scratch),
                              .expected = hit_value(hit, "expected", expected),
                              .actual = hit_value(hit, "actual", actual),
                              .text = message->text,
                              .line = message->line->number};
    if (finding.field.length == 0) {
        finding.field = one_liners_identity(messages->scratch, message->text, hit);
        finding.mask_field = true;
    }
    finding.survives_pass = survives_pass;
    messages_note_details(messages, hit);
    finding.case_name = hit_value(hit, "case", messages->room.case_name);
    recorder_add(&messages->recorder, &finding);
}

bool one_liners_read_wrong_value(struct messages *messages, const struct message *message,
                                 const struct hit *hit)
{
    messages_note_origin(messages, hit);
    record_hit(messages, message, hit, true);
    return true;
}

bool one_liners_read_user_rule(struct messages *messages, const struct message *message,
                               const struct hit *hit)
{
    struct span expected = hit_capture(hit, "expected");
    struct span actual = hit_capture(hit, "actual");
    record_hit(messages, message, hit,
               expected.length > 0 && actual.length > 0 && !span_same(expected, actual));
    return true;
}
