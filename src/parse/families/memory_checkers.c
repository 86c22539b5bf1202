/* Reports of Oclgrind, cuda-memcheck and compute-sanitizer. The subject is the kernel. */
#include "model/mask.h"
#include "parse/families/families.h"

#define CUDA_MARK "========="

static void end_report(struct messages *messages)
{
    recorder_detail(&messages->recorder, "severity", span_of("error"));
    messages_record_draft(messages, MISMATCH_DIAGNOSTIC, true);
}

static void begin_report(struct messages *messages, const struct long_message *long_message,
                         const struct message *message, struct span heading)
{
    messages_begin_long(messages, long_message, message);
    string_set(messages->draft.text, heading);
    string_set(messages->draft.wording, heading);
    mask_append(messages->draft.field, heading);
}

/*
 *     Invalid read of size 4 at global memory address 0x1000000000040
 *     <TAB>Kernel: shift
 *     <TAB>Entity: Global(10,0,0) Local(0,0,0) Group(10,0,0)
 *     <TAB>At line 4 (column 18) of input.cl:
 */
static bool read_oclgrind_details(struct messages *messages, const struct message *message)
{
    struct hit hit;
    if (messages_match(messages, GROUP_OCLGRIND_DETAIL, message->text, &hit)) {
        if (rule_gives(hit.rule, "subject")) {
            string_set(messages->draft.subject, hit_capture(&hit, "subject"));
        }
        messages_note_details(messages, &hit);
    } else if (!is_blank(span_at(message->line->raw, 0))) {
        messages_end_long(messages);
        return false;
    }
    return true;
}

static const struct long_message oclgrind_message = {.read = read_oclgrind_details,
                                                     .end = end_report};

bool oclgrind_read(struct messages *messages, const struct message *message,
                   const struct hit *hit G_GNUC_UNUSED)
{
    begin_report(messages, &oclgrind_message, message, message->text);
    return true;
}

/* "k", "k(int *)", or "k(int *)+0x70 in a.cu:12" */
static struct span cuda_kernel(struct span place)
{
    place = span_take(place, span_find(place, "("));
    return span_trim(span_take(place, span_find(place, "+0x")));
}

static bool read_cuda_line(struct messages *messages, const struct message *message);
static const struct long_message cuda_message = {.read = read_cuda_line, .end = end_report};

/*
 *     ========= Invalid __global__ read of size 4
 *     =========     at 0x00000c58 in scale
 *     =========     by thread (0,10,0) in block (1,0,0)
 *     =========     Address 0x2004c0005 is misaligned
 */
static bool read_cuda_part(struct messages *messages, const struct message *message,
                           struct span part)
{
    struct draft *draft = &messages->draft;
    struct hit hit;
    if (messages_match(messages, GROUP_CUDA_REPORT, part, NULL)) {
        begin_report(messages, &cuda_message, message, part);
        return true;
    }
    if (messages->long_message != &cuda_message) {
        return messages_match(messages, GROUP_CUDA_SUMMARY, part, NULL);
    }
    if (draft->subject->len == 0 && messages_match(messages, GROUP_CUDA_PLACE, part, &hit)) {
        string_set(draft->subject, cuda_kernel(hit.match.rest));
    } else if (messages_match(messages, GROUP_CUDA_THREAD, part, &hit) && draft->step++ == 0) {
        messages_note_details(messages, &hit);
    } else if (messages_match(messages, GROUP_CUDA_FAULT, part, &hit) &&
               draft->field->len < LONGEST_TEXT) {
        struct span fault = hit_capture(&hit, "fault");
        g_string_append(draft->field, ": ");
        mask_append(draft->field, fault);
        g_string_append_printf(draft->wording, ": %.*s", SPAN_ARGS(fault));
    } else if (part.length == 0) {
        messages_end_long(messages);
    }
    return true;
}

/* A paste may have lost its line breaks, so each mark starts a part of its own. */
static bool read_cuda_line(struct messages *messages, const struct message *message)
{
    struct span part;
    struct span rest;
    bool more = span_split(message->line->text, CUDA_MARK, &part, &rest);
    bool taken = false;
    while (more && !span_starts(rest, "=")) {
        more = span_split(rest, CUDA_MARK, &part, &rest);
        taken =
            read_cuda_part(messages, message, span_take(span_trim(part), LONGEST_TEXT)) || taken;
    }
    if (!taken && messages->long_message == &cuda_message) {
        messages_end_long(messages);
    }
    return taken;
}

bool cuda_read(struct messages *messages, const struct message *message,
               const struct hit *hit G_GNUC_UNUSED)
{
    return read_cuda_line(messages, message);
}
