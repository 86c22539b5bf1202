#include "base/literal.h"

#include "base/array.h"

enum {
    /* Shorter runs of a-f are too often words or names: add, face, f32. */
    BARE_HEX_DIGITS = 8,
    BARE_HEX_DIGITS_WITH_NUMERAL = 6,
    LONGEST_GROUP = 1024,
};

static size_t hex_digits(struct span text)
{
    size_t length = 0;
    while (g_ascii_isxdigit(span_at(text, length))) {
        length++;
    }
    return length;
}

static bool is_hex_word(struct span word)
{
    return word.length > 0 && hex_digits(word) == word.length;
}

static bool is_bare_hex(struct span word)
{
    if (word.length < BARE_HEX_DIGITS_WITH_NUMERAL || !is_hex_word(word)) {
        return false;
    }
    for (size_t index = 0; index < word.length; index++) {
        if (is_digit(word.data[index])) {
            return true;
        }
    }
    return word.length >= BARE_HEX_DIGITS;
}

static size_t numeral(struct span text)
{
    bool hex = span_starts(text, "0x") || span_starts(text, "0X");
    size_t length = span_word(text).length;
    char after_point = span_at(text, length + 1);
    if (span_at(text, length) == '.' &&
        (is_digit(after_point) || (hex && (g_ascii_isxdigit(after_point) || after_point == 'p')))) {
        length += 1 + span_word(span_drop(text, length + 1)).length;
    }
    if (span_starts(span_drop(text, length), ".#")) { /* old MSVC: 1.#INF00, -1.#IND00 */
        return length + 2 + span_word(span_drop(text, length + 2)).length;
    }
    char sign = span_at(text, length);
    if (g_ascii_tolower(text.data[length - 1]) == (hex ? 'p' : 'e') &&
        (sign == '+' || sign == '-') && is_digit(span_at(text, length + 1))) {
        length += 1 + span_word(span_drop(text, length + 1)).length;
    }
    return length;
}

size_t literal_number(struct span text)
{
    size_t sign = span_at(text, 0) == '-' || span_at(text, 0) == '+';
    text = span_drop(text, sign);
    if (is_digit(span_at(text, 0))) {
        return sign + numeral(text);
    }
    struct span word = span_word(text);
    if (word.length == 0) {
        return span_starts(text, "(nil)") ? sign + strlen("(nil)") : 0;
    }
    if (word.length == 3 && (span_is_caseless(word, "nan") || span_is_caseless(word, "inf"))) {
        bool indefinite = span_starts(span_drop(text, 3), "(ind)"); /* MSVC's default NaN */
        return sign + word.length + (indefinite ? strlen("(ind)") : 0);
    }
    return is_bare_hex(word) ? sign + word.length : 0;
}

size_t literal_type(struct span text)
{
    static const char *const scalars[] = {"char", "short",  "int",  "long",
                                          "half", "double", "float"};
    struct span word = span_word(text);
    struct span name = word;
    (void)span_strip_prefix(&name, "u");
    TABLE_EACH(const char *const, scalar, scalars) {
        if (span_at(name, 0) == **scalar && span_strip_prefix(&name, *scalar)) {
            return span_digits(name).length == name.length ? word.length : 0;
        }
    }
    return 0;
}

static size_t constant_name(struct span text)
{
    struct span word = span_word(text);
    if (span_starts(word, "CL_") || span_starts(word, "GL_") || span_is(word, "NULL")) {
        return word.length;
    }
    return span_starts(text, "(unknown)") ? strlen("(unknown)") : 0;
}

static size_t quoted(struct span text)
{
    char quote = span_at(text, 0);
    if (quote != '"' && quote != '\'') {
        return 0;
    }
    const char *close = memchr(text.data + 1, quote, MIN(text.length - 1, LONGEST_GROUP));
    return close ? (size_t)(close - text.data) + 1 : 0;
}

/* Brackets that hold only literals. Brackets that hold prose are not a value. */
static size_t group(struct span text)
{
    text = span_take(text, LONGEST_GROUP);
    size_t depth = 0;
    bool has_item = false;
    for (size_t index = 0; index < text.length;) {
        struct span rest = span_drop(text, index);
        struct span word = span_word(rest);
        size_t item = MAX(literal_number(rest), constant_name(rest));
        if (depth > 0 && (item > 0 || is_hex_word(word) || span_is(word, "or"))) {
            has_item = true;
            index += MAX(item, word.length);
            continue;
        }
        char c = text.data[index++];
        if (c == '(' || c == '{' || c == '[') {
            depth++;
        } else if (depth == 0 || !strchr(")}],:| \t", c)) {
            return 0;
        } else if (strchr(")}]", c) && --depth == 0) {
            return has_item ? index : 0;
        }
    }
    return 0;
}

/* Extends the first `length` bytes by every further item that follows a separator. */
static size_t extend_list(struct span text, size_t length, size_t (*item)(struct span),
                          const char *const separators[])
{
    for (size_t index = 0; separators[index];) {
        struct span rest = span_drop(text, length);
        size_t next = span_strip_prefix(&rest, separators[index]) ? item(rest) : 0;
        length += next ? strlen(separators[index]) + next : 0;
        index = next ? 0 : index + 1;
    }
    return length;
}

size_t literal_value(struct span text)
{
    static const char *const between_numbers[] = {",", ", ", " or ", NULL};
    static const char *const between_names[] = {":", "|", " | ", " or ", NULL};
    size_t length = literal_number(text);
    if (length > 0) {
        return extend_list(text, length, literal_number, between_numbers);
    }
    length = constant_name(text);
    if (length > 0) {
        return extend_list(text, length, constant_name, between_names);
    }
    length = quoted(text);
    return length > 0 ? length : group(text);
}

struct span literal_unwrap(struct span value)
{
    if (value.length < 2) {
        return value;
    }
    struct span inside = {value.data + 1, value.length - 2};
    if (quoted(value) == value.length) {
        return inside;
    }
    bool bracketed = value.data[0] == '(' && group(value) == value.length;
    return bracketed && !span_contains(inside, ",") ? span_trim(inside) : value;
}
