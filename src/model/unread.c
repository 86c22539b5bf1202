#include "model/unread.h"

#include "model/mask.h"

#include <inttypes.h>

/* Hex dumps have numbers with no digit, such as "ff". */
static bool is_number(struct span word)
{
    for (size_t index = 0; index < word.length; index++) {
        if (!g_ascii_isxdigit(word.data[index])) {
            return false;
        }
    }
    return !span_is_one_of(word, "add added bad dead");
}

/* Numbers also stand inside words, as in "thread12". */
static size_t copy_without_digits(char *to, struct span word)
{
    size_t length = 0;
    for (size_t index = 0; index < word.length; index++) {
        if (!is_digit(word.data[index])) {
            to[length++] = word.data[index];
        }
    }
    return length;
}

static bool is_letter_or_digit(char c)
{
    return is_word_char(c) || (unsigned char)c > 127;
}

/* Only words are kept, since rows of numbers and progress dots vary in length too. */
void unread_shape(GString *shape, struct span text)
{
    mask_append(string_clear(shape), text);
    struct span rest = span_of_string(shape);
    size_t length = 0;
    while (rest.length > 0) {
        struct span word = span_take(rest, 0);
        while (is_letter_or_digit(span_at(rest, word.length))) {
            word.length++;
        }
        if (!is_number(word)) {
            if (length > 0) {
                shape->str[length++] = ' ';
            }
            length += copy_without_digits(shape->str + length, word);
        }
        rest = span_drop(rest, MAX(word.length, 1));
    }
    g_string_truncate(shape, length);
}

/* FNV-1a, then mixed so that sums of hashes do not cancel. */
uint32_t unread_hash(struct span shape)
{
    uint32_t hash = 0x811C9DC5U;
    for (size_t index = 0; index < shape.length; index++) {
        hash = (hash ^ (unsigned char)shape.data[index]) * 0x01000193U;
    }
    hash = (hash ^ hash >> 16) * 0x9E3779B1U;
    return hash ^ hash >> 15;
}

void unread_append(GString *lines, const struct unread_line *line)
{
    g_string_append_printf(lines, "%" PRIu64 " %" PRIu64 " ", line->line, line->count);
    span_append(lines, line->text);
    g_string_append_c(lines, '\n');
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

static uint32_t hash_of(const struct unread_line *line, GString *shape)
{
    unread_shape(shape, line->text);
    return unread_hash(span_of_string(shape));
}

bool unread_find_new(const struct test *before, const struct test *after, struct unread_line *line)
{
    g_autoptr(GString) shape = g_string_new(NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (struct span rest = atom_span(before->unread_lines); unread_next(&rest, line);) {
        g_hash_table_add(known, GUINT_TO_POINTER(hash_of(line, shape)));
    }
    bool only_hash = before->unread != 0 && g_hash_table_size(known) == 0;
    bool found = false;
    struct unread_line each;
    for (struct span rest = atom_span(after->unread_lines); unread_next(&rest, &each);) {
        uint32_t hash = hash_of(&each, shape);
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
