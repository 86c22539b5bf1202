/*
 * Tells in one pass over a text which of many rules could match it, going by the rules' keys. It is
 * derived from the rules alone, takes any number of them, and may be shared between threads.
 *
 * The project has its own scan because Vectorscan and PCRE2's JIT were both slower on texts as
 * short as one test's, and a faster one would gain little, since reading and storing cost more.
 */
#ifndef CTSDIFF_RULES_SCANNER_H
#define CTSDIFF_RULES_SCANNER_H

#include "rules/rule.h"

struct scanner;

/* The rules must outlive it. A rule is known by its index in `rules`. */
struct scanner *scanner_new(const struct rule *const *rules, size_t count);
void scanner_free(struct scanner *scanner);

/* The rules that a line could match. */
struct candidates {
    const struct scanner *scanner;
    uint64_t *bits;
    uint32_t *earliest; /* for each candidate, where a match could start at the earliest */
    struct span line;
};

void candidates_init(struct candidates *candidates, const struct scanner *scanner);
void candidates_release(struct candidates *candidates);

void candidates_take(struct candidates *candidates, struct span line);

/* Tries a candidate on the line. */
bool candidates_try(struct candidates *candidates, size_t rule, struct hit *hit);

/* Whether any rule may match one of the trimmed lines of `text`. It never errs toward false. */
bool scanner_finds_match(const struct scanner *scanner, struct span text, size_t longest_line);

/* The first candidate from `index` on; `end` or more if there is none before `end`. */
static inline size_t candidates_next(const struct candidates *candidates, size_t index, size_t end)
{
    while (index < end) {
        uint64_t bits = candidates->bits[index / 64] >> (index % 64);
        if (bits != 0) {
            return index + (size_t)__builtin_ctzll(bits);
        }
        index += 64 - index % 64;
    }
    return end;
}

#endif
