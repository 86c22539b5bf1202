/*
 * Kernel source, which yields no records, and build logs, which yield only diagnostics:
 *
 *     Original source is: ------------
 *     <source>Build not successful for device "G1", status: CL_BUILD_ERROR
 *     Build log for device "G1" is: ------------
 *     <the compiler's log>
 *     ----------
 */
#include "parse/families/families.h"

static bool read_build_log(struct messages *messages, const struct message *message)
{
    if (messages_match(messages, GROUP_BUILD_LOG_END, message->text, NULL)) {
        messages_end_block(messages);
    } else if (messages_match(messages, GROUP_BUILD_LOG_MISSING, message->text, NULL)) {
        messages_end_block(messages);
        return false;
    } else if (!compilers_read_build_log_line(messages, message) &&
               !messages_match(messages, GROUP_NOISE, message->text, NULL) &&
               !messages_match(messages, GROUP_CHATTER, message->text, NULL)) {
        recorder_note_unread(&messages->recorder, message->text, message->line->number);
    }
    return true;
}

static void end_build_log(struct messages *messages)
{
    messages->test.in_build_log = false;
}

static const struct block build_log_block = {
    .read = read_build_log, .end = end_build_log, .opaque = true};

static void begin_build_log(struct messages *messages, const struct message *message)
{
    messages_begin_block(messages, &build_log_block, message);
    messages->test.in_build_log = true;
}

static bool read_source(struct messages *messages, const struct message *message)
{
    if (messages_match(messages, GROUP_SOURCE_DUMP_END, message->line->text, NULL)) {
        messages_end_block(messages);
    } else if (messages_match(messages, GROUP_BUILD_LOG, message->line->text, NULL)) {
        begin_build_log(messages, message);
    }
    return true;
}

static const struct block source_block = {.read = read_source, .opaque = true, .quotes = true};

/* test_step_type: Source was "<source>" */
static bool read_quoted_source(struct messages *messages, const struct message *message)
{
    if (span_starts(message->text, "\"")) {
        messages_end_block(messages);
    }
    return true;
}

static const struct block quoted_source_block = {
    .read = read_quoted_source, .opaque = true, .quotes = true};

bool dumps_read_source(struct messages *messages, const struct message *message,
                       const struct hit *hit G_GNUC_UNUSED)
{
    messages_begin_block(messages, &source_block, message);
    return true;
}

bool dumps_read_build_log(struct messages *messages, const struct message *message,
                          const struct hit *hit G_GNUC_UNUSED)
{
    begin_build_log(messages, message);
    return true;
}

bool dumps_read_quoted_source(struct messages *messages, const struct message *message,
                              const struct hit *hit G_GNUC_UNUSED)
{
    messages_begin_block(messages, &quoted_source_block, message);
    return true;
}
