/* The CTS's suites, their tests and the titles that runners give them, from data/catalogue/. */
#ifndef CTSDIFF_RULES_CATALOGUE_H
#define CTSDIFF_RULES_CATALOGUE_H

#include "base/array.h"
#include "base/span.h"

struct title_info {
    const char *title;
    const char *suite;
    const char *args;
    const char *tests; /* where a list shares a variant's tests among several titles */
};

/* One suite that has a test of some name; several suites may. */
struct test_owner {
    struct span test; /* NUL-terminated too */
    size_t suite;     /* index into `suites` */
    bool retired;     /* the CTS has removed or renamed it */
    bool own_inputs;  /* it takes nothing from the random generator that its suite shares */
    const struct test_owner *next;
};

struct suite_tests {
    const struct test_owner *items;
    size_t count;
};

struct suite_info {
    const char *name;
    const char *other_names;    /* blank-separated: its folder, its usual short name */
    bool runs_in_variants;      /* the test lists run it several times, with other arguments */
    struct suite_tests current; /* its tests in the newest CTS known here, by name */
};

/* It is only read after catalogue_new(), so threads may share it. */
struct catalogue {
    ARRAY(struct suite_info) suites;
    ARRAY(struct title_info) titles;
    ARRAY(struct test_owner) tests; /* by suite, with its retired ones last */
    GHashTable *by_name;            /* each of the suites' names, in lower case */
    GHashTable *owners;
    char *texts[3];
};

/* What a suite's command line can name, so that only those run. */
enum suite_selects {
    SELECTS_TESTS,
    SELECTS_CASES, /* it is one test, named like the suite, and takes the names of its cases */
    SELECTS_NOTHING,
};

/* How a suite is run. */
struct suite_usage {
    /*
     * The options that may print its tests, in the order to try; empty if none is safe. Some older
     * suites ignore an option that they do not know, and start to run.
     */
    struct span listing;
    enum suite_selects selects;
    unsigned numbered_cases; /* how many it has, if it takes a range of them as `FIRST COUNT` */
    bool shared_inputs;      /* a test's random inputs depend on the tests that ran before it */
    struct span own_options; /* those that take a value, besides the harness's */
    bool own_numbers; /* it takes a bare number itself; to the harness, that is an element count */
};

/* Takes the suite's own name. Any other name gets the usage of the CTS's harness. */
struct suite_usage catalogue_usage(struct span suite);

struct catalogue *catalogue_new(void);
void catalogue_free(struct catalogue *catalogue);

/* These return NULL for what the catalogue lacks. */
const struct test_owner *catalogue_owners(const struct catalogue *catalogue, struct span test);
const struct title_info *catalogue_title(const struct catalogue *catalogue, struct span title);

/* Takes any of a suite's names, in any letter case, with or without "test_". */
const struct suite_info *catalogue_suite(const struct catalogue *catalogue, struct span name);

/* The suite with the longest name among the words of a file name such as "run3-test_api". */
const struct suite_info *catalogue_suite_within(const struct catalogue *catalogue,
                                                struct span stem);

/* Whether the suite has the test, or once had it. */
bool catalogue_has_test(const struct catalogue *catalogue, const struct suite_info *suite,
                        struct span test);
bool catalogue_has_current_test(const struct catalogue *catalogue, const struct suite_info *suite,
                                struct span test);

/* False for a test that the catalogue lacks. */
bool catalogue_has_own_inputs(const struct catalogue *catalogue, const struct suite_info *suite,
                              struct span test);

#endif
