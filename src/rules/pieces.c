#include "rules/pieces.h"

#define CONVERSIONS "dwtnvs"

enum {
    LONGEST_TEMPLATE = 1024 /* bounds the matcher's recursion */
};

static bool read_choice(struct span *rest, struct piece *piece, GError **error)
{
    piece->kind = PIECE_CHOICE;
    if (!span_split(span_drop(*rest, 1), ">", &piece->text, rest)) {
        return FAIL(error, ERROR_BAD_INPUT, "'<' is never closed; write %%< for the character");
    }
    if (span_contains(piece->text, "%") || span_contains(piece->text, "<")) {
        return FAIL(error, ERROR_BAD_INPUT, "a choice holds only plain text, without '%%' or '<'");
    }
    if (!span_contains(piece->text, "|")) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "<%.*s> is no choice, as it has no '|'; write %%< for the character",
                    SPAN_ARGS(piece->text));
    }
    return true;
}

/* "%{name}", "%{name:d}" or "%{name:<a|b>}"; `rest` starts after the brace. */
static bool read_capture(struct span *rest, struct piece *piece, GError **error)
{
    piece->name = span_word(*rest);
    *rest = span_drop(*rest, piece->name.length);
    piece->conversion = 'S';
    if (!span_contains(*rest, "}")) {
        return FAIL(error, ERROR_BAD_INPUT, "'%%{' is never closed");
    }
    if (span_starts(*rest, ":<")) {
        *rest = span_drop(*rest, 1);
        if (!read_choice(rest, piece, error)) {
            return false;
        }
    } else if (span_strip_prefix(rest, ":")) {
        piece->conversion = span_at(*rest, 0);
        *rest = span_drop(*rest, 1);
        if (!strchr(CONVERSIONS, piece->conversion) || !span_starts(*rest, "}")) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "the type of %%{%.*s} must be d, w, t, n, v, s or a choice",
                        SPAN_ARGS(piece->name));
        }
    }
    if (piece->name.length == 0 || !span_strip_prefix(rest, "}")) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "'%%{' must be followed by a name of letters, digits and '_', and then '}'");
    }
    return true;
}

/* `rest` starts after the percent sign. */
static bool read_percent(struct span *rest, struct piece *piece, GError **error)
{
    piece->kind = PIECE_CONVERSION;
    if (span_strip_prefix(rest, "{")) {
        return read_capture(rest, piece, error);
    }
    bool starred = span_strip_prefix(rest, "*");
    piece->text = span_take(*rest, 1);
    piece->conversion = span_at(*rest, 0);
    *rest = span_drop(*rest, 1);
    if (piece->conversion == '\0' ||
        !strchr(starred ? CONVERSIONS : CONVERSIONS "b_$=%<#", piece->conversion)) {
        return FAIL(error, ERROR_BAD_INPUT,
                    "'%%%.*s' is unknown; use %%{name}, %%d, %%n, %%v, %%w, %%t or %%s, and %%%% "
                    "for the character",
                    g_ascii_isgraph(piece->conversion), &piece->conversion);
    }
    if (strchr("%<#", piece->conversion)) {
        piece->kind = PIECE_LITERAL;
    } else if (piece->conversion == 'b') { /* a space where trimming would lose one */
        piece->kind = PIECE_SPACE;
    }
    return true;
}

static bool read_piece(struct span *rest, struct piece *piece, GError **error)
{
    *piece = (struct piece){.kind = PIECE_LITERAL, .text = span_of(""), .name = span_of("")};
    if (span_strip_prefix(rest, "%")) {
        return read_percent(rest, piece, error);
    }
    if (span_starts(*rest, "<")) {
        return read_choice(rest, piece, error);
    }
    if (is_blank(rest->data[0])) {
        piece->kind = PIECE_SPACE;
        *rest = span_trim_start(*rest);
        return true;
    }
    size_t length = 1;
    while (length < rest->length && !strchr("%< \t", rest->data[length])) {
        length++;
    }
    piece->text = span_take(*rest, length);
    *rest = span_drop(*rest, length);
    return true;
}

static bool is_conversion(const struct piece *piece, const char *conversions)
{
    return piece->kind == PIECE_CONVERSION && strchr(conversions, piece->conversion);
}

static bool check_name(const struct pieces *pieces, const struct piece *piece, GError **error)
{
    size_t captures = 0;
    for (const struct piece *other = pieces->list.items; other < piece; other++) {
        captures += other->name.length > 0;
        if (other->name.length == piece->name.length &&
            g_ascii_strncasecmp(other->name.data, piece->name.data, piece->name.length) == 0) {
            return FAIL(error, ERROR_BAD_INPUT, "%%{%.*s} is captured twice",
                        SPAN_ARGS(piece->name));
        }
    }
    return captures < TEMPLATE_MAX_CAPTURES ||
           FAIL(error, ERROR_BAD_INPUT, "more than %d captures", TEMPLATE_MAX_CAPTURES);
}

static bool check(const struct pieces *pieces, GError **error)
{
    bool is_definite = false;
    ARRAY_EACH(const struct piece, piece, pieces->list) {
        const struct piece *next = piece == ARRAY_LAST(pieces->list) ? NULL : piece + 1;
        if (piece->name.length > 0 && !check_name(pieces, piece, error)) {
            return false;
        }
        if (next && is_conversion(piece, "$")) {
            return FAIL(error, ERROR_BAD_INPUT, "nothing can follow %%$");
        }
        if (next && is_conversion(piece, "sS") && is_conversion(next, "sS")) {
            return FAIL(error, ERROR_BAD_INPUT,
                        "nothing says where one capture ends and the next "
                        "begins");
        }
        is_definite = is_definite || !(piece->kind == PIECE_SPACE || is_conversion(piece, "sS$=_"));
    }
    return is_definite ||
           FAIL(error, ERROR_BAD_INPUT, "it has no fixed text, so it would match any line");
}

/* Text with nothing after it would be as short as can be, which nobody means. */
static void settle_last_capture(struct pieces *pieces)
{
    struct piece *last = ARRAY_LAST(pieces->list);
    if (last->name.length == 0 || !is_conversion(last, "sS")) {
        return;
    }
    if (last->conversion == 'S' && !span_is_one_of(last->name, "case subject field")) {
        last->conversion = 'r';
        return;
    }
    (void)ARRAY_PUSH(pieces->list, ((struct piece){.kind = PIECE_CONVERSION, .conversion = '$'}));
}

bool pieces_parse(struct pieces *pieces, struct span template, GError **error)
{
    *pieces = (struct pieces){.anchored = span_strip_prefix(&template, "%^")};
    if (template.length > LONGEST_TEMPLATE) {
        return FAIL(error, ERROR_BAD_INPUT, "longer than %d bytes", LONGEST_TEMPLATE);
    }
    while (template.length > 0) {
        struct piece piece;
        if (!read_piece(&template, &piece, error)) {
            return false;
        }
        (void)ARRAY_PUSH(pieces->list, piece);
    }
    if (!check(pieces, error)) {
        return false;
    }
    if (pieces->list.count > 0) {
        pieces->anchored = pieces->anchored || is_conversion(pieces->list.items, "sS");
        settle_last_capture(pieces);
    }
    return true;
}

char *pieces_form(const struct pieces *pieces)
{
    GString *form = g_string_new(NULL);
    ARRAY_EACH(const struct piece, piece, pieces->list) {
        bool captures = piece->name.length > 0;
        switch (piece->kind) {
        case PIECE_LITERAL:
            g_string_append(form, piece->conversion ? "%" : "");
            span_append(form, piece->text);
            break;
        case PIECE_SPACE:
            g_string_append_c(form, ' ');
            break;
        case PIECE_CHOICE:
            g_string_append(form, captures ? "%c<" : "<");
            span_append(form, piece->text);
            g_string_append_c(form, '>');
            break;
        case PIECE_CONVERSION:
            g_string_append(form, captures || !g_ascii_isalpha(piece->conversion) ? "%" : "%*");
            g_string_append_c(form, piece->conversion);
            break;
        }
    }
    return g_string_free(form, FALSE);
}
