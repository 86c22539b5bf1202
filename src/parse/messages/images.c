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
#include "parse/messages/families.h"

static bool name_case(struct messages *messages, struct span header)
{
    size_t close = span_starts(header, "[CL_") ? span_find(header, "]") : SPAN_NOT_FOUND;
    if (close == SPAN_NOT_FOUND) {
        return false;
    }
    /* Only a sampler may follow the format; anything else was glued on. */
    size_t sampler = span_find(header, "NORMALIZED");
    size_t length = sampler == SPAN_NOT_FOUND ? close + 1 : sampler + strlen("NORMALIZED");
    string_set(messages->scratch, span_of_string(messages->test.section));
    span_append_squeezed(messages->scratch, span_take(header, length));
    return true;
}

static void read_failed_format(struct messages *messages, const struct message *message)
{
    struct recorder *recorder = &messages->recorder;
    struct span name = span_of_string(messages->scratch);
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

static void set_section(struct messages *messages, struct span section)
{
    g_string_printf(messages->test.section, "%s%.*s ",
                    messages->test.read_write ? "read_write " : "", SPAN_ARGS(section));
    recorder_close_case(&messages->recorder);
}

static bool read_section(struct messages *messages, struct span text)
{
    struct match match;
    if (span_ends(text, "***") &&
        (span_starts(text, "read_image (") || span_starts(text, "write_image ("))) {
        set_section(messages, span_trim(span_take(text, span_find(text, "*"))));
    } else if (span_starts(text, "---- Supported ")) {
        /* The same sections run again for read_write images, with only this line to say so. */
        messages->test.read_write = span_contains(text, " read_write ");
    } else if (!span_starts(text, "Running ")) {
        return false;
    } else if (template_match(text, "Running %s tests...", &match)) {
        if (span_ends(match.captures[0], "-only")) {
            set_section(messages, match.captures[0]);
        } else if (span_contains(text, " -> ")) {
            messages->likely_suite = "cl_copy_images";
        } else if (span_contains(text, " Image Fill ")) {
            messages->likely_suite = "cl_fill_images";
        }
    }
    return true;
}

static bool read_column(struct messages *messages, const struct message *message)
{
    struct match match;
    if (!template_match(message->text, "Failed at column: %d *%v vs. %v", &match)) {
        return false;
    }
    struct recorder *recorder = &messages->recorder;
    const struct mismatch *heading = recorder_retract(recorder, message->line->number);
    struct match place;
    if (heading && template_search(atom_span(heading->text), "Scanline %v %*s size %v", &place)) {
        recorder_detail(recorder, "scanline", place.captures[0]);
        recorder_detail(recorder, "image_size", place.captures[1]);
    }
    recorder_detail(recorder, "index", match.captures[0]);
    struct finding finding =
        wrong_value(message, span_of("pixel"), match.captures[1], match.captures[2]);
    recorder_add(recorder, &finding);
    return true;
}

bool images_read(struct messages *messages, const struct message *message)
{
    struct span text = message->text;
    if (name_case(messages, text)) {
        recorder_open_case(&messages->recorder, span_of_string(messages->scratch),
                           CASE_PASSES_QUIETLY);
        return true;
    }
    if (span_strip_prefix(&text, "FAILED: ") && name_case(messages, text)) {
        read_failed_format(messages, message);
        return true;
    }
    if (span_starts(text, "First few values:")) { /* clReadWriteImage */
        labelled_values_await_rows(messages, message);
        return true;
    }
    return span_starts(text, "NOT RUNNING: [") || read_section(messages, message->text) ||
           read_column(messages, message);
}
