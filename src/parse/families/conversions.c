/*
 * The conversions suite, which is one test. Each conversion is a case:
 *
 *     212) Testing convert_intn_sat_rte( floatn ):
 *     Building convert_int4_sat_rte( float4 ) test
 *     Error for vector size 4 found at 0x000001f0:  *0x7fffffff vs 0x80000000
 *     Input value: 0x1p+31  (convert_int4_sat_rte( float4 ))
 *     <TAB> *** 212) convert_intn_sat_rte( floatn ) FAILED **
 */
#include "parse/families/families.h"

/* "int4" and "intn" give "int". */
static struct span scalar_of(struct span type)
{
    while (is_digit(span_last(type)) || span_last(type) == 'n') {
        type.length--;
    }
    return type;
}

/* The case's name, whatever vector width the line spoke of. */
static struct span case_name(struct messages *messages, const struct hit *hit)
{
    struct span to = hit_capture(hit, "to");
    struct span type = span_take(to, span_find(to, "_"));
    GString *name = messages->scratch;
    string_set(name, span_of("convert_"));
    span_append(name, scalar_of(type));
    span_append(name, span_of("n"));
    span_append(name, span_drop(to, type.length));
    span_append(name, span_of("( "));
    span_append(name, scalar_of(hit_capture(hit, "from")));
    span_append(name, span_of("n )"));
    return span_of_string(name);
}

static bool is_open(const struct messages *messages, struct span name)
{
    return span_same(span_of_string(messages->recorder.open_case), name);
}

static bool open_conversion(struct messages *messages, const struct hit *hit, bool numbered)
{
    messages_note_origin(messages, hit);
    struct span name = case_name(messages, hit);
    if (!is_open(messages, name)) {
        recorder_open_case(&messages->recorder, name, CASE_NEEDS_VERDICT);
        messages->test.in_conversion = true;
        messages->test.numbered = numbered;
    }
    return true;
}

bool conversions_read_numbered(struct messages *messages,
                               const struct message *message G_GNUC_UNUSED, const struct hit *hit)
{
    return open_conversion(messages, hit, true);
}

bool conversions_read_built(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                            const struct hit *hit)
{
    return open_conversion(messages, hit, false);
}

/* With cases named on the command line, all after the first failure are said to have failed. */
static bool is_echo(const struct messages *messages, struct span name)
{
    const struct test *pending = &messages->recorder.pending;
    return messages->test.one_failed && !messages->test.numbered && pending->cases.count > 0 &&
           span_same(atom_span(ARRAY_LAST(pending->cases)->name), name) &&
           ARRAY_LAST(pending->cases)->status != STATUS_FAIL;
}

bool conversions_read_failed(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                             const struct hit *hit)
{
    struct recorder *recorder = &messages->recorder;
    messages_note_origin(messages, hit);
    struct span name = case_name(messages, hit);
    bool echo = is_echo(messages, name);
    if (!echo && !is_open(messages, name) && !recorder_claim(recorder, name)) {
        (void)open_conversion(messages, hit, true);
    }
    struct test_case *conversion = recorder_case(recorder);
    if (conversion) {
        conversion->status = echo ? STATUS_PASS : STATUS_FAIL;
    }
    messages->test.one_failed = true;
    return true;
}

bool conversions_read_input(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                            const struct hit *hit)
{
    recorder_amend(&messages->recorder, "input", hit_capture(hit, "input"));
    return true;
}

static bool close_conversion(struct messages *messages, enum status status)
{
    struct test_case *conversion = recorder_case(&messages->recorder);
    if (!conversion || !messages->test.in_conversion) {
        return false;
    }
    conversion->status = status;
    recorder_close_case(&messages->recorder);
    return true;
}

bool conversions_read_passed(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                             const struct hit *hit G_GNUC_UNUSED)
{
    return close_conversion(messages, STATUS_PASS);
}

bool conversions_read_skipped(struct messages *messages,
                              const struct message *message G_GNUC_UNUSED,
                              const struct hit *hit G_GNUC_UNUSED)
{
    return close_conversion(messages, STATUS_SKIP);
}
