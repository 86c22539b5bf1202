/* Reports of Oclgrind, cuda-memcheck and compute-sanitizer. The subject is the kernel. */
#include "model/mask.h"
#include "parse/messages/families.h"

#define CUDA_MARK "========="

static void end_report(struct messages *messages)
{
    recorder_detail(&messages->recorder, "severity", span_of("error"));
    messages_record_draft(messages, MISMATCH_DIAGNOSTIC, true);
}

static void begin_report(struct messages *messages, const struct block *block,
                         const struct message *message, struct span heading)
{
    messages_begin_block(messages, block, message);
    string_set(messages->draft.text, heading);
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
    struct match match;
    if (template_match(message->text, "Kernel: %w", &match)) {
        string_set(messages->draft.subject, match.captures[0]);
    } else if (template_match(message->text, "Entity: ", &match)) {
        recorder_detail(&messages->recorder, "thread", match.rest);
    } else if (template_match(message->text, "At line %d", &match)) {
        recorder_detail(&messages->recorder, "position", match.captures[0]);
    } else if (!is_blank(span_at(message->line->raw, 0))) {
        messages_end_block(messages);
        return false;
    }
    return true;
}

static const struct block oclgrind_block = {read_oclgrind_details, end_report, false};

static bool is_oclgrind_heading(struct span text)
{
    static const char *const headings[] = {
        "Invalid read of size ",
        "Invalid write of size ",
        "Invalid read from write-only",
        "Invalid write to read-only",
        "Invalid memory load",
        "Invalid memory store",
        "Uninitialized value ",
        "Uninitialized address ",
        "Uninitialized index",
        "Unaligned address on ",
        "Read-write data race at ",
        "Write-write data race at ",
        "Work-group divergence detected",
        "Work-item finished without waiting",
    };
    TABLE_EACH(const char *const, heading, headings) {
        if (span_at(text, 0) == **heading && span_at(text, 2) == (*heading)[2] &&
            span_starts(text, *heading)) {
            return true;
        }
    }
    return false;
}

/* "0x00000c58 in k", "0x70 in /src/a.cu:12:k(int *)", or "k(int *)+0x70 in a.cu:12" */
static struct span cuda_kernel(struct span place)
{
    struct match match;
    if (template_match(place, "%*n in ", &match)) {
        place = match.rest;
        if (template_search(place, ":%*d:", &match)) {
            place = match.rest;
        }
    }
    place = span_take(place, span_find(place, "("));
    return span_trim(span_take(place, span_find(place, "+0x")));
}

static bool read_cuda_line(struct messages *messages, const struct message *message);
static const struct block cuda_block = {read_cuda_line, end_report, false};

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
    struct match match;
    if (template_match(part,
                       "<Invalid|Uninitialized|Out-of-range|Misaligned|Illegal|Leaked|Program hit|"
                       "Barrier error|Warp|Malloc/Free|Host API|Error:|Fatal|Unknown Error> ",
                       NULL)) {
        begin_report(messages, &cuda_block, message, part);
        return true;
    }
    if (messages->block != &cuda_block) {
        return span_starts(part, "ERROR SUMMARY");
    }
    if (span_strip_prefix(&part, "at ") && draft->subject->len == 0) {
        string_set(draft->subject, cuda_kernel(part));
    } else if (span_strip_prefix(&part, "by thread ") && draft->step++ == 0) {
        recorder_detail(&messages->recorder, "thread", part);
    } else if (template_match(part, "<Address|Access to|Access at> %*n is ", &match) &&
               draft->field->len < LONGEST_TEXT) {
        g_string_append(draft->field, ": ");
        mask_append(draft->field, match.rest);
    } else if (part.length == 0) {
        messages_end_block(messages);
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
    if (!taken && messages->block == &cuda_block) {
        messages_end_block(messages);
    }
    return taken;
}

bool memory_checkers_read(struct messages *messages, const struct message *message)
{
    if (is_oclgrind_heading(message->text)) {
        begin_report(messages, &oclgrind_block, message, message->text);
        return true;
    }
    return (message->cues & CUE_CUDA) && read_cuda_line(messages, message);
}
