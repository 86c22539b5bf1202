#include "model/mask.h"

#include "base/array.h"
#include "base/literal.h"

#define PATH_MASK "<path>"

enum {
    LONGEST_PATH = 512,
    MOST_BLANKS_IN_NAME = 4,
};

static inline bool is_path_char(char c)
{
    switch (c) {
    case '/':
    case '\\':
    case '.':
    case ':':
    case '-':
    case '+':
    case '~':
    case '@':
    case '%':
    case '$':
    case '<':
    case '>':
        return true;
    default:
        return is_word_char(c) || (unsigned char)c > 127;
    }
}

/* "a.cpp:12", or "dir/any.ending" */
static bool names_a_file(struct span path)
{
    struct span name;
    struct span position;
    bool has_folder = span_basename(path).length < path.length;
    (void)span_split(span_basename(path), ":", &name, &position);
    size_t dot = span_find_last(name, ".");
    return dot != SPAN_NOT_FOUND && dot > 0 &&
           (has_folder
                ? g_ascii_isalpha(span_at(name, dot + 1))
                : span_is_one_of(
                      span_drop(name, dot + 1),
                      "c cc cpp cxx h hpp cl cu o so spv bc ll ii tmp ptx cubin obj elf spir"));
}

static size_t uuid_length(struct span text)
{
    static const char shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (size_t index = 0; shape[index]; index++) {
        if (shape[index] == 'x' ? !is_hexadecimal(span_at(text, index))
                                : span_at(text, index) != '-') {
            return 0;
        }
    }
    return strlen(shape);
}

static size_t path_chars(struct span text)
{
    size_t length = 0;
    while (length < text.length && is_path_char(text.data[length])) {
        length++;
    }
    return length;
}

/* The path that ends at the first blank, without the full stop or colon that may follow it. */
static struct span path_up_to_blank(struct span text)
{
    struct span path = span_take(text, path_chars(text));
    while (span_last(path) == '.' || span_last(path) == ':') {
        path.length--;
    }
    return path;
}

static bool is_rooted(struct span path)
{
    return span_starts(path, "/") || span_starts(path, "./") || span_starts(path, "../") ||
           span_starts(path, "\\\\") || span_starts(span_drop(path, 1), ":\\") ||
           span_starts(span_drop(path, 1), ":/");
}

/*
 * A name in a path may hold blanks, as in "C:\Program Files (x86)\cts". `rest` follows a part of a
 * path. This returns how much of it finishes such a name: a few words up to the next separator, or
 * one word that names a file. It returns 0 if a sentence goes on there instead.
 */
static size_t rest_of_name(struct span rest)
{
    size_t blanks = 0;
    for (size_t at = 0; at < rest.length && blanks <= MOST_BLANKS_IN_NAME; at++) {
        char c = rest.data[at];
        if (c == '/' || c == '\\') {
            return at > 0 && rest.data[at - 1] != ' ' ? at : 0;
        }
        if (c == ' ') {
            struct span word = path_up_to_blank(span_drop(rest, at + 1));
            if (is_rooted(word)) {
                return 0;
            }
            if (++blanks == 1 && at == 0 && names_a_file(word)) {
                return 1 + word.length;
            }
        } else if (c == ':' || !(is_path_char(c) || strchr("()&'", c))) {
            return 0;
        }
    }
    return 0;
}

size_t mask_path_length(struct span text)
{
    text = span_take(text, LONGEST_PATH);
    struct span path = path_up_to_blank(text);
    if (!is_rooted(path) || path.length < 2) {
        return memchr(path.data, '.', path.length) && names_a_file(path) ? path.length : 0;
    }
    for (size_t more; !names_a_file(path) && (more = rest_of_name(span_drop(text, path.length)));) {
        path.length += more;
        path.length += path_up_to_blank(span_drop(text, path.length)).length;
    }
    return path.length;
}

/* Where the mask is being written. mask_append() has made room for all of it. */
struct cursor {
    char *start;
    char *at;
};

static inline void write_text(struct cursor *cursor, struct span text)
{
    memcpy(cursor->at, text.data, text.length);
    cursor->at += text.length;
}

/* How many numbers a list has may vary as much as their values, so a list is one "#". */
static void write_number(struct cursor *cursor)
{
    struct span written = span_between(cursor->start, cursor->at);
    if (span_strip_suffix(&written, "#, ") || span_strip_suffix(&written, "#,") ||
        span_strip_suffix(&written, "# ")) {
        cursor->at = cursor->start + written.length;
    }
    *cursor->at++ = '#';
}

/* Each of these writes what the text starts with and returns its length, or else returns 0. */

static size_t write_path(struct cursor *cursor, struct span text)
{
    bool after_word = cursor->at > cursor->start && is_word_char(cursor->at[-1]); /* "read/write" */
    size_t length = after_word ? 0 : mask_path_length(text);
    if (length > 0) {
        write_text(cursor, span_of(PATH_MASK));
    }
    return length;
}

/*
 * The CTS prints a number with %x and no "0x" after each of these. Only there is a short word of
 * hex digits a number: elsewhere "a", "be", "add" and "f32" are words.
 */
static bool awaits_bare_hex(const struct cursor *cursor)
{
    static const char *const lead_ins[] = {
        "Thread ",      "(job ",      "with result ", "Launching ",    "Bad value ",
        "image type ",  "type size ", ", status ",    "capabilities ", "capability ",
        "MigrateMem: ", "input: ",    "expected: ",   "got: ",
    };
    struct span written = span_between(cursor->start, cursor->at);
    (void)span_strip_suffix(&written, "# "); /* the last three lead in a whole row */
    TABLE_EACH(const char *const, lead_in, lead_ins) {
        if (span_ends(written, *lead_in)) {
            return true;
        }
    }
    return false;
}

static size_t write_word(struct cursor *cursor, struct span text)
{
    struct span word = span_word(text);
    char next = span_at(text, word.length);
    size_t length = is_path_char(next) ? write_path(cursor, text) : 0;
    if (length > 0) {
        return length;
    }
    bool is_hex = literal_hex_word(word) > 0;
    if (is_hex && !is_digit(word.data[0]) && awaits_bare_hex(cursor)) {
        write_number(cursor);
        return word.length;
    }
    /* "2D" and "1Darray", as against the address "1DAF0000". */
    bool dimension = span_at(word, 1) == 'D' && word.data[0] <= '3' &&
                     !is_digit(span_at(word, 2)) && (!is_hex || word.length == 2);
    length = dimension || literal_ruled_out(text) ? 0 : literal_number(text);
    if (next == '-' && !dimension) {
        length = MAX(length, uuid_length(text));
    }
    if (length > 0) {
        write_number(cursor);
        return length;
    }
    bool numbered = is_digit(span_last(word)) && span_starts(word, "argument");
    write_text(cursor, numbered ? span_of("argument#") : word);
    return word.length;
}

static size_t write_value(struct cursor *cursor, struct span text)
{
    char first = text.data[0];
    size_t length = first == '-' || first == '+' || first == '(' ? literal_number(text) : 0;
    if (length > 0) {
        write_number(cursor);
        return length;
    }
    length = first == '(' || first == '{' || first == '[' ? literal_value(text) : 0;
    if (length == 0 || memchr(text.data, '_', length) || span_starts(text, "(unk")) {
        return 0;
    }
    write_text(cursor, (struct span){(const char[]){first, '#', text.data[length - 1]}, 3});
    return length;
}

/* Compilers choose their quotes by locale. */
static size_t write_symbol(struct cursor *cursor, struct span text)
{
    if (span_starts(text, "\u2018") || span_starts(text, "\u2019")) {
        *cursor->at++ = '\'';
        return strlen("\u2018");
    }
    if (!span_starts(text, "....")) { /* progress dots, of which three will do */
        *cursor->at++ = (char)(text.data[0] == '`' ? '\'' : text.data[0]);
    }
    return 1;
}

static size_t write_token(struct cursor *cursor, struct span text)
{
    if (is_blank(text.data[0])) {
        *cursor->at++ = ' ';
        return text.length - span_trim_start(text).length;
    }
    if (is_word_char(text.data[0])) {
        return write_word(cursor, text);
    }
    size_t length = is_path_char(text.data[0]) ? write_path(cursor, text) : 0;
    length = length ? length : write_value(cursor, text);
    return length ? length : write_symbol(cursor, text);
}

static struct span without_label(struct span message)
{
    static const char *const labels[] = {"ERROR:", "Error:", "FAILED:", "FAILURE:", "FAIL:"};
    size_t label = span_find(message, "ERROR: "); /* what stands before it was glued on */
    message = span_trim(span_drop(message, label == SPAN_NOT_FOUND ? 0 : label));
    while (span_starts(message, ".") && !span_starts(message, "./")) { /* progress dots */
        message = span_trim_start(span_drop(message, 1));
    }
    TABLE_EACH(const char *const, each, labels) {
        if (span_at(message, 0) == **each) {
            (void)span_strip_prefix(&message, *each);
        }
    }
    return span_trim(message);
}

void mask_append(GString *out, struct span message)
{
    message = without_label(message);
    /* Nothing grows more than a path of two bytes. */
    size_t start = out->len;
    g_string_set_size(out, start + message.length * strlen(PATH_MASK) / 2);
    struct cursor cursor = {out->str + start, out->str + start};
    while (message.length > 0) {
        message = span_drop(message, write_token(&cursor, message));
    }
    while (cursor.at > cursor.start && strchr("!.: ", cursor.at[-1])) {
        cursor.at--;
    }
    g_string_truncate(out, (size_t)(cursor.at - out->str));
}
