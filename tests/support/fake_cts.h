/* A CTS of stand-ins in the scratch folder, for the tests of `ctsdiff run` and `ctsdiff check`. */
#ifndef CTSDIFF_TESTS_FAKE_CTS_H
#define CTSDIFF_TESTS_FAKE_CTS_H

#include "support/support.h"

#define RUN "ctsdiff run cts/list.csv --logs out "
#define BASIC "Basic,basic/test_basic"

/* `tests` is "name behaviour,name behaviour"; fake-suite.sh has the behaviours. */
void add_suite(const char *suite, const char *tests);
void set_list(const char *rows);

/* A list of one row, for the suite `basic`. */
void add_basic(const char *tests);

/* A list of one row, for fake-conversions.sh. `faults` is "number behaviour,number behaviour". */
void add_conversions(const char *faults);

/* Three rows, of `basic` and of `cl_copy_images` twice, in which all passes. */
void add_two_suites(void);

void write_program(const char *name, const char *text);

/* What a stand-in wrote into its file with that ending. */
const char *noted(const char *suite, const char *ending);

struct result expect(int status, const char *command);
const struct run *results(const char *source);

/* "fail pass" */
const char *attempts_of(const struct test *test);

/* The states that `ctsdiff check ARGUMENTS` gives, as a line. */
const char *row_states(const char *arguments);

/* Starts RUN, waits until it has logged `pattern` for the `nth` time and hangs, and runs `then`. */
struct result when_it_hangs(const char *options, const char *pattern, int nth, const char *then);

/* Starts RUN, and signals it once basic/loop hangs for the `nth` time. */
struct result interrupt(const char *options, const char *signal, int nth);

void assert_nothing_outlives(void);

#endif
