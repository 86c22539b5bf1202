/*
 * Helpers for the tests, which run from the project's root. Each file tests/unit/NAME_test.c
 * defines `void NAME_tests(TCase *)`; the build finds it by name.
 */
#ifndef CTSDIFF_TESTS_SUPPORT_H
#define CTSDIFF_TESTS_SUPPORT_H

#include "load/load.h"
#include "report/report.h"

#include <check.h>

#define TEST_FILE(name) void name##_tests(TCase *tests);
#include "test_files.h"
#undef TEST_FILE

#define HEADER                                                                                     \
    " Initializing random seed to 0.\n"                                                            \
    "Requesting GPU device based on command line for platform index 0 and device index 0\n"        \
    "Compute Device Name = Acme G1, Compute Device Vendor = Acme, Inc., Compute Device Version = " \
    "OpenCL 3.0, CL C Version = OpenCL C 1.2\n"

/* One wrong argument of get_kernel_arg_info. */
#define WRONG_TYPE(expected, actual, declaration)                                                  \
    "Arg Type: Expected: " expected "\t Actual: " actual "\n"                                      \
    "Argument in Kernel Source Reported as:\n" declaration "\n"

#define ADD_LOOP(tests, function, table)                                                           \
    tcase_add_loop_test(tests, function, 0, G_N_ELEMENTS(table))

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' is not in: %.2000s", part, text)
#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(strstr(text, part) == NULL, "'%s' is in: %.2000s", part, text)

/* How much a property test tries: `quick` in `make test`, and `thorough` with THOROUGH=1, as in CI.
 */
int rounds(int quick, int thorough);

/* Every test has a scratch folder and an arena. What these functions return lasts for the test. */
void support_set_up(void);
void support_tear_down(void);
void *keep(void *pointer, GDestroyNotify release);
const char *text_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *replaced(const char *text, const char *from, const char *to);

const char *scratch_path(const char *name);
const char *write_bytes(const char *name, struct span bytes); /* returns the path */
const char *write_file(const char *name, const char *text);
struct span read_bytes(const char *path);
const char *read_file(const char *path);

/* A whole log of one test, with a summary that agrees. A NULL verdict cuts the log there. */
const char *log_of(const char *test, const char *lines, const char *verdict);

/*
 * A whole log of several tests, from words such as "if:pass loop:fail barrier:crash". A failure
 * prints one wrong value, and a crash ends the log.
 */
const char *log_on(const char *device, const char *results);

/* These fail the test on an error... */
const struct run *parse_text(const char *text);
const struct run *parse_named(const char *name, struct span bytes);
const struct run *parse_path(const char *path);
const struct diff *diff_of(const struct run *old_run, const struct run *new_run);
const struct diff *diff_with(const struct run *old_run, const struct run *new_run,
                             struct diff_options options);
struct span report_of(struct report report, const char *format);

/* ...and these return its message, and fail the test without one. */
const char *error_of_bytes(const char *name, struct span bytes);
const char *error_of_path(const char *path);

/* A line each: "name status"; "test|case|kind|subject|field|expected|actual"; "name change". */
const char *statuses_of(const struct run *run);
const char *mismatches_of(const struct run *run);
const char *changes_of(const struct diff *diff);
const char *warnings_of(const struct run *run);

const struct test *test_named(const struct run *run, const char *name);

struct result {
    const char *out;
    const char *err;
    int status;
};

/* Runs a shell command in `folder`, with the built ctsdiff first on the PATH and $ROOT set. */
struct result shell_in(const char *folder, const char *command);

/* The same in the scratch folder. */
struct result shell(const char *command);

#endif
