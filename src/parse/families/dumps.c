/*
 * Kernel source, which yields no records. A build log may follow; see build_log.c.
 *
 *     Original source is: ------------
 *     <source>Build not successful for device "G1", status: CL_BUILD_ERROR
 *     Build log for device "G1" is: ------------
 */
#include "parse/families/families.h"

static bool read_source(struct messages *messages, const struct message *message)
{
    struct hit hit;
    if (messages_match(messages, GROUP_SOURCE_DUMP_END, message->line->text, NULL)) {
        messages_end_long(messages);
    } else if (messages_match(messages, GROUP_BUILD_LOG, message->line->text, &hit)) {
        (void)build_log_read(messages, message, &hit);
    }
    return true;
}

static const struct long_message source_message = {.read = read_source, .quotes = true};

/* test_step_type: Source was "<source>" */
static bool read_quoted_source(struct messages *messages, const struct message *message)
{
    if (span_starts(message->text, "\"")) {
        messages_end_long(messages);
    }
    return true;
}

static const struct long_message quoted_source_message = {.read = read_quoted_source,
                                                          .quotes = true};

bool dumps_read_source(struct messages *messages, const struct message *message,
                       const struct hit *hit G_GNUC_UNUSED)
{
    messages_begin_long(messages, &source_message, message);
    return true;
}

bool dumps_read_quoted_source(struct messages *messages, const struct message *message,
                              const struct hit *hit G_GNUC_UNUSED)
{
    messages_begin_long(messages, &quoted_source_message, message);
    return true;
}
