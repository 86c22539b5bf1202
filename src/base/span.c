#include "base/span.h"

enum {
    STRIDE = 32 /* an inner loop of this fixed length is one that compilers vectorise */
};

/* clang-format off */
const unsigned char word_chars[256] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0,
    0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1,
    0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0,
};
/* clang-format on */

size_t span_find(struct span span, const char *needle)
{
    /* On texts as short as lines, memmem() spends most of its time setting up. */
    struct span sought = span_of(needle);
    size_t rare = sought.length > 1 && *needle == ' ';
    for (size_t at = 0; at + sought.length <= span.length; at++) {
        const char *found =
            memchr(span.data + at + rare, needle[rare], span.length - sought.length - at + 1);
        if (!found) {
            break;
        }
        at = (size_t)(found - span.data) - rare;
        if (span_same((struct span){span.data + at, sought.length}, sought)) {
            return at;
        }
    }
    return SPAN_NOT_FOUND;
}

size_t span_find_last(struct span span, const char *needle)
{
    for (size_t index = span.length; index-- > 0;) {
        if (span.data[index] == needle[0] && span_starts(span_drop(span, index), needle)) {
            return index;
        }
    }
    return SPAN_NOT_FOUND;
}

size_t span_count(struct span span, char byte)
{
    size_t count = 0;
    size_t at = 0;
    for (; at + STRIDE <= span.length; at += STRIDE) {
        unsigned char within = 0;
        for (size_t offset = 0; offset < STRIDE; offset++) {
            within = (unsigned char)(within + (span.data[at + offset] == byte));
        }
        count += within;
    }
    for (; at < span.length; at++) {
        count += span.data[at] == byte;
    }
    return count;
}

bool span_is_plain_ascii(struct span span)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t all = 0;
    if (span.length < sizeof all) {
        for (size_t at = 0; at < span.length; at++) {
            uint64_t byte = (unsigned char)span.data[at];
            all |= byte | (byte - 1);
        }
        return (all & 0x80) == 0;
    }
    /* The last word overlaps the one before it, so that no bytes are left over. */
    for (size_t at = 0; at < span.length; at += sizeof all) {
        uint64_t word = 0;
        memcpy(&word, span.data + MIN(at, span.length - sizeof word), sizeof word);
        all |= word | (word - ones); /* a NUL borrows, which sets its top bit */
    }
    return (all & ones * 0x80) == 0;
}

bool span_contains(struct span span, const char *needle)
{
    return span_find(span, needle) != SPAN_NOT_FOUND;
}

bool span_is_caseless(struct span span, const char *text)
{
    for (size_t index = 0; index < span.length; index++) {
        if (text[index] == '\0' || fold_case(span.data[index]) != fold_case(text[index])) {
            return false;
        }
    }
    return text[span.length] == '\0';
}

bool span_is_one_of(struct span word, const char *choices)
{
    for (const char *choice = choices; *choice && word.length > 0;) {
        size_t same = 0;
        while (same < word.length && choice[same] != ' ' && choice[same] != '\0' &&
               fold_case(choice[same]) == fold_case(word.data[same])) {
            same++;
        }
        choice += same;
        if (same == word.length && (*choice == ' ' || *choice == '\0')) {
            return true;
        }
        while (*choice != '\0' && *choice++ != ' ') {
        }
    }
    return false;
}

bool span_split(struct span span, const char *separator, struct span *before, struct span *after)
{
    size_t index = span_find(span, separator);
    *before = span_take(span, index);
    *after = span_drop(span_drop(span, index), strlen(separator));
    return index != SPAN_NOT_FOUND;
}

bool span_next_token(struct span *rest, struct span *token)
{
    struct span text = span_trim_start(*rest);
    size_t length = 0;
    while (length < text.length && !is_blank(text.data[length])) {
        length++;
    }
    *token = span_take(text, length);
    *rest = span_drop(text, length);
    return length > 0;
}

void span_append_squeezed(GString *out, struct span span)
{
    span = span_trim(span);
    size_t length = out->len;
    g_string_set_size(out, length + span.length);
    char *target = out->str;
    for (const char *c = span.data; c < span_end(span);) {
        if (is_blank(*c)) {
            target[length++] = ' ';
            while (is_blank(*++c)) { /* it does not end in one */
            }
        } else {
            target[length++] = *c++;
        }
    }
    g_string_truncate(out, length);
}

int64_t span_to_integer(struct span span)
{
    bool negative = span_strip_prefix(&span, "-");
    int64_t value = 0;
    for (size_t index = 0; is_digit(span_at(span, index)); index++) {
        value = value >= INT64_MAX / 10 ? INT64_MAX : value * 10 + (span.data[index] - '0');
    }
    return negative ? -value : value;
}

struct span span_basename(struct span path)
{
    size_t start = path.length;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != '\\') {
        start--;
    }
    return span_drop(path, start);
}

char *span_dup(struct span span)
{
    return g_strndup(span.length ? span.data : "", span.length);
}

static uint64_t stir(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

uint32_t span_hash(struct span text)
{
    uint64_t hash = text.length;
    uint64_t word = 0;
    if (text.length < sizeof word) {
        for (size_t at = 0; at < text.length; at++) {
            word = word << 8 | (unsigned char)text.data[at];
        }
    } else {
        for (size_t at = 0; at + sizeof word < text.length; at += sizeof word) {
            memcpy(&word, text.data + at, sizeof word);
            hash = stir(hash, word);
        }
        memcpy(&word, span_end(text) - sizeof word, sizeof word);
    }
    return (uint32_t)(stir(stir(hash, word), text.length) >> 32);
}
