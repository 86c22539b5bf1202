/* Chooses the tests for `baseline accept --improved`. */
#ifndef CTSDIFF_LOAD_IMPROVED_H
#define CTSDIFF_LOAD_IMPROVED_H

#include "load/accept.h"

/* A new set of the run's tests to take, and of the baseline's tests to remove. NULL on error. */
GHashTable *improved_tests(const struct accept_request *request, const struct run *baseline,
                           const char *store, GError **error);

#endif
