/* A borrowed slice of text. It is not NUL-terminated and owns nothing. */
#ifndef CTSDIFF_BASE_SPAN_H
#define CTSDIFF_BASE_SPAN_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct span {
    const char *data;
    size_t length;
};

#define SPAN_NOT_FOUND SIZE_MAX
/* The two arguments of a "%.*s" conversion. */
#define SPAN_ARGS(span) (int)(span).length, (span).data

/* For functions that take a literal text: once they are inlined, its length is a constant. */
#define LITERAL_INLINE static inline __attribute__((always_inline))

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_hexadecimal(char c)
{
    return is_digit(c) || (unsigned char)((c | 0x20) - 'a') < 6;
}

/* The bits in which a byte must equal `c` to be `c` in either letter case. */
static inline uint8_t caseless_mask(char c)
{
    return g_ascii_isalpha(c) ? UINT8_MAX ^ ('a' ^ 'A') : UINT8_MAX;
}

static inline char fold_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* 1 for letters, digits and the underscore. */
extern const unsigned char word_chars[256];

static inline bool is_word_char(char c)
{
    return word_chars[(unsigned char)c];
}

static inline struct span span_of(const char *text)
{
    return (struct span){text, strlen(text)};
}

static inline struct span span_of_string(const GString *string)
{
    return (struct span){string->str, string->len};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *span_end(struct span span)
{
    return span.data + span.length;
}

/* The byte at `index`, or NUL past the end; an index that wrapped below zero is past the end. */
static inline char span_at(struct span span, size_t index)
{
    return (char)(index < span.length ? span.data[index] : '\0');
}

/* The eight bytes from `index` on, the first in the lowest bits, with zeros past the end. */
static inline uint64_t span_eight_at(struct span span, size_t index)
{
    uint64_t bytes = 0;
    if (G_LIKELY(index + sizeof bytes <= span.length)) {
        memcpy(&bytes, span.data + index, sizeof bytes);
        return GUINT64_FROM_LE(bytes);
    }
    if (span.length >= sizeof bytes && index < span.length) {
        memcpy(&bytes, span_end(span) - sizeof bytes, sizeof bytes);
        return GUINT64_FROM_LE(bytes) >> (index + sizeof bytes - span.length) * CHAR_BIT;
    }
    for (size_t at = span.length; at > index; at--) {
        bytes = bytes << CHAR_BIT | (unsigned char)span.data[at - 1];
    }
    return bytes;
}

static inline char span_last(struct span span)
{
    return span_at(span, span.length - 1);
}

static inline struct span span_take(struct span span, size_t length)
{
    return (struct span){span.data, MIN(length, span.length)};
}

static inline struct span span_drop(struct span span, size_t length)
{
    length = MIN(length, span.length);
    return (struct span){span.data + length, span.length - length};
}

static inline struct span span_trim_start(struct span span)
{
    while (span.length > 0 && is_blank(span.data[0])) {
        span.data++;
        span.length--;
    }
    return span;
}

static inline struct span span_trim(struct span span)
{
    span = span_trim_start(span);
    while (span.length > 0 && is_blank(span.data[span.length - 1])) {
        span.length--;
    }
    return span;
}

/* Most texts that are compared are a word or two, for which a call costs more than the work. */
LITERAL_INLINE bool span_same(struct span a, struct span b)
{
    const size_t half = sizeof(uint32_t);
    const size_t word = sizeof(uint64_t);
    size_t length = a.length;
    if (length != b.length) {
        return false;
    }
    if (length > 2 * word) {
        return memcmp(a.data, b.data, length) == 0;
    }
    if (length >= word) {
        return memcmp(a.data, b.data, word) == 0 &&
               memcmp(span_end(a) - word, span_end(b) - word, word) == 0;
    }
    if (length >= half) {
        return memcmp(a.data, b.data, half) == 0 &&
               memcmp(span_end(a) - half, span_end(b) - half, half) == 0;
    }
    return length == 0 || (a.data[0] == b.data[0] && a.data[length / 2] == b.data[length / 2] &&
                           a.data[length - 1] == b.data[length - 1]);
}

LITERAL_INLINE bool span_is(struct span span, const char *text)
{
    return span_same(span, span_of(text));
}

LITERAL_INLINE bool span_starts(struct span span, const char *prefix)
{
    size_t length = strlen(prefix);
    return span.length >= length && memcmp(span.data, prefix, length) == 0;
}

/* `prefix` is in lower case. */
static inline bool span_starts_folded(struct span span, struct span prefix)
{
    if (span.length < prefix.length) {
        return false;
    }
    for (size_t index = 0; index < prefix.length; index++) {
        if (fold_case(span.data[index]) != prefix.data[index]) {
            return false;
        }
    }
    return true;
}

LITERAL_INLINE bool span_ends_with(struct span span, struct span suffix)
{
    return span.length >= suffix.length &&
           span_same(span_drop(span, span.length - suffix.length), suffix);
}

LITERAL_INLINE bool span_ends(struct span span, const char *suffix)
{
    return span_ends_with(span, span_of(suffix));
}

LITERAL_INLINE bool span_strip_prefix(struct span *span, const char *prefix)
{
    bool found = span_starts(*span, prefix);
    if (found) {
        *span = span_drop(*span, strlen(prefix));
    }
    return found;
}

LITERAL_INLINE bool span_strip_suffix(struct span *span, const char *suffix)
{
    bool found = span_ends(*span, suffix);
    if (found) {
        span->length -= strlen(suffix);
    }
    return found;
}

/* The leading run of letters, digits and underscores. */
static inline struct span span_word(struct span span)
{
    size_t length = 0;
    while (length < span.length && is_word_char(span.data[length])) {
        length++;
    }
    return span_take(span, length);
}

static inline struct span span_digits(struct span span)
{
    size_t length = 0;
    while (length < span.length && is_digit(span.data[length])) {
        length++;
    }
    return span_take(span, length);
}

static inline bool span_is_word(struct span span)
{
    unsigned all = span.length > 0;
    for (size_t index = 0; index < span.length; index++) {
        all &= word_chars[(unsigned char)span.data[index]];
    }
    return all;
}

/* The same as g_string_append_len(), without a call while there is room. */
static inline void span_append(GString *out, struct span span)
{
    if (span.length > 0 && out->len + span.length < out->allocated_len) {
        memcpy(out->str + out->len, span.data, span.length);
        out->len += span.length;
        out->str[out->len] = '\0';
    } else if (span.length > 0) {
        g_string_append_len(out, span.data, (gssize)span.length);
    }
}

static inline GString *string_clear(GString *string)
{
    string->len = 0;
    string->str[0] = '\0';
    return string;
}

static inline void string_set(GString *string, struct span text)
{
    span_append(string_clear(string), text);
}

size_t span_find(struct span span, const char *needle);
size_t span_find_last(struct span span, const char *needle);
size_t span_count(struct span span, char byte);
bool span_is_plain_ascii(struct span span); /* and has no NUL */
bool span_contains(struct span span, const char *needle);
bool span_is_caseless(struct span span, const char *text);

/* Whether `word` is one of the space-separated `choices`, in any letter case. */
bool span_is_one_of(struct span word, const char *choices);

/* Splits at the first `separator`. Without one, `before` is everything and false is returned. */
bool span_split(struct span span, const char *separator, struct span *before, struct span *after);

/* Moves the next blank-separated token from `rest` to `token`; false when none is left. */
bool span_next_token(struct span *rest, struct span *token);

/* Appends `span` trimmed, with each run of blanks as one space. */
void span_append_squeezed(GString *out, struct span span);

/* The value of an optional sign and the digits after it, saturating; 0 if there are none. */
int64_t span_to_integer(struct span span);

/* What follows the last slash or backslash. */
struct span span_basename(struct span path);

uint32_t span_hash(struct span text);
char *span_dup(struct span span);

#endif
