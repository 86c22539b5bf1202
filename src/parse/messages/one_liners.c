/* The long tail: any single line that gives an expected and an actual value. */
#include "base/literal.h"
#include "parse/messages/families.h"
#include "parse/messages/phrasing.h"

static const struct detail_rule {
    const char *key;
    const char *form;
} detail_rules[] = {
    {"input", "<sources|source|inputs|input> <:|> %v"}, /* sources (0x01, 0x02) */
    {"input", "<Error @|Failure at|with> %n"},          /* 5) Error @ 0x1p+0: */
    {"input", "kernel%*d: %s = *"},                     /* kernel1: 0x1p+1 * 0x1p+0 + 0x1p+0 = * */
    {"input", "(%s) = *"},
    {"input", "(%s) -> *"},        /* mix(0x1p+0, 0x1p+1, 0x1p-1) = * */
    {"ulp", "ulp<s|> <:|of|> %n"}, /* ulps: 8.000000 */
    {"index", "<index|sample|element|offset|location|position|item|found at|at> <:|#|[|> %n"},
    {"vector_width", "<vector size|vector_size =|vec size:|at size> %d"},
};

static void note_details(struct recorder *recorder, struct span text)
{
    const char *last_key = "";
    struct match match;
    TABLE_EACH(const struct detail_rule, rule, detail_rules) {
        if (strcmp(rule->key, last_key) != 0 && template_search(text, rule->form, &match)) {
            recorder_detail(recorder, rule->key, match.captures[0]);
            last_key = rule->key;
        }
    }
}

/* The line with "#" for its values, which need not be numbers. */
static struct span without_values(GString *out, struct span text, const struct value_pair *pair)
{
    bool expected_first = pair->expected.data < pair->actual.data;
    struct span first = expected_first ? pair->expected : pair->actual;
    struct span second = expected_first ? pair->actual : pair->expected;
    g_string_printf(out, "%.*s0%.*s0%.*s", SPAN_ARGS(span_between(text.data, first.data)),
                    SPAN_ARGS(span_between(span_end(first), second.data)),
                    SPAN_ARGS(span_between(span_end(second), span_end(text))));
    return span_of_string(out);
}

bool one_liners_read(struct messages *messages, const struct message *message)
{
    struct value_pair pair;
    if (!phrasing_find(message->text, message->cues, &pair)) {
        return false;
    }
    struct finding finding = {.kind = MISMATCH_VALUE,
                              .field = without_values(messages->scratch, message->text, &pair),
                              .mask_field = true,
                              .expected = literal_unwrap(pair.expected),
                              .actual = literal_unwrap(pair.actual),
                              .text = message->text,
                              .line = message->line->number};
    /* Passing tests also print pairs to inform: a limit and its minimum, or two equal values. */
    bool reads_as_failure =
        is_complaint(message) || (message->cues & CUE_VERSUS) ||
        ((message->cues & CUE_ACTUAL) && !span_contains(message->text, "at least"));
    finding.survives_pass = reads_as_failure && !span_same(finding.expected, finding.actual) &&
                            !template_match(message->text, "<WARNING|Note|INFO>", NULL);
    note_details(&messages->recorder, message->text);
    subcases_record(messages, &finding);
    messages->test.last_pair_line = finding.line;
    return true;
}
