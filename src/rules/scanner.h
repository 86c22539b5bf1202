/*
 * Tells in one pass over a text which of many rules could match it, going by the rules' keys. It is
 * derived from the rules alone, takes any number of them, and may be shared between threads.
 */
#ifndef CTSDIFF_RULES_SCANNER_H
#define CTSDIFF_RULES_SCANNER_H

#include "rules/rule.h"

struct scanner;

/* The rules must outlive it. A rule is known by its index in `rules`. */
struct scanner *scanner_new(const struct rule *const *rules, size_t count);
void scanner_free(struct scanner *scanner);

/* Room for one bit per rule. Free it with g_free(). */
uint64_t *scanner_new_marks(const struct scanner *scanner);

/* Marks the rules that could match the line, and no others that need a key that it lacks. */
void scanner_mark(const struct scanner *scanner, struct span line, uint64_t *marks);

/* Whether any rule may match one of the trimmed lines of `text`. It never errs toward false. */
bool scanner_finds_match(const struct scanner *scanner, struct span text, size_t longest_line);

/* The first marked rule from `index` on; `end` or more if there is none before `end`. */
static inline size_t scanner_next_mark(const uint64_t *marks, size_t index, size_t end)
{
    while (index < end) {
        uint64_t bits = marks[index / 64] >> (index % 64);
        if (bits != 0) {
            return index + (size_t)__builtin_ctzll(bits);
        }
        index += 64 - index % 64;
    }
    return end;
}

#endif
