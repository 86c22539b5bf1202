/*
 * Globs on "suite/test". Only * and ? are special, so "suite[args]/test" needs no escaping. Letter
 * case is ignored: a spreadsheet capitalises the first letter of a cell.
 */
#ifndef CTSDIFF_DIFF_GLOB_H
#define CTSDIFF_DIFF_GLOB_H

#include "model/test.h"

bool glob_matches(const char *glob, const char *name);

/* Many globs, indexed so that a name is tried against few of them. */
struct glob_set;

struct glob_set *glob_set_new(void);
void glob_set_free(struct glob_set *set);
void glob_set_add(struct glob_set *set, const char *glob, const void *owner);

/* Appends the owners of the globs that match the test, in no order; they may repeat. */
void glob_set_find(const struct glob_set *set, const struct test *test, GPtrArray *owners);

/* The globs of --only, up to a NULL. With none, it has every test. They must outlive it. */
struct glob_filter;

struct glob_filter *glob_filter_new(const char *const *globs);
void glob_filter_free(struct glob_filter *filter);

/* Takes a test of a finished run. */
bool glob_filter_has(struct glob_filter *filter, const struct test *test);

/* Whether one of its globs, given by the same pointer, has matched a test so far. */
bool glob_filter_matched(const struct glob_filter *filter, const char *glob);

/* Fails if one of the globs has matched no test so far. */
bool glob_filter_check(const struct glob_filter *filter, GError **error);

#endif
