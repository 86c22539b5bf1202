/*
 * Kernel source, which yields no records, and build logs, which yield only diagnostics:
 *
 *     Original source is: ------------
 *     <source>Build not successful for device "G1", status: CL_BUILD_ERROR
 *     Build log for device "G1" is: ------------
 *     <the compiler's log>
 *     ----------
 */
#include "parse/messages/families.h"

static bool read_build_log(struct messages *messages, const struct message *message)
{
    if (span_is(message->text, "----------")) {
        messages_end_block(messages);
    } else if (span_ends(message->text, "failed to return a build log") ||
               span_ends(message->text, "returned an empty log.")) {
        messages_end_block(messages);
        return false;
    } else {
        (void)compilers_read(messages, &(struct message){message->line, message->text, CUE_ANY});
    }
    return true;
}

static void end_build_log(struct messages *messages)
{
    messages->test.in_build_log = false;
}

static const struct block build_log_block = {read_build_log, end_build_log, true};

static bool read_source(struct messages *messages, const struct message *message)
{
    /* The source need not end in a line break, so what follows may be glued to it. */
    if (span_contains(message->line->text, "Build not successful for device")) {
        messages_end_block(messages);
    } else if (span_contains(message->line->text, "Build log for device")) {
        messages_begin_block(messages, &build_log_block, message);
        messages->test.in_build_log = true;
    }
    return true;
}

static const struct block source_block = {read_source, NULL, true};

/* test_step_type: Source was "<source>" */
static bool read_quoted_source(struct messages *messages, const struct message *message)
{
    if (span_starts(message->text, "\"")) {
        messages_end_block(messages);
    }
    return true;
}

static const struct block quoted_source_block = {read_quoted_source, NULL, true};

bool dumps_read(struct messages *messages, const struct message *message)
{
    if (span_starts(message->text, "Original source is:")) {
        messages_begin_block(messages, &source_block, message);
    } else if (span_starts(message->text, "Build log for device")) {
        (void)read_source(messages, message);
    } else if (span_ends(message->text, "Source was \"")) {
        messages_begin_block(messages, &quoted_source_block, message);
    } else if (span_ends(message->text, "verifyOutputBuffer failed with kernel:")) {
        printf_await_values(messages, message);
    } else {
        return false;
    }
    return true;
}
