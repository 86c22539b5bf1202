#include "report/writeup.h"

#include "base/printable.h"
#include "view/writeup.h"

enum {
    LONGEST_QUOTE = 400, /* characters */
    SHORTEST_FENCE = 3,
};

/* Appends each line of a block, with its tabs but no other control character. */
static void append_lines(GString *out, const char *indent, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_string_append(out, **line ? indent : "");
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        for (char **cell = cells; *cell; cell++) {
            g_string_append(out, cell == cells ? "" : "\t");
            printable_append(out, span_of(*cell), UNLIMITED);
        }
        g_string_append_c(out, '\n');
    }
}

static bool stands_apart(enum passage_kind kind)
{
    return kind == PASSAGE_HEADING || kind == PASSAGE_PARAGRAPH;
}

bool writeup_as_text(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    static const char *const indents[] = {[PASSAGE_HEADING] = "",
                                          [PASSAGE_PARAGRAPH] = "",
                                          [PASSAGE_POINT] = "  ",
                                          [PASSAGE_SUBPOINT] = "    ",
                                          [PASSAGE_BLOCK] = "      "};
    const struct writeup *writeup = view->report.writeup;
    GString *out = output->text;
    ARRAY_EACH(const struct passage, passage, writeup->passages) {
        if (passage->kind == PASSAGE_BLOCK) {
            append_lines(out, indents[PASSAGE_BLOCK], passage->phrases.items->text);
            continue;
        }
        bool is_first = passage == writeup->passages.items;
        bool is_bold = view->report.colour && passage->kind == PASSAGE_HEADING;
        g_string_append(out, stands_apart(passage->kind) && !is_first ? "\n" : "");
        g_string_append(out, is_bold ? "\x1b[1m" : indents[passage->kind]);
        ARRAY_EACH(const struct phrase, phrase, passage->phrases) {
            printable_append(out, span_of(phrase->text),
                             view->report.all ? UNLIMITED : LONGEST_QUOTE);
        }
        g_string_append(out, is_bold ? "\x1b[0m\n" : "\n");
    }
    return true;
}

/* More backticks than the text has in a row, so that it cannot end its own code. */
static char *fence_for(const char *text, size_t least)
{
    size_t length = least;
    for (const char *tick = strchr(text, '`'); tick; tick = strchr(tick, '`')) {
        size_t run = strspn(tick, "`");
        length = MAX(length, run + 1);
        tick += run;
    }
    return g_strnfill(length, '`');
}

/* In code, no site finds markup, a link, a mention or an emoji. */
static void append_quoted(GString *out, const char *text)
{
    g_autoptr(GString) code = g_string_new(NULL);
    printable_append(code, span_trim(span_of(text)), LONGEST_QUOTE);
    if (code->len > 0) {
        g_autofree char *fence = fence_for(code->str, 1);
        const char *padding = fence[1] ? " " : "";
        g_string_append_printf(out, "%s%s%s%s%s", fence, padding, code->str, padding, fence);
    }
}

bool writeup_as_markdown(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    static const char *const marks[] = {[PASSAGE_HEADING] = "### ",
                                        [PASSAGE_PARAGRAPH] = "",
                                        [PASSAGE_POINT] = "- ",
                                        [PASSAGE_SUBPOINT] = "  - "};
    const struct writeup *writeup = view->report.writeup;
    GString *out = output->text;
    bool in_list = false;
    ARRAY_EACH(const struct passage, passage, writeup->passages) {
        bool is_item = passage->kind == PASSAGE_POINT || passage->kind == PASSAGE_SUBPOINT;
        bool is_first = passage == writeup->passages.items;
        g_string_append(out, is_first || (is_item && in_list) ? "" : "\n");
        in_list = is_item;
        if (passage->kind == PASSAGE_BLOCK) {
            g_autofree char *fence = fence_for(passage->phrases.items->text, SHORTEST_FENCE);
            g_string_append_printf(out, "%s\n", fence);
            append_lines(out, "", passage->phrases.items->text);
            g_string_append_printf(out, "%s\n", fence);
            continue;
        }
        g_string_append(out, marks[passage->kind]);
        ARRAY_EACH(const struct phrase, phrase, passage->phrases) {
            if (phrase->is_quoted) {
                append_quoted(out, phrase->text);
            } else {
                g_string_append(out, phrase->text);
            }
        }
        g_string_append_c(out, '\n');
    }
    return true;
}

bool writeup_as_json(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    codec_dump(output->text, json_incref(view->report.writeup->json));
    g_string_append_c(output->text, '\n');
    return true;
}
