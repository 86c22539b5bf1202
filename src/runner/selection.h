/* Tells the words of a row that choose tests from those that say how to run them. */
#ifndef CTSDIFF_RUNNER_SELECTION_H
#define CTSDIFF_RUNNER_SELECTION_H

#include "parse/journal/journal.h"
#include "rules/catalogue.h"

/* The arrays borrow the row's words. */
struct selection {
    GPtrArray *names;   /* test names and wildcards; none means every test */
    GPtrArray *options; /* all the other arguments but `all` */
    char *args;         /* the options, with blanks between */
    bool has_all;
    bool ends_in_all; /* where a harness of July 2025 or later reads a device type */
};

/* The tests that the catalogue gives the suite, as a new set that owns its strings. */
GHashTable *selection_catalogued_tests(const struct catalogue *catalogue, const char *suite);

/* `words` starts with the executable. `tests` is the set of the suite's known tests. */
struct selection selection_of(char **words, GHashTable *tests);
void selection_release(struct selection *selection);

/* Whether the name or wildcard stands for the test. */
bool selection_name_matches(const char *name, const char *test);
bool selection_includes(const struct selection *selection, const char *test);

/* Adds `FIRST COUNT`, `FIRST` or nothing to an array that owns its strings. */
void selection_add_range(GPtrArray *args, struct case_range cases);

#endif
