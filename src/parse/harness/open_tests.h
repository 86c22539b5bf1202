/*
 * The tests of a process that are open. A test counts as crashed from its start line until a
 * verdict says otherwise. It stays open after that, since some tests print a look-alike before the
 * harness prints the real one.
 */
#ifndef CTSDIFF_PARSE_HARNESS_OPEN_TESTS_H
#define CTSDIFF_PARSE_HARNESS_OPEN_TESTS_H

#include "parse/harness/held_lines.h"

enum verdict_seen {
    VERDICT_NONE,
    VERDICT_GLUED, /* it follows a word on its line, as a look-alike would */
    VERDICT_CLEAR,
};

enum closing {
    BY_NEXT_LINE, /* a start line or a summary shows that the harness went on */
    BY_END,       /* the process's output ends here */
};

struct open_test {
    struct test *test;
    bool has_start_line; /* if not, a verdict or a message gave its name */
    enum verdict_seen verdict;
};

struct open_tests {
    struct parse_context *context;
    struct execution *execution;
    struct held_lines held;
    ARRAY(struct open_test) open; /* more than one only with worker threads */
    struct test *last_judged; /* the test with the latest verdict, until another opens; or NULL */
    GHashTable *repeats;      /* how often each name has started, if `bracketed` */
    bool in_process;          /* between a header and its summary */
    bool workers;             /* --num-worker-threads */
    bool failures_only;       /* a runner's console, which has no start lines */
    bool bracketed;           /* the d3d suites' layout */
    bool saw_start_line;      /* since the last summary */
};

void open_tests_init(struct open_tests *tests, struct parse_context *context,
                     struct execution *execution);
void open_tests_release(struct open_tests *tests);

/* Forgets the last process, all of whose tests must be closed. */
void open_tests_reset(struct open_tests *tests);

void open_tests_set_in_process(struct open_tests *tests, bool in_process);
void open_tests_set_workers(struct open_tests *tests, bool workers);

static inline struct span open_test_name(const struct open_test *open)
{
    return atom_span(open->test->name);
}

/* The one test that is open and has no verdict yet, or NULL. */
static inline struct open_test *open_tests_running(const struct open_tests *tests)
{
    bool runs = tests->open.count == 1 && tests->open.items->verdict == VERDICT_NONE;
    return runs ? tests->open.items : NULL;
}

/* The running test, if the harness prints nothing else before its verdict; otherwise NULL. */
static inline struct open_test *open_tests_awaited(const struct open_tests *tests)
{
    struct open_test *running = open_tests_running(tests);
    return running && running->has_start_line && !tests->workers ? running : NULL;
}

/* The open test with the longest name that `text` ends in, or NULL. */
struct open_test *open_tests_find(const struct open_tests *tests, struct span text);

/* Opens a test at its start line. Without worker threads, this closes the test that was open. */
struct open_test *open_tests_start(struct open_tests *tests, struct span name, uint64_t line);

/* The same for a test with no start line, which takes the records found since the last test. */
struct open_test *open_tests_add(struct open_tests *tests, struct span name, uint64_t line);

void open_tests_rename(struct open_tests *tests, const struct open_test *open, struct span name);

void open_tests_judge(struct open_tests *tests, struct open_test *open, enum status status,
                      enum verdict_seen verdict);

/* Tests with no verdict have failed if the harness went on, and crashed if not. */
void open_tests_close_all(struct open_tests *tests, enum closing closing);

/* Hands the records found outside any test to `test`, or disposes of them if it is NULL. */
void open_tests_take_loose(struct open_tests *tests, struct test *test);

#endif
