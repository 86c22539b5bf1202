#include "base/template_steps.h"

#include "base/template.h"

struct compiler {
    struct template_step *steps;
    size_t count;
    uint8_t captures;
    bool case_counts;
};

static struct template_step *add_step(struct compiler *compiler, enum template_step_kind kind)
{
    struct template_step *step = &compiler->steps[compiler->count++];
    *step = (struct template_step){.kind = (uint8_t)kind, .capture = TEMPLATE_MAX_CAPTURES};
    return step;
}

static uint8_t next_capture(struct compiler *compiler, bool kept)
{
    g_assert(!kept || compiler->captures < TEMPLATE_MAX_CAPTURES);
    return kept ? compiler->captures++ : TEMPLATE_MAX_CAPTURES;
}

static void add_character(struct compiler *compiler, char c)
{
    if (c == ' ') {
        (void)add_step(compiler, TEMPLATE_SPACE);
        return;
    }
    struct template_step *text = compiler->count > 0 ? &compiler->steps[compiler->count - 1] : NULL;
    if (!text || text->kind != TEMPLATE_TEXT || text->length == sizeof text->bits) {
        text = add_step(compiler, TEMPLATE_TEXT);
    }
    uint64_t mask = compiler->case_counts ? UINT8_MAX : caseless_mask(c);
    text->mask |= mask << (text->length * CHAR_BIT);
    text->bits |= ((unsigned char)c & mask) << (text->length * CHAR_BIT);
    text->length++;
}

/* `form` is what follows the "<". Returns what follows the ">". */
static const char *add_choice(struct compiler *compiler, const char *form, bool kept)
{
    uint8_t capture = next_capture(compiler, kept);
    size_t first = compiler->count;
    for (bool more = true; more; form++) {
        size_t start = compiler->count;
        struct template_step *option = add_step(compiler, TEMPLATE_OPTION);
        for (; *form != '|' && *form != '>'; form++) {
            g_assert(*form != '\0');
            add_character(compiler, *form);
        }
        add_step(compiler, TEMPLATE_OPTION_END)->capture = option->capture = capture;
        more = *form == '|';
        option->bits = option[1].bits;
        option->mask = option[1].mask;
        option->skip = (uint16_t)(more ? compiler->count - start : 0);
    }
    for (size_t index = first; index < compiler->count; index++) {
        if (compiler->steps[index].kind == TEMPLATE_OPTION_END) {
            compiler->steps[index].skip = (uint16_t)(compiler->count - index);
        }
    }
    return form;
}

/* `form` is what follows the "%". Returns what follows the conversion. */
static const char *add_conversion(struct compiler *compiler, const char *form)
{
    bool kept = *form != '*';
    form += !kept;
    char conversion = *form++;
    if (conversion == 'c') {
        return add_choice(compiler, form + 1, kept);
    }
    if (conversion == '=') {
        compiler->case_counts = true;
    } else if (conversion == '$') {
        (void)add_step(compiler, TEMPLATE_TEXT_END);
    } else if (conversion == '_' || g_ascii_isalpha(conversion)) {
        bool is_any = fold_case(conversion) == 's';
        struct template_step *step =
            add_step(compiler, is_any ? TEMPLATE_ANY_TEXT : TEMPLATE_CONVERSION);
        step->conversion = conversion;
        step->length = conversion == 'S';
        step->capture = next_capture(compiler, kept && conversion != '_');
    } else {
        add_character(compiler, conversion);
    }
    return form;
}

size_t template_write_steps(const char *form, struct template_step *steps)
{
    struct compiler compiler = {.steps = steps};
    while (*form != '\0') {
        char c = *form++;
        if (c == '%') {
            form = add_conversion(&compiler, form);
        } else if (c == '<') {
            form = add_choice(&compiler, form, false);
        } else {
            add_character(&compiler, c);
        }
    }
    (void)add_step(&compiler, TEMPLATE_DONE);
    return compiler.count;
}
