/* Small pieces of wording. Each function appends to `out`. */
#ifndef CTSDIFF_VIEW_WORDS_H
#define CTSDIFF_VIEW_WORDS_H

#include "model/expectation.h"
#include "model/run.h"

/* The separator, unless nothing has been written since `start`. */
void words_separate(GString *out, size_t start, const char *separator);

/* A word of a command, quoted if a shell would not take it as it is. */
void words_shell(GString *out, const char *word);

/* "1 test", "2 tests" */
void words_count(GString *out, size_t count, const char *one, const char *many);

/* "9 s", "1 min 40 s", "40 min", "2 h 5 min" */
void words_duration(GString *out, double seconds);

/* "271 tests: 240 pass, 9 fail, 1 crash, 21 skip; 12 mismatches in 7 patterns" */
void words_totals(GString *out, const struct run_totals *totals, size_t patterns);

/* "known failure: <reason> (until 2027-03-01)" */
void words_issue(GString *out, const struct expectation *issue);

/* "a, b, c and 9 more". Set `out`, `total` and `room`, and add all the names. */
struct name_list {
    GString *out;
    size_t total;
    size_t room; /* in bytes, for the names */
    size_t named;
    bool ended;
};

void name_list_add(struct name_list *list, const char *name);

#endif
