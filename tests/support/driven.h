/*
 * For the tests of `reproduce` and `bisect`: a CTS of fake-driven-suite.sh in the scratch folder,
 * the driver in the file `driver` there, and a repository `repo` whose `make.sh` installs its own.
 */
#ifndef CTSDIFF_TESTS_DRIVEN_H
#define CTSDIFF_TESTS_DRIVEN_H

#include "model/codec.h"
#include "support/support.h"

#define BISECT "ctsdiff bisect ../red --against ../green --good good --build 'sh make.sh' "

/* Installs the CTS, and a driver of lines such as "t1 wrong,t2 crash". */
void install_driver(const char *behaviours);

/* Runs the CTS on the driver that is installed. */
void run_driver_into(const char *logs);

/*
 * Makes the runs `green` and `red`, before and after `script` has run in a new repository whose
 * first commit has the tag `good`. The script may use `commit SUBJECT [LINE...]`, which adds the
 * lines to the driver, and `pad N`, for commits that change nothing. A driver with a line `broken`
 * does not build.
 */
void make_history(const char *script);

/* These fail the test if the status is another. */
struct result in_scratch(int status, const char *command);
struct result in_repo(int status, const char *command);

const json_t *json_of(struct result result);

/* The member as text: a string as it is, an array's items with blanks, and all else as JSON. */
const char *member_of(const json_t *object, const char *key);

/* A line for each commit, "subject: tests", and then for each unresolved search, "test: why". */
const char *culprits_of(const json_t *bisection);

/* How often the suite has been started, and the driver built. */
size_t count_processes(void);
size_t count_builds(void);

#endif
