#include "input/lines.h"

static const char ESCAPE = '\x1b';

/* Text copied from a web page has it in place of some spaces. */
#define NO_BREAK_SPACE "\xC2\xA0"

void lines_init(struct lines *lines, const struct stream *stream, const struct limits *limits)
{
    *lines = (struct lines){.name = stream->name,
                            .limits = limits,
                            .decoder = decoder_new(stream),
                            .block = span_of(""),
                            .joined = g_string_new(NULL),
                            .cleaned = g_string_new(NULL)};
}

void lines_release(struct lines *lines)
{
    decoder_free(lines->decoder);
    line_ends_release(&lines->ends);
    g_string_free(lines->joined, TRUE);
    g_string_free(lines->cleaned, TRUE);
}

static bool is_clean(struct span text)
{
    return !memchr(text.data, '\r', text.length) && !memchr(text.data, ESCAPE, text.length) &&
           !memchr(text.data, '\0', text.length) &&
           !memchr(text.data, *NO_BREAK_SPACE, text.length);
}

/* ECMA-48: ESC [ parameters final-byte, ESC ] text terminator, or ESC intermediates final-byte. */
static size_t escape_length(struct span text)
{
    size_t length = 1;
    if (span_at(text, 1) == ']') {
        while (length < text.length && text.data[length] != '\a' && text.data[length] != ESCAPE) {
            length++;
        }
        return length + (span_at(text, length) == '\a');
    }
    bool control_sequence = span_at(text, 1) == '[';
    length += control_sequence;
    while (span_at(text, length) >= ' ' &&
           span_at(text, length) <= (control_sequence ? '?' : '/')) {
        length++;
    }
    return length + (span_at(text, length) >= '0' && span_at(text, length) <= '~');
}

static struct span remove_controls(struct span text, GString *out)
{
    string_clear(out);
    while (text.length > 0) {
        size_t length = 0;
        while (length < text.length && text.data[length] != ESCAPE && text.data[length] != '\0' &&
               !span_starts(span_drop(text, length), NO_BREAK_SPACE)) {
            length++;
        }
        span_append(out, span_take(text, length));
        text = span_drop(text, length);
        if (span_strip_prefix(&text, NO_BREAK_SPACE)) {
            g_string_append_c(out, ' ');
        } else {
            text = span_drop(text, span_at(text, 0) == ESCAPE ? escape_length(text) : 1);
        }
    }
    return span_of_string(out);
}

/* Progress meters redraw a line after a bare CR; each drawing is read, so that none is lost. */
static struct span next_drawing(struct lines *lines)
{
    struct span drawing;
    (void)span_split(lines->after_return, "\r", &drawing, &lines->after_return);
    return drawing;
}

static struct span clean(struct lines *lines, struct span line)
{
    while (span_last(line) == '\r') {
        line.length--;
    }
    if (is_clean(line)) {
        return line;
    }
    lines->after_return = remove_controls(line, lines->cleaned);
    return next_drawing(lines);
}

/* Takes the block up to its next line end; false if it has none left. */
static bool take_line(struct lines *lines, struct span *line)
{
    const char *end = memchr(lines->block.data, '\n', lines->block.length);
    *line = end ? span_between(lines->block.data, end) : lines->block;
    lines->block = span_drop(lines->block, line->length + 1);
    return end != NULL;
}

static bool join_blocks(struct lines *lines, struct span *line, GError **error)
{
    string_set(lines->joined, *line);
    bool whole = false;
    while (!whole && !lines->ended && lines->joined->len <= lines->limits->line) {
        if (!line_ends_read(&lines->ends, lines->decoder, &lines->block, error)) {
            return false;
        }
        if (lines->number == 0 && lines->joined->len == 0 && span_starts(lines->block, "\177ELF")) {
            lines->is_program = true;
            lines->block.length = 0;
        }
        lines->ended = lines->block.length == 0;
        lines->block_is_clean = is_clean(lines->block);
        whole = take_line(lines, line);
        span_append(lines->joined, *line);
    }
    *line = span_of_string(lines->joined);
    return whole || line->length > 0;
}

static void note_simplicity(struct lines *lines)
{
    lines->block_is_simple = lines->block_is_clean && lines->after_return.length == 0 &&
                             lines->block.length <= lines->limits->line;
}

bool lines_next_slowly(struct lines *lines, struct span *line, GError **error)
{
    if (lines->after_return.length > 0) {
        *line = next_drawing(lines);
        note_simplicity(lines);
        return true;
    }
    bool in_one_block = take_line(lines, line);
    if (!in_one_block && !join_blocks(lines, line, error)) {
        return false;
    }
    if (line->length > lines->limits->line) {
        return fail_line_limit(error, lines->name, lines->limits);
    }
    lines->number++;
    if (!in_one_block || !lines->block_is_clean) {
        *line = clean(lines, *line);
    }
    note_simplicity(lines);
    return true;
}
