/* What a result is a result of: its device, suite, arguments and test. */
#ifndef CTSDIFF_MODEL_KEY_H
#define CTSDIFF_MODEL_KEY_H

#include "model/run.h"

/* Appends "suite", or "suite[variant]" where the run has several devices or variants of it. */
void execution_append_name(GString *out, const struct execution *execution);

/* Appends the name that people read: "suite/test" or "suite[variant]/test". */
void test_append_name(GString *out, const struct test *test);

/* Numbers in a log's path are mostly those of shards or jobs. The caller frees the result. */
char *path_without_numbers(struct span path);

/*
 * Every name that a glob may match the test by, as new strings in lower case. The first is
 * "suite/test"; the others have its device, its arguments or both in brackets. They follow from the
 * key, so logs of another device or variant take none of them away.
 */
GPtrArray *test_key_spellings(const struct test *test);

#endif
