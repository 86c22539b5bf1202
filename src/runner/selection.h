/* Tells the words of a row that choose tests from those that say how to run them. */
#ifndef CTSDIFF_RUNNER_SELECTION_H
#define CTSDIFF_RUNNER_SELECTION_H

#include "runner/list.h"

/* The strings are the row's. */
struct selection {
    GPtrArray *names;   /* test names and wildcards; none means every test */
    GPtrArray *options; /* all the other arguments but `all` */
    bool has_all;
    bool ends_in_all; /* where a harness of July 2025 or later reads a device type */
};

/* `tests` is the set of names that the suite is known to have. */
struct selection selection_of(const struct list_row *row, GHashTable *tests);
void selection_release(struct selection *selection);

/* Whether the name or wildcard stands for the test. */
bool selection_name_matches(const char *name, const char *test);
bool selection_includes(const struct selection *selection, const char *test);

/* The caller frees these. The first is spelt as `selection` in `struct execution`. */
char *selection_names_text(const struct selection *selection);
char *selection_options_text(const struct selection *selection);

#endif
