#include "base/literal.h"

#include "base/array.h"

enum {
    /* Shorter runs of a-f are too often words or names: add, face, f32. */
    BARE_HEX_DIGITS = 8,
    BARE_HEX_DIGITS_WITH_NUMERAL = 6,
    LONGEST_GROUP = 1024,
};

size_t literal_hex_word(struct span text)
{
    size_t length = 0;
    while (length < text.length && is_hexadecimal(text.data[length])) {
        length++;
    }
    return is_word_char(span_at(text, length)) ? 0 : length;
}

static size_t bare_hex(struct span text)
{
    size_t length = literal_hex_word(text);
    if (length < BARE_HEX_DIGITS_WITH_NUMERAL) {
        return 0;
    }
    for (size_t index = 0; index < length; index++) {
        if (is_digit(text.data[index])) {
            return length;
        }
    }
    return length >= BARE_HEX_DIGITS ? length : 0;
}

static inline size_t word_end(struct span text, size_t at)
{
    while (at < text.length && is_word_char(text.data[at])) {
        at++;
    }
    return at;
}

static size_t numeral(struct span text)
{
    size_t length = word_end(text, 1);
    char next = span_at(text, length);
    if (next != '.' && next != '+' && next != '-') {
        return length;
    }
    bool hex = text.data[0] == '0' && fold_case(text.data[1]) == 'x';
    char after_point = span_at(text, length + 1);
    if (next == '.' &&
        (is_digit(after_point) || (hex && (is_hexadecimal(after_point) || after_point == 'p')))) {
        length = word_end(text, length + 1);
        next = span_at(text, length);
    }
    if (next == '.' && span_at(text, length + 1) == '#') { /* old MSVC: 1.#INF00, -1.#IND00 */
        return word_end(text, length + 2);
    }
    if (fold_case(text.data[length - 1]) == (hex ? 'p' : 'e') && (next == '+' || next == '-') &&
        is_digit(span_at(text, length + 1))) {
        length = word_end(text, length + 1);
    }
    return length;
}

static size_t special_float(struct span text)
{
    const size_t length = strlen("nan");
    if (is_word_char(span_at(text, length)) ||
        !(span_starts_folded(text, span_of("nan")) || span_starts_folded(text, span_of("inf")))) {
        return 0;
    }
    bool indefinite = span_starts(span_drop(text, length), "(ind)"); /* MSVC's default NaN */
    return length + (indefinite ? strlen("(ind)") : 0);
}

static inline size_t unsigned_number(struct span text)
{
    char first = span_at(text, 0);
    if (is_digit(first)) {
        return numeral(text);
    }
    if (is_hexadecimal(first)) {
        return bare_hex(text);
    }
    if (first == '(') {
        return span_starts(text, "(nil)") ? strlen("(nil)") : 0;
    }
    return fold_case(first) == 'n' || fold_case(first) == 'i' ? special_float(text) : 0;
}

size_t literal_number(struct span text)
{
    size_t sign = span_at(text, 0) == '-' || span_at(text, 0) == '+';
    size_t length = unsigned_number(span_drop(text, sign));
    return length ? sign + length : 0;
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

static inline size_t constant_name(struct span text)
{
    switch (span_at(text, 0)) {
    case 'C':
    case 'G':
        return span_at(text, 1) == 'L' && span_at(text, 2) == '_' ? word_end(text, 0) : 0;
    case 'N':
        return span_is(span_word(text), "NULL") ? strlen("NULL") : 0;
    case '(':
        return span_starts(text, "(unknown)") ? strlen("(unknown)") : 0;
    default:
        return 0;
    }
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

static inline bool is_opening(char c)
{
    return c == '(' || c == '{' || c == '[';
}

static size_t item_in_group(struct span text)
{
    size_t length = literal_number(text);
    length = length ? length : constant_name(text);
    length = length ? length : literal_hex_word(text);
    bool is_or = length == 0 && span_starts(text, "or") && !is_word_char(span_at(text, 2));
    return is_or ? strlen("or") : length;
}

/* Brackets that hold only literals. Brackets that hold prose are not a value. */
static size_t group(struct span text)
{
    if (!is_opening(span_at(text, 0))) {
        return 0;
    }
    text = span_take(text, LONGEST_GROUP);
    size_t depth = 1;
    bool has_item = false;
    for (size_t index = 1; index < text.length;) {
        char c = text.data[index];
        bool separates = c == ',' || c == ':' || c == '|' || is_blank(c);
        bool closes = c == ')' || c == '}' || c == ']';
        size_t item = separates || closes ? 0 : item_in_group(span_drop(text, index));
        index += MAX(item, 1);
        if (item > 0) {
            has_item = true;
        } else if (is_opening(c)) {
            depth++;
        } else if (closes && --depth == 0) {
            return has_item ? index : 0;
        } else if (!closes && !separates) {
            return 0;
        }
    }
    return 0;
}

static inline size_t between_numbers(struct span text)
{
    if (span_at(text, 0) == ',') {
        return span_at(text, 1) == ' ' ? 2 : 1;
    }
    return span_starts(text, " or ") ? strlen(" or ") : 0;
}

static inline size_t between_names(struct span text)
{
    if (span_at(text, 0) == ':' || span_at(text, 0) == '|') {
        return 1;
    }
    if (span_starts(text, " | ")) {
        return strlen(" | ");
    }
    return span_starts(text, " or ") ? strlen(" or ") : 0;
}

/* Extends the first `length` bytes by every further item that follows a separator. */
static inline size_t extend_list(struct span text, size_t length, size_t (*item)(struct span),
                                 size_t (*separator)(struct span))
{
    for (;;) {
        size_t gap = separator(span_drop(text, length));
        size_t next = gap ? item(span_drop(text, length + gap)) : 0;
        if (next == 0) {
            return length;
        }
        length += gap + next;
    }
}

size_t literal_value(struct span text)
{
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
