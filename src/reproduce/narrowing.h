/*
 * How to ask a suite for less than a whole test, from data/catalogue/narrowing.tsv. Its columns:
 *
 *   purpose     `choose`: the arguments select the case. `leave-out`: they switch the case off, and
 *               are given for each other case that the test ran; the math suite's flags are
 *               toggles, so one for a precision that the device lacks would switch it on.
 *               `no-pool`: they make the suite work without its thread pool.
 *   case        a regular expression on the case's name
 *   arguments   blank-separated, with \1 and so on for the expression's groups
 *   instead_of  a regular expression on the arguments that these replace
 */
#ifndef CTSDIFF_REPRODUCE_NARROWING_H
#define CTSDIFF_REPRODUCE_NARROWING_H

#include "model/run.h"

/*
 * Both change `options`, an array that owns its strings, and are false if the catalogue has nothing
 * to change. New words go first, since the harness reads some of the others only at the end.
 */
bool narrow_to_case(GPtrArray *options, const struct test *test, const char *case_name);
bool narrow_to_one_thread(GPtrArray *options, const struct test *test);

#endif
