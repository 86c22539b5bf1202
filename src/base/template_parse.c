/* Turns a template's text into the steps that template.c takes through a line. */
#include "base/template.h"

#define CONVERSIONS "dwtnvs"

enum {
    LONGEST_TEMPLATE = 1024 /* bounds the matcher's recursion */
};

struct template_parser {
    struct template *template;
    struct span rest;
    enum template_captures captures;
    bool case_counts;
    GError **error;
};

#define REFUSE(parser, ...) FAIL((parser)->error, ERROR_BAD_INPUT, __VA_ARGS__)

static struct template_step *add_step(struct template_parser *parser, enum template_step_kind kind,
                                      uint8_t capture)
{
    struct template_step step = {
        .kind = (uint8_t)kind, .capture = capture, .case_counts = parser->case_counts};
    return ARRAY_PUSH(parser->template->steps, step);
}

static void add_text(struct template_parser *parser, struct span text)
{
    struct template_step *step = add_step(parser, TEMPLATE_TEXT, TEMPLATE_MAX_CAPTURES);
    step->text = text;
    for (size_t at = 0; at < MIN(text.length, sizeof step->mask); at++) {
        uint64_t mask = parser->case_counts ? UINT8_MAX : caseless_mask(text.data[at]);
        step->mask |= mask << (at * CHAR_BIT);
    }
    step->bits = span_eight_at(text, 0) & step->mask;
}

static void add_space(struct template_parser *parser)
{
    (void)add_step(parser, TEMPLATE_SPACE, TEMPLATE_MAX_CAPTURES);
}

static void add_conversion(struct template_parser *parser, char conversion, uint8_t capture)
{
    bool is_any = fold_case(conversion) == 's';
    add_step(parser, is_any ? TEMPLATE_ANY_TEXT : TEMPLATE_CONVERSION, capture)->conversion =
        conversion;
}

static void add_option(struct template_parser *parser, struct span text, uint8_t capture,
                       bool is_last)
{
    size_t start = parser->template->steps.count;
    (void)add_step(parser, TEMPLATE_OPTION, capture);
    for (bool more = true; more;) {
        struct span word;
        more = span_split(text, " ", &word, &text);
        if (word.length > 0) {
            add_text(parser, word);
        }
        if (more) {
            add_space(parser);
        }
    }
    (void)add_step(parser, TEMPLATE_OPTION_END, capture);
    struct template_step *option = &parser->template->steps.items[start];
    option->bits = option[1].bits;
    option->mask = option[1].mask;
    option->skip = (uint16_t)(is_last ? 0 : parser->template->steps.count - start);
}

/* The "<" has been read. */
static bool read_choice(struct template_parser *parser, uint8_t capture)
{
    struct span options;
    if (!span_split(parser->rest, ">", &options, &parser->rest)) {
        return REFUSE(parser, "'<' is never closed; write %%< for the character");
    }
    if (span_contains(options, "%") || span_contains(options, "<")) {
        return REFUSE(parser, "a choice holds only plain text, without '%%' or '<'");
    }
    if (!span_contains(options, "|")) {
        return REFUSE(parser, "<%.*s> is no choice, as it has no '|'; write %%< for the character",
                      SPAN_ARGS(options));
    }
    size_t first = parser->template->steps.count;
    for (bool more = true; more;) {
        struct span option;
        more = span_split(options, "|", &option, &options);
        add_option(parser, option, capture, !more);
    }
    size_t end = parser->template->steps.count;
    for (size_t index = first; index < end; index++) {
        if (parser->template->steps.items[index].kind == TEMPLATE_OPTION_END) {
            parser->template->steps.items[index].skip = (uint16_t)(end - index);
        }
    }
    return true;
}

static bool add_capture(struct template_parser *parser, struct span name, uint8_t *capture)
{
    struct template *template = parser->template;
    for (size_t index = 0; name.length > 0 && index < template->capture_count; index++) {
        if (template->names[index].length == name.length &&
            g_ascii_strncasecmp(template->names[index].data, name.data, name.length) == 0) {
            return REFUSE(parser, "%%{%.*s} is captured twice", SPAN_ARGS(name));
        }
    }
    if (template->capture_count == TEMPLATE_MAX_CAPTURES) {
        return REFUSE(parser, "more than %d captures", TEMPLATE_MAX_CAPTURES);
    }
    *capture = (uint8_t) template->capture_count;
    template->names[template->capture_count++] = name;
    return true;
}

/* "%{name}", "%{name:d}" or "%{name:<a|b>}", from after the brace. */
static bool read_capture(struct template_parser *parser)
{
    struct span *rest = &parser->rest;
    struct span name = span_word(*rest);
    uint8_t capture = 0;
    *rest = span_drop(*rest, name.length);
    if (!span_contains(*rest, "}")) {
        return REFUSE(parser, "'%%{' is never closed");
    }
    if (!add_capture(parser, name, &capture)) {
        return false;
    }
    if (span_strip_prefix(rest, ":<")) {
        if (!read_choice(parser, capture)) {
            return false;
        }
    } else if (span_strip_prefix(rest, ":")) {
        if (!strchr(CONVERSIONS, span_at(*rest, 0)) || span_at(*rest, 1) != '}') {
            return REFUSE(parser, "the type of %%{%.*s} must be d, w, t, n, v, s or a choice",
                          SPAN_ARGS(name));
        }
        add_conversion(parser, span_at(*rest, 0), capture);
        *rest = span_drop(*rest, 1);
    } else {
        add_conversion(parser, 'S', capture);
    }
    return (name.length > 0 && span_strip_prefix(rest, "}")) ||
           REFUSE(parser,
                  "'%%{' must be followed by a name of letters, digits and '_', and then '}'");
}

/* The "%" has been read. */
static bool read_percent(struct template_parser *parser)
{
    bool starred = span_strip_prefix(&parser->rest, "*");
    struct span text = span_take(parser->rest, 1);
    char letter = span_at(text, 0);
    uint8_t capture = TEMPLATE_MAX_CAPTURES;
    parser->rest = span_drop(parser->rest, 1);
    if (letter == '\0' || !strchr(starred ? CONVERSIONS : CONVERSIONS "{b_$=%<#", letter)) {
        return REFUSE(parser,
                      "'%%%.*s' is unknown; use %%{name}, %%d, %%n, %%v, %%w, %%t or %%s, and %%%% "
                      "for the character",
                      g_ascii_isgraph(letter), &letter);
    }
    if (letter == '{') {
        return read_capture(parser);
    }
    if (strchr("%<#", letter)) {
        add_text(parser, text);
    } else if (letter == 'b') { /* a space where trimming the template would lose one */
        add_space(parser);
    } else if (letter == '=') {
        parser->case_counts = true;
    } else if (letter == '$') {
        (void)add_step(parser, TEMPLATE_LINE_END, capture);
    } else if (parser->captures == CAPTURES_NAMED || starred || letter == '_' ||
               add_capture(parser, span_of(""), &capture)) {
        add_conversion(parser, letter, capture);
    } else {
        return false;
    }
    return true;
}

static bool read_step(struct template_parser *parser)
{
    struct span *rest = &parser->rest;
    if (span_strip_prefix(rest, "%")) {
        return read_percent(parser);
    }
    if (span_strip_prefix(rest, "<")) {
        return read_choice(parser, TEMPLATE_MAX_CAPTURES);
    }
    if (is_blank(rest->data[0])) {
        add_space(parser);
        *rest = span_trim_start(*rest);
        return true;
    }
    size_t length = 1;
    while (length < rest->length && !strchr("%< \t", rest->data[length])) {
        length++;
    }
    add_text(parser, span_take(*rest, length));
    *rest = span_drop(*rest, length);
    return true;
}

/* A named text with nothing after it would be as short as can be, which nobody means. */
static void widen_last_capture(struct template_parser *parser)
{
    struct template_step *last = ARRAY_LAST(parser->template->steps);
    if (last->kind != TEMPLATE_ANY_TEXT || last->capture == TEMPLATE_MAX_CAPTURES) {
        return;
    }
    if (last->conversion == 'S' &&
        !span_is_one_of(parser->template->names[last->capture], "case subject field")) {
        last->kind = TEMPLATE_CONVERSION;
        last->conversion = 'r';
    } else {
        (void)add_step(parser, TEMPLATE_LINE_END, TEMPLATE_MAX_CAPTURES);
    }
}

bool template_parse(struct template *template, struct span source, enum template_captures captures,
                    GError **error)
{
    *template = (struct template){.anchored = span_strip_prefix(&source, "%^")};
    struct template_parser parser = {template, source, captures, false, error};
    if (source.length > LONGEST_TEMPLATE) {
        return REFUSE(&parser, "longer than %d bytes", LONGEST_TEMPLATE);
    }
    while (parser.rest.length > 0) {
        if (!read_step(&parser)) {
            return false;
        }
    }
    if (template->steps.count > 0 && captures == CAPTURES_NAMED) {
        template->anchored = template->anchored || template->steps.items->kind == TEMPLATE_ANY_TEXT;
        widen_last_capture(&parser);
    }
    (void)add_step(&parser, TEMPLATE_DONE, TEMPLATE_MAX_CAPTURES);
    return true;
}
