#include "report/writeup.h"

#include "base/printable.h"
#include "report/markdown.h"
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

void writeup_as_text(const struct report *report, GString *out)
{
    static const char *const indents[] = {[PASSAGE_HEADING] = "",
                                          [PASSAGE_PARAGRAPH] = "",
                                          [PASSAGE_POINT] = "  ",
                                          [PASSAGE_SUBPOINT] = "    ",
                                          [PASSAGE_BLOCK] = "      "};
    const struct writeup *writeup = report->writeup;
    ARRAY_EACH(const struct passage, passage, writeup->passages) {
        if (passage->kind == PASSAGE_BLOCK) {
            append_lines(out, indents[PASSAGE_BLOCK], passage->phrases.items->text);
            continue;
        }
        bool is_first = passage == writeup->passages.items;
        bool is_bold = report->colour && passage->kind == PASSAGE_HEADING;
        g_string_append(out, stands_apart(passage->kind) && !is_first ? "\n" : "");
        g_string_append(out, is_bold ? "\x1b[1m" : indents[passage->kind]);
        ARRAY_EACH(const struct phrase, phrase, passage->phrases) {
            printable_append(out, span_of(phrase->text), report->all ? UNLIMITED : LONGEST_QUOTE);
        }
        g_string_append(out, is_bold ? "\x1b[0m\n" : "\n");
    }
}

void writeup_as_markdown(const struct report *report, GString *out)
{
    static const char *const marks[] = {[PASSAGE_HEADING] = "### ",
                                        [PASSAGE_PARAGRAPH] = "",
                                        [PASSAGE_POINT] = "- ",
                                        [PASSAGE_SUBPOINT] = "  - "};
    const struct writeup *writeup = report->writeup;
    bool in_list = false;
    ARRAY_EACH(const struct passage, passage, writeup->passages) {
        bool is_item = passage->kind == PASSAGE_POINT || passage->kind == PASSAGE_SUBPOINT;
        bool is_first = passage == writeup->passages.items;
        g_string_append(out, is_first || (is_item && in_list) ? "" : "\n");
        in_list = is_item;
        if (passage->kind == PASSAGE_BLOCK) {
            g_autofree char *fence =
                markdown_fence_for(passage->phrases.items->text, SHORTEST_FENCE);
            g_string_append_printf(out, "%s\n", fence);
            append_lines(out, "", passage->phrases.items->text);
            g_string_append_printf(out, "%s\n", fence);
            continue;
        }
        g_string_append(out, marks[passage->kind]);
        ARRAY_EACH(const struct phrase, phrase, passage->phrases) {
            if (phrase->is_quoted) {
                g_autofree char *text = span_dup(span_trim(span_of(phrase->text)));
                markdown_code(out, "", text, LONGEST_QUOTE);
            } else {
                g_string_append(out, phrase->text);
            }
        }
        g_string_append_c(out, '\n');
    }
}

void writeup_as_json(const struct report *report, GString *out)
{
    codec_dump(out, json_incref(report->writeup->json));
    g_string_append_c(out, '\n');
}
