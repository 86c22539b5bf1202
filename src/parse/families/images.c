/*
 * The image suites. Each format in each section is a case:
 *
 *     write_image (int input) *****************************
 *     [CL_RGBA CL_SIGNED_INT8           4]
 *     ERROR: Scanline 3 did not verify for image size 16,8,1 pitch 64 (extra 0 bytes)
 *     Failed at column: 5   *0x11223344 vs. 0x11223300
 *     FAILED: [CL_RGBA CL_SIGNED_INT8           4]
 *
 * Kernel reads and writes print "Expected" and "Actual" lines; see labelled_values.c.
 */
#include "parse/families/families.h"

static struct span case_name(struct messages *messages, const struct hit *format)
{
    string_set(messages->scratch, span_of_string(messages->test.section));
    span_append_squeezed(messages->scratch, format->match.whole);
    messages_note_rule(messages, messages->test.section_rule);
    return span_of_string(messages->scratch);
}

bool images_read_format(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                        const struct hit *hit)
{
    recorder_open_case(&messages->recorder, case_name(messages, hit), CASE_PASSES_QUIETLY);
    return true;
}

static void fail_format(struct messages *messages, const struct message *message, struct span name)
{
    struct recorder *recorder = &messages->recorder;
    if (!span_same(span_of_string(recorder->open_case), name)) {
        if (recorder_claim(recorder, name)) {
            return;
        }
        recorder_open_case(recorder, name, CASE_PASSES_QUIETLY);
    }
    struct test_case *format = recorder_case(recorder);
    if (format && format->status != STATUS_FAIL) {
        recorder_add(recorder, &(struct finding){.kind = MISMATCH_ERROR,
                                                 .field = span_of("format failed with no message"),
                                                 .text = message->text,
                                                 .line = message->line->number,
                                                 .anonymous = true});
        format->status = STATUS_FAIL;
    }
    recorder_close_case(recorder);
}

bool images_read_failed_format(struct messages *messages, const struct message *message,
                               const struct hit *hit)
{
    struct hit format;
    if (!messages_match(messages, GROUP_IMAGE_FORMAT, hit->match.rest, &format)) {
        return false;
    }
    fail_format(messages, message, case_name(messages, &format));
    return true;
}

bool images_read_section(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                         const struct hit *hit)
{
    struct span section = hit_value(hit, "section", messages->scratch);
    g_string_printf(messages->test.section, "%s%.*s ",
                    messages->test.read_write ? "read_write " : "", SPAN_ARGS(section));
    messages->test.section_rule = hit->rule->id;
    messages_note_origin(messages, hit);
    recorder_close_case(&messages->recorder);
    return true;
}

bool images_read_access(struct messages *messages, const struct message *message G_GNUC_UNUSED,
                        const struct hit *hit)
{
    messages->test.read_write = rule_gives(hit->rule, "access");
    return true;
}

bool images_read_column(struct messages *messages, const struct message *message,
                        const struct hit *hit)
{
    struct recorder *recorder = &messages->recorder;
    const struct mismatch *heading = recorder_retract(recorder, message->line->number);
    struct hit place;
    if (heading &&
        messages_match(messages, GROUP_IMAGE_SCANLINE, atom_span(heading->text), &place)) {
        messages_note_details(messages, &place);
    }
    messages_note_details(messages, hit);
    struct finding finding = wrong_value(message, span_of("pixel"), hit);
    recorder_add(recorder, &finding);
    return true;
}
