/* What the kernel's GPU drivers log of a page fault or a hang; see data/rules/kernel.txt. */
#include "parse/messages/readers.h"

bool kernel_faults_read(struct messages *messages, const struct message *message,
                        const struct hit *hit)
{
    /* What stands before the match is a time stamp, a host and a bus address. */
    struct span field = hit_value(hit, "field", messages->scratch);
    messages_note_details(messages, hit);
    recorder_detail(&messages->recorder, "severity", span_of("error"));
    recorder_add(&messages->recorder,
                 &(struct finding){
                     .kind = MISMATCH_DIAGNOSTIC,
                     .subject = span_of("Linux kernel"),
                     .field = field.length
                                  ? field
                                  : one_liners_identity(messages->scratch, hit->match.whole, hit),
                     .mask_field = field.length == 0,
                     .text = message->text,
                     .line = message->line->number,
                     .from_kernel = true,
                     .survives_pass = true});
    return true;
}
