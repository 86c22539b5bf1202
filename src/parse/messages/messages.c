#include "parse/messages/families.h"

/* A family sees a line that has one of its prefixes (see prefix_filter.h) or one of its cues. */
static const struct family {
    const char *prefixes;
    uint32_t cues;
    bool (*read)(struct messages *messages, const struct message *message);
} families[] = {
    {"Arg Type|Arg Name|Type Qual|Address Q|Access Q|ERROR: Bad", 0, arg_info_read},
    {"#", CUE_ERROR | CUE_FAIL, math_read},
    {"float|half|double", 0, math_read_edge_case_type},
    {"#", 0, printf_read},
    {"#) Tes|##) Te|###) T|####) |Building|Input value|Wimp pass|passed|cl_khr",
     CUE_VERSUS | CUE_FAIL, conversions_read},
    {"[CL_|read_image|write_image|Running|---- Supported|First few", CUE_FAIL, images_read},
    {"Original source|Build log|test_step|test_vec_|verifyOutput", CUE_FAIL, dumps_read},
    {"=========|Invalid|Uninitialized|Unaligned|Read-write|Write-write|Work-group|Work-item",
     CUE_CUDA, memory_checkers_read},
    {"ninja:|make: |make[#|nvcc f|ptxas ", CUE_ERROR | CUE_WARNING | CUE_LINK, compilers_read},
    {"Testing |global |local |sub_group|TC desc", 0, subcases_read_heading},
    {"", CUE_TROUBLE, noise_read},
    {"", CUE_FAIL | CUE_BLAME, subcases_read_trailer},
    {"! (", CUE_ERROR | CUE_WARNING, standard_errors_read},
    {"", CUE_EXPECTED, labelled_values_read},
    {"", CUE_TROUBLE, one_liners_read},
    {"", CUE_TROUBLE, complaints_read},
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
    for (unsigned index = 0; index < G_N_ELEMENTS(families); index++) {
        prefix_filter_add(&messages->prefixes, index, families[index].prefixes);
        messages->opaque_families |= (uint32_t)(families[index].read == dumps_read) << index;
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
    if ((messages->block && messages->block->read(messages, &message)) ||
        message.text.length == 0) {
        return;
    }
    if (messages->depth == READ_ALL) {
        recorder_note_line(&messages->recorder, line);
    }
    uint32_t candidates = messages_by_prefix(messages, message.text);
    /* The first family needs no cues, and in a failing run has most of the lines. */
    if ((candidates & 1) && families[0].read(messages, &message)) {
        return;
    }
    message.cues = messages_cues(messages, message.text);
    candidates &= ~UINT32_C(1);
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
    string_clear(draft->subject);
    string_clear(draft->field);
    string_clear(draft->expected);
    string_clear(draft->actual);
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
    string_clear(messages->test.section);
    string_clear(messages->test.function);
    messages->test.in_conversion = messages->test.numbered = messages->test.one_failed = false;
    messages->test.read_write = messages->test.in_build_log = false;
    messages->test.last_pair_line = 0;
}
