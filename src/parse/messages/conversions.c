/*
 * The conversions suite, which is one test. Each conversion is a case:
 *
 *     212) Testing convert_intn_sat_rte( floatn ):
 *     Building convert_int4_sat_rte( float4 ) test
 *     Error for vector size 4 found at 0x000001f0:  *0x7fffffff vs 0x80000000
 *     Input value: 0x1p+31  (convert_int4_sat_rte( float4 ))
 *     <TAB> *** 212) convert_intn_sat_rte( floatn ) FAILED **
 */
#include "parse/messages/families.h"

#define CONVERSION "convert_%w( %w )"

/* "int4" and "intn" give "int". */
static struct span scalar_of(struct span type)
{
    while (is_digit(span_last(type)) || span_last(type) == 'n') {
        type.length--;
    }
    return type;
}

/* The case's name, whatever vector width the line spoke of. */
static struct span case_name(struct messages *messages, const struct match *match)
{
    struct span destination = span_take(match->captures[0], span_find(match->captures[0], "_"));
    g_string_printf(messages->scratch, "convert_%.*sn%.*s( %.*sn )",
                    SPAN_ARGS(scalar_of(destination)),
                    SPAN_ARGS(span_drop(match->captures[0], destination.length)),
                    SPAN_ARGS(scalar_of(match->captures[1])));
    return span_of_string(messages->scratch);
}

static bool is_open(const struct messages *messages, struct span name)
{
    return span_same(span_of_string(messages->recorder.open_case), name);
}

static void open_conversion(struct messages *messages, const struct match *match, bool numbered)
{
    messages->imply_test(messages->owner, span_of("conversions"));
    struct span name = case_name(messages, match);
    if (!is_open(messages, name)) {
        recorder_open_case(&messages->recorder, name, CASE_NEEDS_VERDICT);
        messages->test.in_conversion = true;
        messages->test.numbered = numbered;
    }
}

static void read_failure(struct messages *messages, const struct match *match)
{
    struct recorder *recorder = &messages->recorder;
    messages->imply_test(messages->owner, span_of("conversions"));
    struct span name = case_name(messages, match);
    bool was_open = is_open(messages, name);
    if (!was_open && !recorder_claim(recorder, name)) {
        open_conversion(messages, match, true);
    }
    struct test_case *conversion = recorder_case(recorder);
    if (conversion && conversion->status != STATUS_FAIL) {
        /* With cases named on the command line, all after the first failure get this line. */
        bool echo = was_open && messages->test.one_failed && !messages->test.numbered;
        conversion->status = echo ? STATUS_PASS : STATUS_FAIL;
    }
    messages->test.one_failed = true;
}

static bool read_error(struct messages *messages, const struct message *message)
{
    struct match match;
    if (span_contains(message->text, "(check_") || /* the select suite's twin */
        !template_search(message->text, "Error for vector size %d found at %n: *%v vs %v",
                         &match)) {
        return false;
    }
    messages->imply_test(messages->owner, span_of("conversions"));
    recorder_detail(&messages->recorder, "vector_width", match.captures[0]);
    recorder_detail(&messages->recorder, "index", match.captures[1]);
    struct finding finding =
        wrong_value(message, span_of("result"), match.captures[2], match.captures[3]);
    recorder_add(&messages->recorder, &finding);
    return true;
}

static bool read_outcome(struct messages *messages, struct span text)
{
    struct test_case *conversion = recorder_case(&messages->recorder);
    if (!conversion || !messages->test.in_conversion) {
        return false;
    }
    if (span_is(text, "passed") || span_is(text, "Wimp pass")) {
        conversion->status = STATUS_PASS;
    } else if (span_ends(text, "testing turned off.")) {
        conversion->status = STATUS_SKIP;
    } else {
        return false;
    }
    recorder_close_case(&messages->recorder);
    return true;
}

bool conversions_read(struct messages *messages, const struct message *message)
{
    struct span text = message->text;
    struct match match;
    if (span_ends(text, "):") && template_match(text, "%*d) Testing " CONVERSION, &match)) {
        open_conversion(messages, &match, true);
    } else if (span_starts(text, "Building c") &&
               template_match(text, "Building " CONVERSION, &match)) {
        open_conversion(messages, &match, false);
    } else if (span_ends(text, "FAILED **") && template_search(text, CONVERSION, &match)) {
        read_failure(messages, &match);
    } else if (span_starts(text, "Input value:") &&
               template_match(text, "Input value: %v", &match)) {
        recorder_amend(&messages->recorder, "input", match.captures[0]);
    } else {
        return read_outcome(messages, text) ||
               ((message->cues & CUE_VERSUS) && read_error(messages, message));
    }
    return true;
}
