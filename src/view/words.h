/* Small pieces of wording. Each function appends to `out`. */
#ifndef CTSDIFF_VIEW_WORDS_H
#define CTSDIFF_VIEW_WORDS_H

#include "model/run.h"

/* Appends a text that is not empty, after the separator unless it comes first. */
void words_add(GString *out, const char *separator, const char *text);

/* A word of a command, quoted if a shell would not take it as it is. */
void words_shell(GString *out, const char *word);

/* "9 s", "1 min 40 s", "40 min", "2 h 5 min" */
void words_duration(GString *out, double seconds);

/* "271 tests: 240 pass, 9 fail, 1 crash, 21 skip; 12 mismatches in 7 patterns" */
void words_totals(GString *out, const struct run_totals *totals, size_t patterns);

/* "a, b, c and 9 more". Set `out`, `total` and `room`, and add all the names. */
struct short_list {
    GString *out;
    size_t total;
    size_t room; /* in bytes, for the names */
    size_t named;
    bool ended;
};

void short_list_add(struct short_list *list, const char *name);

#endif
