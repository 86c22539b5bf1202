#include "parse/messages/families.h"

#define DIGITS "0123456789"

/* A family sees a line that starts with one of its bytes or holds one of its cues. */
static const struct family {
    const char *first_bytes;
    uint32_t cues;
    bool (*read)(struct messages *messages, const struct message *message);
} families[] = {
    {"", CUE_EXPECTED, arg_info_read},
    {DIGITS ".Wpfhd", CUE_ERROR | CUE_FAIL, math_read},
    {DIGITS "BIWpc", CUE_ERROR | CUE_FAIL, conversions_read},
    {"[rwR-FN", 0, images_read},
    {DIGITS, CUE_FAIL, printf_read},
    {"OBt", 0, dumps_read},
    {"IURW", CUE_RULE, memory_checkers_read},
    {"nm", CUE_ERROR | CUE_WARNING | CUE_DEFINE | CUE_NOT, compilers_read},
    {"Tgls", 0, subcases_read_heading},
    {"", CUE_ANY, noise_read},
    {"", CUE_FAIL | CUE_BLAME, subcases_read_trailer},
    {"!", CUE_ERROR | CUE_WARNING, standard_errors_read},
    {"", CUE_EXPECTED, labelled_values_read},
    {"", CUE_ANY, one_liners_read},
    {"", CUE_ANY, complaints_read},
};

void messages_init(struct messages *messages, struct parse_context *context)
{
    *messages = (struct messages){
        .draft = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), g_string_new(NULL),
                  g_string_new(NULL), 0, 0},
        .scratch = g_string_new(NULL),
        .test_name = span_of(""),
        .test = {.section = g_string_new(NULL), .function = g_string_new(NULL)},
    };
    recorder_init(&messages->recorder, context);
    cue_finder_init(&messages->finder);
    for (size_t index = 0; index < G_N_ELEMENTS(families); index++) {
        for (const char *first = families[index].first_bytes; *first; first++) {
            messages->families_by_first_byte[(unsigned char)*first] |= UINT32_C(1) << index;
        }
    }
}

void messages_release(struct messages *messages)
{
    GString *strings[] = {messages->draft.subject, messages->draft.field,  messages->draft.expected,
                          messages->draft.actual,  messages->draft.text,   messages->scratch,
                          messages->test.section,  messages->test.function};
    TABLE_EACH(GString *, string, strings) {
        g_string_free(*string, TRUE);
    }
    recorder_release(&messages->recorder);
}

void messages_read(struct messages *messages, const struct line *line)
{
    struct message message = {line, span_take(line->text, LONGEST_TEXT), 0};
    if (messages->block && messages->block->read(messages, &message)) {
        return;
    }
    if (message.text.length == 0) {
        return;
    }
    recorder_note_line(&messages->recorder, line);
    message.cues = cue_finder_scan(&messages->finder, message.text);
    uint32_t candidates = messages->families_by_first_byte[(unsigned char)message.text.data[0]];
    for (size_t index = 0; message.cues != 0 && index < G_N_ELEMENTS(families); index++) {
        candidates |= (uint32_t)((families[index].cues & message.cues) != 0) << index;
    }
    while (candidates != 0 && !families[__builtin_ctz(candidates)].read(messages, &message)) {
        candidates &= candidates - 1;
    }
}

void messages_begin_block(struct messages *messages, const struct block *block,
                          const struct message *first)
{
    messages_end_block(messages);
    struct draft *draft = &messages->draft;
    g_string_truncate(draft->subject, 0);
    g_string_truncate(draft->field, 0);
    g_string_truncate(draft->expected, 0);
    g_string_truncate(draft->actual, 0);
    string_set(draft->text, first->text);
    draft->line = first->line->number;
    draft->step = 0;
    messages->block = block;
}

void messages_end_block(struct messages *messages)
{
    const struct block *block = messages->block;
    messages->block = NULL;
    if (block && block->end) {
        block->end(messages);
    }
}

void messages_record_draft(struct messages *messages, enum mismatch_kind kind, bool survives_pass)
{
    const struct draft *draft = &messages->draft;
    recorder_add(&messages->recorder, &(struct finding){.kind = kind,
                                                        .subject = span_of_string(draft->subject),
                                                        .field = span_of_string(draft->field),
                                                        .expected = span_of_string(draft->expected),
                                                        .actual = span_of_string(draft->actual),
                                                        .text = span_of_string(draft->text),
                                                        .line = draft->line,
                                                        .survives_pass = survives_pass});
}

void messages_end_test(struct messages *messages)
{
    messages_end_block(messages);
    g_string_truncate(messages->test.section, 0);
    g_string_truncate(messages->test.function, 0);
    messages->test.in_conversion = messages->test.numbered = messages->test.one_failed = false;
    messages->test.read_write = messages->test.in_build_log = false;
    messages->test.last_pair_line = 0;
}
