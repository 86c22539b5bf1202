#include "model/unread.h"

#include "model/mask.h"

#define FNV_START 0x811C9DC5U
#define FNV_PRIME 0x01000193U

enum {
    LONGEST_HEX_WORD = 5 /* of English */
};

struct word {
    struct span text;
    uint32_t hash; /* of its letters, since numbers also stand inside words, as in "thread12" */
};

static inline bool is_in_word(char c)
{
    return is_word_char(c) || (unsigned char)c > 127;
}

static inline struct word take_word(struct span text)
{
    struct word word = {.hash = FNV_START};
    size_t length = 0;
    for (; length < text.length && is_in_word(text.data[length]); length++) {
        char c = text.data[length];
        word.hash = is_digit(c) ? word.hash : (word.hash ^ (unsigned char)c) * FNV_PRIME;
    }
    word.text = span_take(text, length);
    return word;
}

static bool is_number(const struct word *word)
{
    struct span text = word->text;
    if (is_digit(text.data[0])) {
        return true;
    }
    size_t hex = 0;
    while (is_hexadecimal(span_at(text, hex))) {
        hex++;
    }
    if (hex == text.length) { /* a dump has numbers with no digit, such as "ff" */
        return text.length < 3 || text.length > LONGEST_HEX_WORD ||
               !span_is_one_of(text, "add added bad dead");
    }
    return text.length == 3 &&
           (span_starts_folded(text, span_of("nan")) || span_starts_folded(text, span_of("inf")));
}

/* "a/b", "C:\a" or "k_Xf3.cl" */
static bool is_path_mark(struct span text, size_t at)
{
    char c = text.data[at];
    return c == '/' || c == '\\' ||
           (c == '.' && is_word_char(span_at(text, at - 1)) &&
            g_ascii_isalpha(span_at(text, at + 1)));
}

/* Such a path may hold blanks. `at` is its first separator, and is returned if there is no path. */
static size_t end_of_rooted_path(struct span text, size_t at)
{
    size_t start = at >= 2 && text.data[at - 1] == ':' ? at - strlen("C:") : at;
    bool is_rooted = text.data[at] != '.' && !is_word_char(span_at(text, start - 1));
    return is_rooted ? MAX(at, start + mask_path_length(span_drop(text, start))) : at;
}

uint32_t unread_shape(struct span text)
{
    uint32_t hash = 0;
    uint32_t before_token = 0;
    for (size_t at = 0; at < text.length;) {
        if (is_in_word(text.data[at])) {
            struct word word = take_word(span_drop(text, at));
            if (!is_number(&word)) {
                hash = (hash ^ hash >> 15 ^ word.hash) * 0x9E3779B1U;
            }
            at += word.text.length;
        } else if (is_path_mark(text, at)) {
            hash = before_token;
            at = end_of_rooted_path(text, at);
            while (at < text.length && !strchr(" \t,;)]'\"", text.data[at])) {
                at++;
            }
        } else {
            before_token = text.data[at] == '-' ? before_token : hash;
            at++;
        }
    }
    return hash ^ hash >> 16;
}

static void append_number(GString *out, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits - 1;
    digits[start] = ' ';
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    span_append(out, (struct span){digits + start, sizeof digits - start});
}

void unread_append(GString *lines, const struct unread_line *line)
{
    append_number(lines, line->line);
    append_number(lines, line->count);
    span_append(lines, line->text);
    span_append(lines, span_of("\n"));
}

bool unread_next(struct span *rest, struct unread_line *line)
{
    struct span number;
    struct span count;
    if (!span_split(*rest, "\n", &line->text, rest)) {
        return false;
    }
    (void)span_split(line->text, " ", &number, &line->text);
    (void)span_split(line->text, " ", &count, &line->text);
    line->line = (uint64_t)span_to_integer(number);
    line->count = (uint64_t)span_to_integer(count);
    return true;
}

bool unread_find_new(const struct test *before, const struct test *after, struct unread_line *line)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (struct span rest = atom_span(before->unread_lines); unread_next(&rest, line);) {
        g_hash_table_add(known, GUINT_TO_POINTER(unread_shape(line->text)));
    }
    bool only_hash = before->unread != 0 && g_hash_table_size(known) == 0;
    bool found = false;
    struct unread_line each;
    for (struct span rest = atom_span(after->unread_lines); unread_next(&rest, &each);) {
        uint32_t hash = unread_shape(each.text);
        if (g_hash_table_contains(known, GUINT_TO_POINTER(hash))) {
            continue;
        }
        *line = each;
        found = true;
        if (!only_hash || before->unread + hash == after->unread) {
            break;
        }
    }
    return found;
}
