/* What must be true of a line for a template to match it. These facts let most lines go untried. */
#include "rules/pieces.h"

enum {
    TELLING_LENGTH = 12 /* a longer key is hardly any rarer */
};

static void allow(bool bytes[256], const char *characters)
{
    for (const char *c = characters; *c; c++) {
        bytes[(unsigned char)g_ascii_tolower(*c)] = true;
        bytes[(unsigned char)g_ascii_toupper(*c)] = true;
    }
}

static void allow_all(bool bytes[256])
{
    memset(bytes, true, 256);
}

/* Adds the byte at one end of a text, and returns whether the text can match nothing. */
static bool allow_end_of(bool bytes[256], struct span text, bool first)
{
    struct span core = span_trim(text);
    const char end[] = {(char)(first ? span_at(core, 0) : span_last(core)), '\0'};
    allow(bytes, end);
    allow(bytes, core.length < text.length ? " \t" : "");
    return core.length == 0;
}

static bool allow_conversion(bool bytes[256], char conversion, bool first)
{
    if (conversion == '=' || conversion == '$') {
        return true;
    }
    if (conversion == '_') {
        allow(bytes, " \t");
    } else if (conversion == 'd') {
        allow(bytes, "-0123456789");
    } else if (first && (conversion == 'n' || conversion == 'v')) {
        allow(bytes, "+-0123456789abcdefin(");
        allow(bytes, conversion == 'v' ? "g\"'{[" : "");
    } else if (first && conversion == 't') {
        allow(bytes, "cdfhilsu");
    } else {
        allow_all(bytes);
    }
    return false;
}

/* Adds the bytes at one end of the piece, and returns whether it can match nothing. */
static bool allow_piece(bool bytes[256], const struct piece *piece, bool first)
{
    if (piece->kind == PIECE_CONVERSION) {
        return allow_conversion(bytes, piece->conversion, first);
    }
    if (piece->kind != PIECE_CHOICE) {
        return allow_end_of(bytes, piece->kind == PIECE_SPACE ? span_of(" ") : piece->text, first);
    }
    bool optional = false;
    struct span rest = piece->text;
    for (bool more = true; more;) {
        struct span option;
        more = span_split(rest, "|", &option, &rest);
        optional = allow_end_of(bytes, option, first) || optional;
    }
    return optional;
}

void pieces_first_bytes(const struct pieces *pieces, bool bytes[256])
{
    ARRAY_EACH(const struct piece, piece, pieces->list) {
        if (!allow_piece(bytes, piece, true)) {
            return;
        }
    }
    allow_all(bytes);
}

void pieces_last_bytes(const struct pieces *pieces, bool bytes[256])
{
    const struct piece *last = ARRAY_LAST(pieces->list);
    bool reaches_end = last->kind == PIECE_CONVERSION && last->conversion == '$';
    for (size_t index = pieces->list.count; reaches_end && index-- > 0;) {
        if (!allow_piece(bytes, &pieces->list.items[index], false)) {
            return;
        }
    }
    allow_all(bytes);
}

/* False unless each text that the piece can match opens with a fixed byte. */
static bool add_openings(struct openings *openings, const struct piece *piece)
{
    if (piece->kind != PIECE_LITERAL && piece->kind != PIECE_CHOICE) {
        return false;
    }
    struct span rest = piece->text;
    for (bool more = true; more;) {
        struct span option = rest;
        more = piece->kind == PIECE_CHOICE && span_split(rest, "|", &option, &rest);
        if (option.length == 0 || is_blank(option.data[0])) {
            return false;
        }
        bool fixed = option.length > 1 && !is_blank(option.data[1]);
        uint32_t seconds = fixed ? UINT32_C(1) << (option.data[1] & 31) : UINT32_MAX;
        openings->seconds[(unsigned char)g_ascii_tolower(option.data[0])] |= seconds;
        openings->seconds[(unsigned char)g_ascii_toupper(option.data[0])] |= seconds;
    }
    return true;
}

static const struct piece *first_piece(const struct pieces *pieces)
{
    return pieces->list.items + (pieces->list.items->conversion == '=');
}

void pieces_openings(const struct pieces *pieces, struct openings *openings)
{
    if (add_openings(openings, first_piece(pieces))) {
        return;
    }
    bool bytes[256] = {false};
    pieces_first_bytes(pieces, bytes);
    for (size_t byte = 0; byte < G_N_ELEMENTS(bytes); byte++) {
        openings->seconds[byte] = bytes[byte] ? UINT32_MAX : 0;
    }
}

/* Whether the piece cannot start inside a word. No match does. */
static bool stands_apart(const struct pieces *pieces, const struct piece *piece)
{
    while (piece > pieces->list.items) {
        piece--;
        if (piece->kind == PIECE_CONVERSION && piece->conversion != '=') {
            return strchr("_sSw", piece->conversion) != NULL;
        }
        bool ends[256] = {false};
        bool optional = piece->kind != PIECE_SPACE && allow_piece(ends, piece, false);
        for (size_t byte = 0; byte < G_N_ELEMENTS(ends); byte++) {
            if (ends[byte] && is_word_char((char)byte)) {
                return false;
            }
        }
        if (!optional) {
            break;
        }
    }
    return true;
}

static struct span longest_token(struct span text)
{
    struct span longest = span_take(text, 0);
    struct span token;
    while (span_next_token(&text, &token)) {
        longest = token.length > longest.length ? token : longest;
    }
    return longest;
}

/* Returns the length of the shortest key. `keys` may be NULL. */
static size_t add_keys(GPtrArray *keys, const struct piece *piece, bool with_first_word)
{
    if (piece->kind != PIECE_LITERAL && piece->kind != PIECE_CHOICE) {
        return 0;
    }
    size_t shortest = SIZE_MAX;
    struct span rest = piece->text;
    for (bool more = true; more;) {
        struct span option = rest;
        more = piece->kind == PIECE_CHOICE && span_split(rest, "|", &option, &rest);
        struct span key =
            longest_token(span_drop(option, with_first_word ? 0 : span_word(option).length));
        shortest = MIN(shortest, key.length);
        if (keys) {
            g_ptr_array_add(keys, g_ascii_strdown(key.data, (gssize)key.length));
        }
    }
    return shortest;
}

static char **to_strv(GPtrArray *texts)
{
    g_ptr_array_add(texts, NULL);
    return (char **)g_ptr_array_free(texts, FALSE);
}

static bool keys_open_options(const struct piece *piece)
{
    struct span rest = piece->text;
    for (bool more = true; more;) {
        struct span option = rest;
        more = piece->kind == PIECE_CHOICE && span_split(rest, "|", &option, &rest);
        if (longest_token(option).data != option.data) {
            return false;
        }
    }
    return true;
}

char **pieces_keys(const struct pieces *pieces, size_t shortest, bool *opening)
{
    const struct piece *best = NULL;
    size_t best_length = shortest;
    ARRAY_EACH(const struct piece, piece, pieces->list) {
        /* Messages start alike, so between equals the later word tells more. */
        size_t length = add_keys(NULL, piece, stands_apart(pieces, piece));
        if (length >= best_length) {
            best = piece;
            best_length = MIN(length, TELLING_LENGTH);
        }
    }
    *opening = best && best == first_piece(pieces) && keys_open_options(best);
    GPtrArray *keys = g_ptr_array_new();
    if (best) {
        (void)add_keys(keys, best, stands_apart(pieces, best));
    }
    return to_strv(keys);
}

char **pieces_needles(const struct pieces *pieces)
{
    GPtrArray *needles = g_ptr_array_new();
    ARRAY_EACH(const struct piece, piece, pieces->list) {
        if (piece->kind == PIECE_LITERAL) {
            (void)add_keys(needles, piece, true);
        }
    }
    return to_strv(needles);
}
